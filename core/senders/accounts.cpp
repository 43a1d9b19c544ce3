#include "senders/accounts.h"

namespace hl {

std::optional<Flow> standardFlow(const QByteArray& type, const QString& source, Money amount, bool isTest) {
    static const QHash<QByteArray, QString> otherSide{{"payment", "Income:Sales"},
                                                      {"refund", "Income:Refunds"},
                                                      {"fee", "Expenses:Fees"},
                                                      {"dispute", "Expenses:Disputes"},
                                                      {"payout", "Assets:Bank"}};
    if (!otherSide.contains(type))
        return std::nullopt;
    Flow flow{otherSide[type], "Assets:" + source, amount.minor < 0 ? -amount : amount};
    if (isTest) {
        flow.debit.prepend("Test:");
        flow.credit.prepend("Test:");
    }
    return (type == "payment") != (amount.minor < 0) ? flow.swapped() : flow;
}

} // namespace hl
