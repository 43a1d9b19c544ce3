#pragma once

#include <QByteArray>
#include <QString>

namespace hl {

// Changes one plain value of a JSON object, found by a JSON pointer, and no other byte. Each throws BadInput.

QByteArray scalarAt(const QByteArray& json, const QString& pointer); // As written, with any quotes.
QByteArray withScalarAt(QByteArray json, const QString& pointer, const QByteArray& written);
QByteArray withoutField(QByteArray json, const QString& pointer);

} // namespace hl
