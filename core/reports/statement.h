#pragma once

#include "domain/entry.h"
#include "domain/table.h"
#include "domain/world.h"
#include "store/store.h"

namespace hl {

// One account and all below it, in the order things happened, with a running balance.
struct Statement {
    struct Item {
        Instant effectiveAt;
        EntryId entry = 0;
        qint64 amount = 0;
        qint64 balance = 0;
    };
    Money opening;
    std::vector<Item> items;
};

struct StatementSpan {
    Account account;
    Instant from = Instant::min(); // Anything effective earlier makes the opening balance.
    Instant through = endOfTime;
};

// The opening and the closing balance.
std::pair<Money, Money> statementEnds(Store& store, const StatementSpan& span, EntryId lastEntry);

Statement statementOf(Store& store, const StatementSpan& span, EntryId lastEntry,
                      const Progress& progress = ignoreProgress, std::span<const EntryId> leftOut = {});

std::vector<Column> statementColumns();
// `numbers` count the statement's items from 1. Each row's id is its entry.
std::vector<Row> statementRows(Store& store, const Statement& statement, std::span<const qint64> numbers,
                               EntryId lastEntry);

} // namespace hl
