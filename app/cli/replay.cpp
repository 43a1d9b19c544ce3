#include "intake/replay.h"
#include "cli/output.h"
#include "intake/receiver.h"

namespace hl::cli {

namespace {

ExitStatus replay(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    Outbound outbound = replayOf(store, arguments.numberAt(1));
    QUrl url = http::parseUrl(arguments.required("to"));
    QByteArray secret = arguments.secret("secret-env");
    // The source's own secret goes only to this ledger's own listener.
    if (isOwnListener(arguments.file(), url)) {
        url = addressFor(url, outbound.source);
        outbound.request = markedForOwnLedger(outbound, arguments.has("book"));
        if (secret.isEmpty() && outbound.source.isSigned)
            secret = secretsFromEnvironment(outbound.source).value(0);
    }
    if (!secret.isEmpty())
        senderOf(outbound.source.kind).sign(outbound.request, secret, systemNow());
    else if (outbound.source.isSigned)
        warn(Text::tr("Sending the original signature, which may be stale. To sign afresh, give --secret-env."));
    if (arguments.has("curl")) {
        sayVerbatim(curlCommand(url, outbound.request));
        return Fine;
    }

    const int copies = int(std::min<qint64>(arguments.number("copies"), std::numeric_limits<int>::max()));
    const std::vector<http::Response> responses = fire({{{url, outbound.request}}, copies, arguments.has("at-once")});
    for (qint64 copy = 0; const http::Response& response : responses)
        say(fill(Text::tr("Copy %1: %2"), ++copy, describeResponse(response)));
    return std::ranges::all_of(responses, &http::Response::isSuccess) ? Fine : FoundSomething;
}

} // namespace

Commands replayCommands() {
    return {{"replay", "FILE DELIVERY", Text::tr("Send a stored request again"),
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
