#pragma once

#include "ledger/events.h"
#include "store/deliveries.h"

namespace hl {

// A request that has passed its source's checks.
struct Arrival {
    Source source;
    Request request;
    Instant receivedAt;
    Origin origin = Origin::Live;
    bool mayBook = true; // A replay may only repeat a known key, unless the user says otherwise.
    Reading reading;
    QByteArray head;
    std::optional<Bodies::Packed> packed;

    // Compresses it on this thread, so that the writer need not.
    void prepare(Store& reader) { packed = packAhead(reader, source.name, reading.type, head, request.body); }

    // Throws Rejection.
    static Arrival of(Source source, Request request, Instant receivedAt);
};

// The idempotent handler. The key, the stored reply, the entries and their messages all go into
// `transaction`; the reply may be sent once that is committed.
Delivery receive(Transaction& transaction, const Arrival& arrival);

// Keeps a trace of a refused request. It uses up no key.
Delivery reject(Transaction& transaction, const QString& source, const Request& request, Origin origin,
                const Rejection& rejection);

} // namespace hl
