#include "cli/command.h"

#include "domain/world.h"
#include "ledger/manual.h"

namespace hl::cli {

QString Arguments::required(const QString& option) const {
    if (text(option).trimmed().isEmpty())
        throw BadInput(fill(Text::tr("--%1 is required."), option));
    return text(option);
}

qint64 Arguments::toNumber(const QString& text) {
    bool isNumber = false;
    const qint64 number = text.mid(text.startsWith(u'#') ? 1 : 0).toLongLong(&isNumber);
    if (!isNumber || number < 0)
        throw BadInput(fill(Text::tr("\"%1\" is not a whole number."), shortened(text)));
    return number;
}

QByteArray Arguments::secret(const QString& option) const {
    if (!has(option))
        return {};
    QByteArray value = qgetenv(text(option).toLocal8Bit()).trimmed();
    // What was typed may be the secret itself, so it is repeated only if it looks like a variable.
    if (value.isEmpty())
        throw BadInput(fill(Text::tr("--%1 takes the name of an environment variable, and %2 is not set."),
                            option, text(option).isUpper() ? text(option) : Text::tr("that one")));
    return value;
}

KnownAt Arguments::knownAt(Store& store, const QString& option) const {
    return has(option) ? parseTypedTime(text(option), store.zone(), systemNow()) : Latest{};
}

Moment Arguments::moment(Store& store, const QString& option) const {
    return momentAt(store, knownAt(store, option), systemNow());
}

std::optional<Instant> Arguments::time(Store& store, const QString& option) const {
    return has(option) ? std::optional(moment(store, option).knownAt) : std::nullopt;
}

QCommandLineOption knownAtOption() {
    return {"known-at",
            Text::tr("Show what was known at this time: 14:02, \"yesterday 14:02\", 2027-01-02 or '#120'."),
            "T"};
}

QCommandLineOption effectiveThroughOption() {
    return {"effective-through", Text::tr("Count only what had happened in the world by this time."), "T"};
}

QCommandLineOption jsonOption() {
    return {"json", Text::tr("Print JSON.")};
}

QCommandLineOption byOption() {
    return {"by", Text::tr("Who decided this. Default: your login name."), "NAME", currentPerson()};
}

} // namespace hl::cli
