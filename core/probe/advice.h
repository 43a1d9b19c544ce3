#pragma once

#include "domain/json_text.h"
#include "probe/plan.h"

namespace hl::probe {

// What a check sends, and what failing it usually means.
struct Advice {
    QString sent;
    QString mistake;
    QString cure;
    int lesson = 0; // Of the window's lessons; 0 for none.
};
const Advice& adviceOn(Check check);

Badge resultBadge(Result result);
// What was sent and what happened, and for a failure the likely mistake and its lesson: a label and a text
// each.
std::vector<std::pair<QString, QString>> explain(const Verdict& verdict);
QString summarise(const std::vector<Verdict>& verdicts);

Json verdictsJson(const std::vector<Verdict>& verdicts);
QByteArray verdictsJUnit(const std::vector<Verdict>& verdicts);

} // namespace hl::probe
