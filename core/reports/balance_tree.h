#pragma once

#include "domain/table.h"
#include "store/summaries.h"

namespace hl {

// Accounts under their currency and their parents, with a figure for each of several sets of totals.
struct BalanceTree {
    enum class Role : quint8 { Root, Currency, Account, Debits, Credits };
    struct Node {
        Role role = Role::Root;
        Account account;
        std::vector<std::optional<qint64>> figures; // Empty where no entry touches it.
        size_t parent = 0;
        size_t row = 0;
        std::vector<size_t> children;
    };
    std::vector<Node> nodes{1}; // The root first, and every parent before its children.

    // Has a node for every account in the ledger, so that its shape is the same at every moment.
    // Each currency ends with the sum of its debit balances and the sum of its credit balances.
    static BalanceTree shapeOf(const std::vector<Account>& accounts);
    void addFigures(const Totals& totals);

    std::vector<size_t> nodeOfAccount{0};
};

} // namespace hl
