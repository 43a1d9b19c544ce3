#pragma once

#include "domain/outcome.h"
#include "domain/request.h"
#include "store/summary_format.h"
#include "store/transaction.h"

namespace hl {

struct Reply {
    int status = 200;
    QByteArray body;
};

struct Delivery {
    DeliveryId id = 0;
    Position position = 0; // 0 for a rejected one.
    Instant receivedAt;
    QString source;
    QByteArray key;
    QString type;
    Origin origin = Origin::Live;
    Outcome outcome = Outcome::Rejected;
    DeliveryId repeats = 0; // The first copy, for a duplicate or a mismatch.
    Reply reply;            // A duplicate is answered with its first copy's.
    QString cause;          // Why it was rejected, held or a mismatch.
    std::vector<EntryId> entries;
    bool isKept = true;  // False for a rejected delivery that newer ones have pushed out.
    bool isWhole = true; // False if a rejected body was cut short.
};

inline constexpr qint64 keptRejections = 1000;
inline constexpr qsizetype keptRejectedBodySize = 32 << 10;

// Inserts the key, and returns the delivery that holds it: `id` itself if it is the first.
DeliveryId takeKey(Transaction& transaction, const QString& source, const QByteArray& key, DeliveryId id);
bool hasKeys(Store& store, const QString& source);
DeliveryId holderOfKey(Store& store, const QString& source, const QByteArray& key);

// An empty body stands for the same bytes as the first copy.
void appendDelivery(Transaction& transaction, const Delivery& delivery, const QByteArray& head,
                    const QByteArray& body, const std::optional<Bodies::Packed>& packedAhead);
// What appendDelivery() would store for a whole request, made on another thread to spare the writer.
std::optional<Bodies::Packed> packAhead(Store& reader, const QString& source, const QString& type,
                                        const QByteArray& head, const QByteArray& body);
void appendRejection(Transaction& transaction, const Delivery& delivery, const Request& request);

// Whether an import up to delivery `last` brought these bytes under this key, received at that time if one is
// given.
bool wasImported(Store& store, const QString& source, const QByteArray& key, const QByteArray& body,
                 std::optional<Instant> receivedAt, DeliveryId last);

// First copies that were noted, and that no stored claim came from.
std::vector<DeliveryId> notedWithoutClaims(Store& store, const QString& source);
std::vector<DeliveryId> latestDeliveriesFrom(Store& store, const QString& source,
                                             qint64 most); // Rejected ones too.

// What a repeat needs of a first copy.
struct FirstCopy {
    Request request;
    Instant receivedAt;
    Reply reply;
};
FirstCopy readFirstCopy(Transaction& transaction, DeliveryId id);

// One for each id, in their order.
std::vector<Delivery> readDeliveries(Store& store, std::span<const DeliveryId> ids);
Delivery readDelivery(Store& store, DeliveryId id);
Request readRequest(Store& store, DeliveryId id); // Throws Refusal if it is not kept.

// The later copies of a first delivery, up to and including delivery `last`.
qint64 countRepeats(Store& store, DeliveryId first, DeliveryId last, Outcome outcome);
std::vector<DeliveryId> repeatsOf(Store& store, DeliveryId first, DeliveryId last, qint64 most);

// Deliveries in the range with that outcome, whose key, type or source holds `text`, in order.
std::vector<DeliveryId> findDeliveries(Store& store, DeliveryId after, DeliveryId last,
                                       std::optional<Outcome> outcome, const QString& text);

// Accepted deliveries up to `last` that were received in the span, in order.
std::vector<DeliveryId> deliveriesReceived(Store& store, const Span& span, DeliveryId last,
                                           std::optional<Outcome> outcome);
// For each duplicate in the range, the lines that its first copy booked.
void forEachDuplicateLine(Store& store, DeliveryId after, DeliveryId last,
                          const std::function<void(const Line&)>& take);

} // namespace hl
