#include "store/deliveries.h"

#include "store/entries.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <QStringBuilder>

namespace hl {

namespace {

constexpr const char* endOfHead = "\n\n";

constexpr qsizetype longestType = 100;

QString dictionaryLabel(const QString& source, const QString& type) {
    return source + u' ' + shortened(type, longestType);
}

QByteArray joined(const QByteArray& head, const QByteArray& body) {
    return body.isEmpty() ? head : QByteArray(head % endOfHead % body);
}

Request unpackedRequest(Store& store, const Rows& rows) {
    const QByteArray whole = store.bodies.unpack({rows.integer(0), rows.bytes(1)});
    const qsizetype end = whole.indexOf(endOfHead);
    return end < 0 ? Request::fromHead(whole, {}) : Request::fromHead(whole.first(end), whole.sliced(end + 2));
}

Delivery readRejection(Store& store, DeliveryId id) {
    Rows rows =
        store.query("SELECT recorded_at, source, origin, status, cause, body_size > ifnull(length(body), 0)"
                    " FROM rejection WHERE id = ?",
                    {id});
    if (!rows.next())
        return {.id = id, .isKept = false};
    return {.id = id,
            .receivedAt = rows.instant(0),
            .source = rows.text(1),
            .origin = named<Origin>(rows.bytes(2)),
            .reply = {int(rows.integer(3)), {}},
            .cause = rows.text(4),
            .isWhole = rows.integer(5) == 0};
}

} // namespace

DeliveryId takeKey(Transaction& transaction, const QString& source, const QByteArray& key, DeliveryId id) {
    if (transaction.appendIfFirst(Fact::Event, {source, key, id}))
        return id;
    return holderOfKey(transaction.store(), source, key);
}

bool hasKeys(Store& store, const QString& source) {
    return store.integer("SELECT 1 FROM event WHERE source = ?", {source}).has_value();
}

DeliveryId holderOfKey(Store& store, const QString& source, const QByteArray& key) {
    return store.integer("SELECT delivery FROM event WHERE source = ? AND key = ?", {source, key}).value_or(0);
}

std::optional<Bodies::Packed> packAhead(Store& reader, const QString& source, const QString& type,
                                        const QByteArray& head, const QByteArray& body) {
    return reader.bodies.packIfKnown(dictionaryLabel(source, type), joined(head, body));
}

void appendDelivery(Transaction& transaction, const Delivery& delivery, const QByteArray& head,
                    const QByteArray& body, const std::optional<Bodies::Packed>& packedAhead) {
    static constexpr std::array counters{&Tally::posted, &Tally::noted, &Tally::held, &Tally::duplicates,
                                         &Tally::mismatches};
    ++(transaction.tally().*counters.at(size_t(delivery.outcome)));
    Bodies& bodies = transaction.store().bodies;
    const QString label = dictionaryLabel(delivery.source, delivery.type);
    const auto whole = [&] { return joined(head, body); };
    const Bodies::Packed packed =
        packedAhead && !body.isEmpty() ? *packedAhead : bodies.pack(transaction, label, whole());
    if (!body.isEmpty())
        bodies.learn(transaction, label, whole);
    transaction.append(Fact::Delivery,
                       {delivery.id, delivery.receivedAt, delivery.source, delivery.key,
                        shortened(delivery.type, longestType), nameOf(delivery.origin),
                        nameOf(delivery.outcome), orNull(delivery.repeats), delivery.reply.status,
                        delivery.outcome == Outcome::Duplicate ? QByteArray() : delivery.reply.body,
                        packed.dictionary, Blob{packed.bytes}});
}

void appendRejection(Transaction& transaction, const Delivery& delivery, const Request& request) {
    Store& store = transaction.store();
    store.run("INSERT INTO rejection VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
              {delivery.id, transaction.now(), shortened(delivery.source, 100), nameOf(delivery.origin),
               delivery.reply.status, delivery.cause, Blob{request.maskedHead()},
               Blob{request.body.left(keptRejectedBodySize)}, request.body.size()});
    store.run("DELETE FROM rejection WHERE id IN (SELECT min(id) FROM rejection) AND (SELECT count(*) FROM "
              "rejection) > ?",
              {keptRejections});
}

bool wasImported(Store& store, const QString& source, const QByteArray& key, const QByteArray& body,
                 std::optional<Instant> receivedAt, DeliveryId last) {
    const DeliveryId first = holderOfKey(store, source, key);
    if (first == 0 || first > last)
        return false;
    // With the limit, one key in a million records cannot make this quadratic. A miss only stores a duplicate.
    const auto candidates = store.integers(
        "SELECT id FROM (SELECT * FROM (SELECT id, origin, received_at FROM delivery WHERE id = ? UNION ALL"
        " SELECT id, origin, received_at FROM delivery WHERE repeats = ? AND id <= ?) LIMIT 5000)"
        " WHERE origin = 'imported' AND received_at = ifnull(?, received_at) LIMIT 100",
        {first, first, last, receivedAt});
    return std::ranges::any_of(candidates, [&](DeliveryId id) { return readRequest(store, id).body == body; });
}

std::vector<DeliveryId> notedWithoutClaims(Store& store, const QString& source) {
    return store.integers("SELECT id FROM delivery WHERE source = ? AND outcome = 'noted' AND id NOT IN "
                          "(SELECT delivery FROM claim)",
                          {source});
}

std::vector<DeliveryId> latestDeliveriesFrom(Store& store, const QString& source, qint64 most) {
    return store.integers("SELECT id FROM (SELECT id, source FROM delivery UNION ALL SELECT id, source FROM "
                          "rejection WHERE body NOTNULL)"
                          " WHERE source = ? ORDER BY id DESC LIMIT ?",
                          {source, most});
}

FirstCopy readFirstCopy(Transaction& transaction, DeliveryId id) {
    Rows rows = transaction.store().query(
        "SELECT dictionary, request, received_at, status, reply FROM delivery WHERE id = ?", {id});
    if (!rows.next())
        throw Failure(fill(Text::tr("The ledger is damaged: delivery %1 is missing. Run verify."), id));
    return {unpackedRequest(transaction.store(), rows), rows.instant(2), {int(rows.integer(3)), rows.bytes(4)}};
}

std::vector<Delivery> readDeliveries(Store& store, std::span<const DeliveryId> ids) {
    std::vector<Delivery> deliveries;
    Rows rows = store.query("SELECT value, d.position, d.received_at, d.source, d.key, d.type, "
                            "d.origin, d.outcome, d.repeats,"
                            " d.status, ifnull(d.reply, (SELECT reply FROM delivery WHERE id = d.repeats)),"
                            " (SELECT entries FROM chain WHERE position = d.position - 1), (SELECT entries "
                            "FROM chain WHERE position = d.position)"
                            " FROM json_each(?) LEFT JOIN delivery AS d ON d.id = value",
                            {idList(ids)});
    while (rows.next()) {
        if (rows.isNull(1)) {
            deliveries.push_back(readRejection(store, rows.integer(0)));
            continue;
        }
        Delivery delivery{rows.integer(0),
                          rows.integer(1),
                          rows.instant(2),
                          rows.text(3),
                          rows.bytes(4),
                          rows.text(5),
                          named<Origin>(rows.bytes(6)),
                          named<Outcome>(rows.bytes(7)),
                          rows.integer(8),
                          {int(rows.integer(9)), rows.bytes(10)}};
        if (delivery.outcome == Outcome::Held || delivery.outcome == Outcome::Mismatch)
            delivery.cause = QJsonDocument::fromJson(delivery.reply.body)["reason"].toString();
        for (EntryId entry = rows.integer(11) + 1;
             delivery.outcome == Outcome::Posted && entry <= rows.integer(12); ++entry)
            delivery.entries.push_back(entry);
        deliveries.push_back(std::move(delivery));
    }
    return deliveries;
}

Delivery readDelivery(Store& store, DeliveryId id) {
    return readDeliveries(store, std::array{id}).front();
}

Request readRequest(Store& store, DeliveryId id) {
    Request request;
    for (DeliveryId copy = id; copy != 0;) {
        Rows rows = store.query("SELECT dictionary, request, repeats FROM delivery WHERE id = ?", {copy});
        if (!rows.next())
            break;
        if (copy == id)
            request = unpackedRequest(store, rows);
        else
            request.body = unpackedRequest(store, rows).body;
        if (!request.body.isEmpty() || copy != id)
            return request;
        copy = rows.integer(2) < id ? rows.integer(2) : 0;
    }
    Rows rejected = store.query("SELECT head, body FROM rejection WHERE id = ?", {id});
    if (!rejected.next())
        throw Refusal(fill(Text::tr("The ledger holds no delivery %1."), id));
    return Request::fromHead(rejected.bytes(0), rejected.bytes(1));
}

qint64 countRepeats(Store& store, DeliveryId first, DeliveryId last, Outcome outcome) {
    return store
        .integer("SELECT count(*) FROM delivery WHERE repeats = ? AND id <= ? AND outcome = ?",
                 {first, last, nameOf(outcome)})
        .value_or(0);
}

std::vector<DeliveryId> repeatsOf(Store& store, DeliveryId first, DeliveryId last, qint64 most) {
    return store.integers("SELECT id FROM delivery WHERE repeats = ? AND id <= ? ORDER BY id LIMIT ?",
                          {first, last, most});
}

std::vector<DeliveryId> findDeliveries(Store& store, DeliveryId after, DeliveryId last,
                                       std::optional<Outcome> outcome, const QString& text) {
    return store.integers(
        R"(SELECT id FROM (SELECT ? AS wanted, ? AS pattern),
             (SELECT id, outcome, key, type, source FROM delivery UNION ALL
              SELECT id, 'rejected', NULL, cause, source FROM rejection)
           WHERE id > ? AND id <= ? AND (wanted IS NULL OR outcome = wanted)
             AND (pattern IS NULL OR key LIKE pattern ESCAPE '\' OR type LIKE pattern ESCAPE '\'
                  OR source LIKE pattern ESCAPE '\') ORDER BY id)",
        {outcome ? nameOf(*outcome) : "", containing(text), after, last});
}

std::vector<DeliveryId> deliveriesReceived(Store& store, const Span& span, DeliveryId last,
                                           std::optional<Outcome> outcome) {
    return store.integers("SELECT id FROM delivery WHERE id <= ? AND received_at BETWEEN ? AND ? AND outcome = "
                          "ifnull(?, outcome)",
                          {last, span.first, span.second, outcome ? nameOf(*outcome) : ""});
}

void forEachDuplicateLine(Store& store, DeliveryId after, DeliveryId last,
                          const std::function<void(const Line&)>& take) {
    Rows rows =
        store.query("SELECT effective_at, e.id, account, amount FROM delivery AS d CROSS JOIN delivery AS "
                    "first ON first.id = d.repeats"
                    " CROSS JOIN chain AS earlier ON earlier.position = first.position - 1"
                    " CROSS JOIN chain AS own ON own.position = first.position"
                    " CROSS JOIN entry AS e ON e.id > earlier.entries AND e.id <= own.entries CROSS JOIN "
                    "posting ON posting.entry = e.id"
                    " WHERE d.id > ? AND d.id <= ? AND d.outcome = 'duplicate' AND e.delivery = first.id",
                    {after, last});
    while (rows.next())
        take({rows.instant(0), rows.integer(1), rows.integer(2), rows.integer(3)});
}

} // namespace hl
