#include "ledger/setup.h"

#include "senders/mapping.h"
#include "store/deliveries.h"
#include "store/entries.h"
#include "store/settings.h"

#include <QRegularExpression>

namespace hl {

void createLedger(const QString& path, const Zone& zone, const World& world,
                  const std::function<void(Transaction&)>& configure) {
    Store::create(path, [&](Store& store) {
        WriteCache cache;
        Transaction transaction(store, world, cache);
        appendSetting(transaction, setting::zone, zone.name());
        if (configure)
            configure(transaction);
        transaction.commit();
    });
}

void markAsPlayground(Transaction& transaction, const QString& purpose) {
    appendSetting(transaction, setting::purpose, purpose);
    appendSetting(transaction, setting::mailbox, "on");
}

void checkSource(const Source& source) {
    static const QRegularExpression nameForm(R"(\A[A-Za-z0-9][\w.-]{0,63}\z)");
    static const QRegularExpression variableForm(R"(\A(?!whsec_)[A-Za-z_]\w*\z)");
    if (!nameForm.match(source.name).hasMatch())
        throw BadInput(
            Text::tr("A source's name is part of its address: up to 64 letters, digits, dots, dashes "
                     "and underscores, starting with a letter or digit."));
    if (source.name.compare("Bank", Qt::CaseInsensitive) == 0)
        throw BadInput(Text::tr(
            "A source books to Assets:NAME, and Assets:Bank is where payouts go. Choose another name."));
    const std::vector<SourceOption> options = senderOf(source.kind).options();
    for (auto given = source.options.begin(); given != source.options.end(); ++given) {
        const auto option = std::ranges::find(options, given.key(), &SourceOption::name);
        if (option == options.end())
            throw BadInput(fill(Text::tr("A %1 source has no %2."), source.kind, given.key()));
        if (!QRegularExpression(QRegularExpression::anchoredPattern(option->pattern))
                 .match(given.value())
                 .hasMatch())
            throw BadInput(fill(Text::tr("That is not a value for %1. %2"), option->name, option->description));
    }
    if (!source.mapping.isEmpty() && source.kind != "custom")
        throw BadInput(Text::tr("Only a custom source has a mapping."));
    senderOf(source.kind).checkSource(source);
    for (const QString& variable : source.secretVariables)
        if (!variableForm.match(variable).hasMatch())
            throw BadInput(Text::tr("Give the name of an environment variable, such as STRIPE_SECRET, and not "
                                    "the secret itself. No secret is stored in a ledger."));
}

void addSource(Transaction& transaction, const Source& source) {
    checkSource(source);
    for (const Source& other : readSources(transaction.store()))
        if (other.name.compare(source.name, Qt::CaseInsensitive) == 0)
            throw Refusal(fill(Text::tr("There is already a source named %1."), other.name));
    appendSource(transaction, source);
}

void changeSource(Transaction& transaction, const Source& source) {
    checkSource(source);
    const Source before = sourceNamed(transaction.store(), source.name);
    if (before.kind != source.kind)
        throw Refusal(
            Text::tr("A source keeps its kind, since its keys were read that way. Add a new source."));
    Store& store = transaction.store();
    const auto hasEntries = [&] {
        return !findEntries(store, 0, transaction.tally().entries, {}, source.name).empty();
    };
    // One payment would be booked at its authorisation and again at its capture.
    if ((before.options.value("capture") == "manual") != (source.options.value("capture") == "manual") &&
        hasEntries())
        throw Refusal(Text::tr(
            "Entries are booked under the present capture setting, so it cannot change. Add a new source."));
    if (!before.mapping.isEmpty() && before.mapping != source.mapping) {
        // Either change would let a retry of an old event pass for a new one.
        const Mapping old = Mapping::parse(before.mapping);
        const Mapping now = Mapping::parse(source.mapping);
        if (old.key != now.key && hasKeys(store, source.name))
            throw Refusal(
                Text::tr("Events are stored under the present key, so it cannot change. Add a new source."));
        if (old.movement != now.movement && hasEntries())
            throw Refusal(Text::tr(
                "Entries are booked under the present movement id, so it cannot change. Add a new source."));
    }
    appendSource(transaction, source);
}

Source sourceNamed(Database& database, const QString& name) {
    for (const Source& source : readSources(database))
        if (source.name == name)
            return source;
    throw Refusal(fill(Text::tr("There is no source named %1."), shortened(name)));
}

} // namespace hl
