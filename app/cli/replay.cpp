#include "intake/replay.h"
#include "cli/output.h"
#include "intake/receiver.h"

namespace hl::cli {

namespace {

ExitStatus replay(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Outbound outbound = replayOf(store, arguments.numberAt(1));
    Volley volley{.outbounds = {outbound},
                  .url = http::parseUrl(arguments.required("to")),
                  .mayBook = arguments.has("book"),
                  .copies = int(std::min<qint64>(arguments.number("copies"), std::numeric_limits<int>::max())),
                  .atOnce = arguments.has("at-once")};
    volley.isToOwnLedger = isOwnListener(arguments.file(), volley.url);
    if (const QByteArray named = arguments.secret("secret-env"); !named.isEmpty())
        volley.secrets = [named](const Source&) { return QByteArrayList{named}; };
    else if (volley.isToOwnLedger) // The source's own secret signs for nobody else.
        volley.secrets = secretsFor(localName(store));
    if (outbound.source.isSigned && (!volley.secrets || volley.secrets(outbound.source).isEmpty()))
        warn(
            Text::tr("Sending the original signature, which may be stale. To sign afresh, give --secret-env."));
    if (arguments.has("curl")) {
        sayVerbatim(std::apply(curlCommand, volley.prepared(outbound)));
        return Fine;
    }

    const std::vector<http::Response> responses = fire(volley);
    for (qint64 copy = 0; const http::Response& response : responses)
        say(fill(Text::tr("Copy %1: %2"), ++copy, describeResponse(response)));
    return std::ranges::all_of(responses, &http::Response::isSuccess) ? Fine : FoundSomething;
}

} // namespace

Commands replayCommands() {
    return {{"replay",
             "FILE DELIVERY",
             Text::tr("Send a stored request again"),
             Text::tr("To this ledger's own listener it is signed afresh and marked as a replay."),
             {{"to", Text::tr("Where to send it. Required."), "URL"},
              {"copies", Text::tr("How many times. Default: 1."), "N", "1"},
              {"at-once", Text::tr("Release all copies together, on separate connections.")},
              {"secret-env", Text::tr("Sign afresh with the secret in this variable."), "VAR"},
              {"book", Text::tr("Let this ledger book it if its key is new.")},
              {"curl", Text::tr("Print a curl command instead of sending.")}},
             replay}};
}

} // namespace hl::cli
