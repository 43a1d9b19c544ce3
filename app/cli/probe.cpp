#include "probe/probe.h"
#include "cli/output.h"
#include "http/client.h"
#include "probe/advice.h"
#include "senders/data_file.h"
#include "store/saving.h"

#include <QRegularExpression>

namespace hl::cli {

namespace {
probe::Plan planFrom(const Arguments& arguments) {
    const auto contents = [&](const char* option) {
        return arguments.has(option) ? DataField::contentsOf(arguments.text(option)) : QByteArray();
    };
    probe::Plan plan{.url = http::parseUrl(arguments.positional(0)),
                     .mayBeRemote = arguments.has("allow-remote"),
                     .trustedCertificates = arguments.text("ca-file"),
                     .kind = arguments.text("kind"),
                     .mapping = contents("mapping"),
                     .secret = arguments.secret("secret-env"),
                     .body = contents("body"),
                     .keyPointers = arguments.texts("key-pointer"),
                     .amountPointer = arguments.text("amount-pointer"),
                     .timePointer = arguments.text("time-pointer"),
                     .effectsUrl = arguments.text("effects-url"),
                     .effectsCommand = arguments.text("effects-command"),
                     .patience = std::chrono::seconds(std::clamp<qint64>(arguments.number("settle"), 1, 60))};
    for (const QString& header : arguments.texts("header")) {
        if (header.indexOf(u':') < 1)
            throw BadInput(Text::tr("--header takes \"Name: value\"."));
        plan.headers.add(header.section(u':', 0, 0).trimmed().toUtf8(),
                         header.section(u':', 1).trimmed().toUtf8());
    }
    for (const QString& name : arguments.texts("check").join(u',').split(u',', Qt::SkipEmptyParts))
        plan.only.push_back(named<probe::Check>(name.trimmed().toUtf8()));
    return plan;
}

// Options that may hold a password are named, not repeated, since this line ends up in CI logs.
QString commandToRepeat(const Arguments& arguments, const probe::Plan& plan, probe::Check check) {
    QStringList words{"hookledger-cli probe",
                      shellQuoted(plan.url.toEncoded(QUrl::RemoveUserInfo | QUrl::RemoveQuery))};
    for (const char* option : {"kind", "secret-env", "mapping", "body", "key-pointer", "amount-pointer",
                               "time-pointer", "settle", "ca-file"})
        for (const QString& value : arguments.has(option) ? arguments.texts(option) : QStringList())
            words << fill("--%1 %2", option, shellQuoted(value.toUtf8()));
    static const QRegularExpression credential("://[^/]*@|password|secret|token|key=",
                                               QRegularExpression::CaseInsensitiveOption);
    for (const QString option : {"effects-url", "effects-command", "header"})
        for (const QString& value : arguments.texts(option))
            words << fill("--%1 %2", option,
                          option == "header" || value.contains(credential) ? "…" : shellQuoted(value.toUtf8()));
    if (plan.mayBeRemote)
        words << "--allow-remote";
    return words.join(u' ') + " --check " + nameOf(check);
}

ExitStatus probeCommand(const Arguments& arguments) {
    const probe::Plan plan = planFrom(arguments);
    const std::vector<probe::Verdict> verdicts = probe::runProbe(plan, [&](const probe::Verdict& verdict) {
        if (arguments.has("json"))
            return;
        const bool hasFailed = verdict.result == probe::Result::Fail;
        const QString name = hasFailed ? nameOf(verdict.check)
                                       : QString(nameOf(verdict.check)).leftJustified(23) + verdict.happened;
        say((hasFailed ? QString("FAIL") : nameOf(verdict.result)).leftJustified(13) + name);
        if (hasFailed) {
            for (const auto& [label, text] : probe::explain(verdict))
                say("    " + (label + u':').leftJustified(16) + text);
            say("    " + Text::tr("Only this:").leftJustified(16) +
                commandToRepeat(arguments, plan, verdict.check));
        }
        (void)std::fflush(stdout);
    });
    if (arguments.has("json"))
        sayJson(probe::verdictsJson(verdicts));
    else
        say(probe::summarise(verdicts));
    if (arguments.has("junit"))
        saveFile(arguments.text("junit"), probe::verdictsJUnit(verdicts));
    return std::ranges::count(verdicts, probe::Result::Fail, &probe::Verdict::result) == 0 ? Fine
                                                                                           : FoundSomething;
}
} // namespace

Commands probeCommands() {
    return {
        {"probe",
         "URL",
         Text::tr("Test your own webhook handler with retries, races and forgeries"),
         Text::tr("It sends about 60 made-up requests. Exit status: 1 if a check fails, 2 if the endpoint "
                  "cannot be reached."),
         {{"kind", Text::tr("Whose events to send. Default: generic."), "KIND", "generic"},
          {"secret-env", Text::tr("Sign with the secret in this variable."), "VAR"},
          {"effects-url",
           Text::tr("A GET that answers with a number that each payment raises. {id} is the payment's id."),
           "URL"},
          {"effects-command",
           Text::tr("Or a shell command that prints it. $HOOKLEDGER_ID is the payment's id."), "COMMAND"},
          {"settle", Text::tr("How long a handler in the background may take. Default: 5."), "SECONDS", "5"},
          {"check", Text::tr("Run only this check. Repeat it."), "NAME"},
          {"body", Text::tr("Send your own event instead, varying only its key."), "FILE"},
          {"key-pointer", Text::tr("Where its key is, as in /event_id. Repeat it for each id."), "POINTER"},
          {"amount-pointer", Text::tr("Where its amount is, for same-key-other-amount."), "POINTER"},
          {"time-pointer", Text::tr("Where its delivery time is, for fresh-timestamp."), "POINTER"},
          {"mapping", Text::tr("For the kind custom: the mapping that says how to sign."), "FILE"},
          {"header", Text::tr("Add a header to each event. Repeat it."), "NAME: VALUE"},
          {"allow-remote", Text::tr("Allow an address that is not this machine.")},
          {"ca-file", Text::tr("Also trust the certificates in this PEM file."), "FILE"},
          {"junit", Text::tr("Also save the results as JUnit XML."), "PATH"},
          jsonOption()},
         probeCommand}};
}

} // namespace hl::cli
