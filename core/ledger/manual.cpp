#include "ledger/manual.h"

#include "ledger/journal.h"
#include "store/closes.h"
#include "store/entries.h"

#include <QDir>

namespace hl {

namespace {

Entry voidableEntry(Transaction& transaction, EntryId id) {
    const EntryId last = transaction.tally().entries;
    std::optional<Entry> entry = readEntry(transaction.store(), id, last);
    if (!entry)
        throw Refusal(fill(Text::tr("There is no entry %1. The last is %2."), id, last));
    if (entry->voids != 0)
        throw Refusal(
            fill(Text::tr("Entry %1 is a void, and a void cannot be voided. Post entry %2 again instead."), id,
                 entry->voids));
    return *entry;
}

// "assets:bank" beside "Assets:Bank" is a slip of the hand, and would split the books.
void checkSpelling(Transaction& transaction, const std::vector<Posting>& postings) {
    const std::vector<Account>& accounts = transaction.store().accounts.all();
    for (const Posting& posting : postings) {
        const auto alike = std::ranges::find_if(accounts, [&](const Account& each) {
            return each.name.compare(posting.account, Qt::CaseInsensitive) == 0;
        });
        if (alike != accounts.end() && std::ranges::count(accounts, posting.account, &Account::name) == 0)
            throw Refusal(fill(Text::tr("There is no account %1, but there is %2. Use that spelling."),
                               posting.account, alike->name));
    }
}

Instant timeOfUndo(Transaction& transaction, const Entry& original, const Intent& intent) {
    const bool isOpen = original.effectiveAt > closedThrough(transaction);
    return intent.effectiveAt.value_or(isOpen ? original.effectiveAt : transaction.world().now());
}

EntryId appendPersonsVoid(Transaction& transaction, const Entry& original, const Intent& intent) {
    if (intent.effectiveAt && *intent.effectiveAt < original.effectiveAt)
        throw Refusal(fill(Text::tr("A void cannot be effective before entry %1 itself, which is dated %2. To "
                                    "move it earlier, void it and post it again."),
                           original.id, transaction.store().zone().formatWithZone(original.effectiveAt)));
    Entry reversal = voidOf(original, timeOfUndo(transaction, original, intent), intent.reason);
    reversal.person = intent.person;
    return appendEntry(transaction, reversal);
}

} // namespace

void checkPerson(const QString& name) {
    if (name.trimmed().isEmpty())
        throw BadInput(Text::tr("Give the name of the person who decided this."));
}

void checkIntent(const Intent& intent) {
    if (intent.reason.trimmed().isEmpty())
        throw BadInput(Text::tr("Give a reason: it is what an auditor reads later."));
    checkPerson(intent.person);
}

Voided voidEntry(Transaction& transaction, EntryId id, const Intent& intent) {
    checkIntent(intent);
    const Entry original = voidableEntry(transaction, id);
    if (original.voidedBy != 0)
        return {original.voidedBy, false};
    return {appendPersonsVoid(transaction, original, intent)};
}

Voided correctEntry(Transaction& transaction, EntryId id, const std::vector<Posting>& postings,
                    const QString& description, const Intent& intent) {
    checkIntent(intent);
    const Entry original = voidableEntry(transaction, id);
    if (original.voidedBy != 0)
        throw Refusal(fill(Text::tr("Entry %1 was already voided by entry %2, so there is nothing to correct."),
                           id, original.voidedBy));
    if (postings == original.postings && (description.isEmpty() || description == original.description) &&
        intent.effectiveAt.value_or(original.effectiveAt) == original.effectiveAt)
        throw Refusal(fill(Text::tr("That is the same as entry %1, so there is nothing to correct."), id));
    checkBalanced(postings);
    checkSpelling(transaction, postings);
    checkRoomFor(transaction, postings);
    const EntryId reversal = appendPersonsVoid(transaction, original, intent);
    return {reversal, true,
            appendEntry(transaction, {.effectiveAt = timeOfUndo(transaction, original, intent),
                                      .description = description.isEmpty() ? original.description : description,
                                      .postings = postings,
                                      .source = original.source,
                                      .movement = original.movement,
                                      .person = intent.person,
                                      .reason = intent.reason,
                                      .replaces = id})};
}

EntryId postByHand(Transaction& transaction, Entry entry, const Intent& intent) {
    checkIntent(intent);
    checkSpelling(transaction, entry.postings);
    checkRoomFor(transaction, entry.postings);
    entry.effectiveAt = intent.effectiveAt.value_or(transaction.world().now());
    entry.person = intent.person;
    entry.reason = intent.reason;
    if (entry.description.isEmpty())
        entry.description = intent.reason;
    return appendEntry(transaction, entry);
}

QString describeVoid(EntryId id, const Voided& voided) {
    if (voided.replacement != 0)
        return fill(Text::tr("Entry %1 is voided by entry %2 and replaced by entry %3."), id, voided.voidEntry,
                    voided.replacement);
    return fill(voided.isNew ? Text::tr("Entry %1 is voided by entry %2.")
                             : Text::tr("Entry %1 was already voided by entry %2. Nothing was added."),
                id, voided.voidEntry);
}

Flow typedFlow(const QString& debit, const QString& credit, const QString& amount, const QString& currency) {
    if (std::ranges::any_of(std::array{debit, credit, amount, currency},
                            [](const QString& part) { return part.trimmed().isEmpty(); }))
        throw BadInput(Text::tr("Give an amount, a currency, an account to debit and one to credit."));
    Flow flow{debit.trimmed(), credit.trimmed(), Money::parseTyped(amount, Currency::of(currency.trimmed()))};
    if (flow.amount.minor <= 0 || flow.debit == flow.credit)
        throw BadInput(Text::tr("Give an amount above zero, and two different accounts."));
    return flow;
}

QString currentPerson() {
    const QString login =
        qEnvironmentVariable("USER", qEnvironmentVariable("USERNAME", QFileInfo(QDir::homePath()).owner()));
    return login.isEmpty() ? "unknown" : login;
}

} // namespace hl
