#include "ledger/setup.h"

#include "senders/sender.h"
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
    senderOf(source.kind);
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
    if (sourceNamed(transaction.store(), source.name).kind != source.kind)
        throw Refusal(
            Text::tr("A source keeps its kind, since its keys were read that way. Add a new source."));
    appendSource(transaction, source);
}

Source sourceNamed(Database& database, const QString& name) {
    for (const Source& source : readSources(database))
        if (source.name == name)
            return source;
    throw Refusal(fill(Text::tr("There is no source named %1."), shortened(name)));
}

} // namespace hl
