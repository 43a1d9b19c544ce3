#pragma once

#include "domain/json_text.h"
#include "domain/table.h"
#include "store/concerns.h"

namespace hl {

Badge concernBadge(ConcernKind kind);

// What happened and what can be done, for someone who has never seen a webhook.
QString concernAdvice(ConcernKind kind);
QString describeDecision(const Decision& decision);

std::vector<Column> attentionColumns();
Row attentionRow(const Concern& concern);
Json attentionJson(const Concern& concern);

} // namespace hl
