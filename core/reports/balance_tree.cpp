#include "reports/balance_tree.h"

#include <numeric>

namespace hl {

BalanceTree BalanceTree::shapeOf(const std::vector<Account>& accounts) {
    BalanceTree tree;
    const auto add = [&](Role role, const Account& account, size_t parent) {
        tree.nodes.push_back({role, account, {}, parent, tree.nodes[parent].children.size(), {}});
        tree.nodes[parent].children.push_back(tree.nodes.size() - 1);
        return tree.nodes.size() - 1;
    };
    std::vector<size_t> order(accounts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](size_t a, size_t b) {
        return std::tie(accounts[a].currency, accounts[a].name) <
               std::tie(accounts[b].currency, accounts[b].name);
    });
    tree.nodeOfAccount.resize(accounts.size() + 1);
    std::map<Account, size_t> known;
    for (const size_t index : order) {
        const auto& [name, currency] = accounts[index];
        size_t node = 0;
        for (int depth = 0; depth <= name.count(u':') + 1; ++depth) {
            const Account part{depth == 0 ? QString() : name.section(u':', 0, depth - 1), currency};
            const auto found = known.find(part);
            node = found != known.end()
                       ? found->second
                       : known[part] = add(depth == 0 ? Role::Currency : Role::Account, part, node);
        }
        tree.nodeOfAccount[index + 1] = node;
    }
    for (const size_t currency : std::vector(tree.nodes[0].children))
        for (const Role role : {Role::Debits, Role::Credits})
            add(role, Account(tree.nodes[currency].account), currency);
    return tree;
}

void BalanceTree::addFigures(const Totals& totals) {
    for (Node& node : nodes)
        node.figures.emplace_back();
    const auto addTo = [&](size_t node, qint64 amount) {
        std::optional<qint64>& figure = nodes[node].figures.back();
        figure = qint64(quint64(figure.value_or(0)) + quint64(amount));
    };
    for (size_t id = 1; id < nodeOfAccount.size(); ++id) {
        const Sides sides = totals.of(AccountId(id));
        if (!sides.isUsed())
            continue;
        size_t node = nodeOfAccount[id];
        for (; nodes[node].role == Role::Account; node = nodes[node].parent)
            addTo(node, sides.net());
        const std::vector<size_t>& lines = nodes[node].children;
        addTo(lines[lines.size() - 2], std::max<qint64>(sides.net(), 0));
        addTo(lines.back(), std::max<qint64>(-sides.net(), 0));
    }
}

} // namespace hl
