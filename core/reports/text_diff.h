#pragma once

#include <QStringList>

namespace hl {

// The lines of both texts, each starting "- " if only in `before`, "+ " if only in `after`, or two spaces.
// Long unchanged stretches are folded to "…". Empty if the texts are equal.
QStringList diffLines(const QString& before, const QString& after);

} // namespace hl
