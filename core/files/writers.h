#pragma once

#include "domain/entry.h"
#include "files/document.h"

#include <QIODevice>

namespace hl {

// Each writes a document and returns all that it states about itself. The caller checks the device for errors.

// A plain table, so the caller must keep the facts beside it.
Facts writeCsv(QIODevice& out, const Document& document);
Facts writeXlsx(QIODevice& out, const Document& document);
// Needs a QGuiApplication, for fonts. Throws Refusal for more rows than anyone would print.
Facts writePdf(QIODevice& out, const Document& document);

// One transaction that both hledger and ledger read.
QByteArray hledgerTransaction(const Entry& entry, const Zone& zone);

QByteArray csvLine(const std::vector<Cell>& cells, const Zone& zone);

} // namespace hl
