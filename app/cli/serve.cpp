#include "cli/output.h"
#include "intake/service.h"
#include "ledger/setup.h"
#include "senders/standard_webhooks.h"
#include "store/settings.h"

#include <csignal>
#include <cstdio>

namespace hl::cli {

namespace {

std::atomic<bool>& stopWasAsked() {
    static std::atomic<bool> asked = false;
    return asked;
}

Destination destinationFrom(const Arguments& arguments) {
    Destination destination{.secret = arguments.secret("publish-secret-env")};
    if (arguments.has("publish-to"))
        destination.url = http::parseUrl(arguments.text("publish-to"));
    else if (arguments.has("publish-secret-env"))
        throw BadInput(Text::tr("--publish-secret-env needs --publish-to."));
    if (!destination.secret.isEmpty())
        standard_webhooks::checkSecret(destination.secret);
    destination.policy.timeout =
        std::chrono::seconds(std::clamp<qint64>(arguments.number("publish-timeout"), 1, 600));
    return destination;
}

ForwardingPlan forwardingFrom(const Arguments& arguments) {
    const qint64 copies = arguments.number("forward-copies");
    const std::chrono::milliseconds delay(arguments.number("forward-delay"));
    if (copies < 1 || copies > Forwarding::mostCopies || delay > Forwarding::longestDelay)
        throw BadInput(Text::tr("Forward 1 to 16 copies, after at most 600000 milliseconds."));
    ForwardingPlan plan{.replied = [](const QString& source, bool /*isSuccess*/, const QString& line) {
        // Nobody may be reading, and that must not stop the webhooks.
        (void)std::puts(printable(source + ": " + line).toUtf8().constData());
        (void)std::fflush(stdout);
    }};
    for (const QString& pair : arguments.texts("forward")) {
        if (!pair.section(u':', 0, 0).contains(u'='))
            throw BadInput(Text::tr("--forward takes SOURCE=URL."));
        Store store(arguments.file(), Access::Read);
        plan.bySource[sourceNamed(store, pair.section(u'=', 0, 0)).name] = {
            http::parseUrl(pair.section(u'=', 1)), int(copies), delay};
    }
    return plan;
}

World worldFrom(const Arguments& arguments) {
    World world;
    if (arguments.has("crash-at"))
        world.reach = [fatal = named<CrashPoint>(arguments.text("crash-at").toUtf8())](CrashPoint point) {
            if (point == fatal)
                std::_Exit(128 + 9);
        };
    return world;
}

// Warns of whatever will not work, and returns where the secrets are.
SecretLookup checkSetUp(const QString& file) {
    Store store(file, Access::Read);
    SecretLookup secrets = secretsFor(localName(store));
    const std::vector<Source> sources = readSources(store);
    if (sources.empty())
        warn(Text::tr("This ledger has no source yet. Add one with \"hookledger-cli source add\"."));
    for (const Source& source : sources) {
        try {
            if (source.isSigned)
                usableSecrets(source, secrets);
        } catch (const Error& error) {
            warn(fill(Text::tr("%1 Until then its webhooks get 503."), error.message()));
        }
    }
    if (!readSetting(store, setting::paused).isEmpty())
        warn(Text::tr("The outbox is paused. Resume it with \"hookledger-cli outbox resume\"."));
    return secrets;
}

ExitStatus serve(const Arguments& arguments) {
    const http::Address address = http::Address::parse(arguments.text("listen"));
    const Destination destination = destinationFrom(arguments);
    stopWasAsked() = false;
    for (const int signal : {SIGINT, SIGTERM})
        (void)std::signal(signal, [](int) { stopWasAsked() = true; });

    Service service(arguments.file(), checkSetUp(arguments.file()), worldFrom(arguments));
    service.forward(forwardingFrom(arguments));
    say("listening on " + service.listen(address).url());
    (void)std::fflush(stdout);
    service.publish(destination);
    for (QString reported; !stopWasAsked(); QThread::msleep(50))
        if (const QString trouble = service.trouble(); std::exchange(reported, trouble) != trouble)
            warn(trouble.isEmpty() ? Text::tr("All is well again.") : trouble);
    return Fine;
}

} // namespace

Commands serveCommands() {
    return {{"serve",
             "FILE",
             Text::tr("Receive webhooks and publish messages"),
             Text::tr("Ctrl+C finishes what is in flight, then exits."),
             {{"listen", Text::tr("Where to listen; port 0 picks a free one. Default: 127.0.0.1:8787."),
               "HOST:PORT", "127.0.0.1:8787"},
              {"publish-to", Text::tr("POST each entry's message here. Without it, messages wait."), "URL"},
              {"publish-secret-env",
               Text::tr("Sign messages with the Standard Webhooks secret in this variable."), "VAR"},
              {"publish-timeout", Text::tr("How long the subscriber may take. Default: 10."), "SECONDS", "10"},
              {"forward",
               Text::tr("Pass each of this source's deliveries on to your own server, and print its reply."),
               "SOURCE=URL"},
              {"forward-copies", Text::tr("How many copies, all at once. Default: 1."), "N", "1"},
              {"forward-delay", Text::tr("How long to wait first. Default: 0."), "MILLISECONDS", "0"},
              {"crash-at",
               Text::tr("Die on purpose, to watch recovery: before-commit, after-commit, before-publish or "
                        "after-publish."),
               "POINT"}},
             serve}};
}

} // namespace hl::cli
