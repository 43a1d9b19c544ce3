#pragma once

#include "domain/outcome.h"
#include "domain/world.h"
#include "http/client.h"
#include "intake/secrets.h"
#include "senders/sender.h"

namespace hl {

// A request to send, and the source whose rules it follows.
struct Outbound {
    Source source;
    Request request;
    Origin origin = Origin::Replayed;
};

// A stored delivery, less its masked credentials and what was about its own connection. Throws Refusal.
Outbound replayOf(Store& store, DeliveryId delivery);
Outbound composed(const Source& source, const Draft& draft);

// Whether this ledger would take it as a new event, rather than as a repeat.
bool wouldBook(Store& store, const Outbound& outbound);

// The source's address on the server at `url`.
QUrl addressFor(QUrl url, const Source& source);

// A shell command that sends it. Every part is quoted, and control characters are spelled out.
QString curlCommand(const QUrl& url, const Request& request);

struct Volley {
    std::vector<Outbound> outbounds;
    QUrl url;
    bool isToOwnLedger =
        false; // Then each is marked as what it is, and goes to its source's path if `url` has none.
    bool mayBook = false;
    SecretLookup secrets; // Signs afresh with the first it finds. Without one, the bytes go as they are.
    int copies = 1;
    bool atOnce = false;
    bool shuffled = false;

    static constexpr qint64 maxAtOnce = 256;
    static constexpr qint64 maxRequests = 10'000;

    [[nodiscard]] std::pair<QUrl, Request> prepared(const Outbound& outbound) const;
};

// Sends a volley and waits, running an event loop on this thread. Replies are in the order of sending.
// Throws BadInput for a volley past its limits.
std::vector<http::Response> fire(const Volley& volley, const Progress& progress = ignoreProgress);

// "200 duplicate", "401 The signature does not match…" or why no reply came.
QString describeResponse(const http::Response& response);

} // namespace hl
