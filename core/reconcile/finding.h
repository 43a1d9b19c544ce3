#pragma once

#include "reconcile/ledger_side.h"

namespace hl {

// What the report and the ledger say about one movement.
struct Finding {
    enum class State : quint8 {
        MissingInLedger,
        MissingInReport,
        AmountDiffers,
        Converted,
        Matched,
        NotCovered
    };

    State state = State::Matched;
    QByteArray id;
    std::vector<const ReportRow*> rows;
    std::vector<LedgerItem> items;
    std::vector<LedgerItem> fees;
    std::vector<LedgerItem> conversions;
    QString note;
    bool hasOtherFee = false;
    bool mayBook = false; // A missing row that can be booked with no risk of booking it twice.
    EntryId undoes = 0;   // For a missing reversal, the entry that it undoes.

    [[nodiscard]] bool isDifference() const { return state <= State::AmountDiffers; }
    [[nodiscard]] Instant at() const { return rows.empty() ? items.front().at : rows.front()->at; }
    [[nodiscard]] std::optional<Money> reported(Money ReportRow::* part = &ReportRow::gross) const;
    [[nodiscard]] std::optional<Money> booked() const;
    [[nodiscard]] Money bookedFee() const;
    [[nodiscard]] bool hasUnbookedFee() const;
};

} // namespace hl
