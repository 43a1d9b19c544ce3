#include "store/accounts.h"

#include "domain/text.h"
#include "store/database.h"

namespace hl {

Account Accounts::at(AccountId id) {
    if (id > std::ssize(m_list))
        catchUp();
    if (id < 1 || id > std::ssize(m_list))
        throw Failure(fill(Text::tr("The ledger is damaged: account %1 is missing. Run verify."), id));
    return m_list[size_t(id - 1)];
}

const std::vector<Account>& Accounts::all() {
    catchUp();
    return m_list;
}

void Accounts::catchUp() {
    Rows rows =
        m_database->query("SELECT id, name, currency FROM account WHERE id > ? ORDER BY id", {m_list.size()});
    while (rows.next() && rows.integer(0) == std::ssize(m_list) + 1)
        remember({rows.text(1), Currency::of(rows.text(2))});
}

AccountId Accounts::find(const Account& account) const {
    const auto found = m_ids.find(account);
    return found == m_ids.end() ? 0 : found->second;
}

AccountId Accounts::remember(const Account& account) {
    m_list.push_back(account);
    return m_ids[account] = std::ssize(m_list);
}

void Accounts::forget() {
    m_list.clear();
    m_ids.clear();
}

} // namespace hl
