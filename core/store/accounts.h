#pragma once

#include "domain/currency.h"

#include <map>
#include <vector>

namespace hl {

class Database;

using AccountId = qint64;

// A name in one currency.
struct Account {
    QString name;
    Currency currency;
    bool operator<(const Account& other) const {
        return std::tie(name, currency) < std::tie(other.name, other.currency);
    }
};

// The account table, kept in memory. Accounts are numbered from 1.
class Accounts {
public:
    explicit Accounts(Database* database) : m_database(database) {}

    Account at(AccountId id); // Throws Failure if there is no such account.
    const std::vector<Account>& all();

    // Reads accounts that were added since the last call.
    void catchUp();
    [[nodiscard]] AccountId find(const Account& account) const;
    AccountId remember(const Account& account);
    void forget();

private:
    Database* m_database;
    std::vector<Account> m_list;
    std::map<Account, AccountId> m_ids;
};

} // namespace hl
