#pragma once

#include "domain/table.h"

#include <QColor>
#include <QIcon>

class QPainter;

namespace hl::gui {

// Icons are the groups of resources/icons/icons.svg, tinted as they are painted.
QIcon icon(const QString& name);
void paintIcon(QPainter& painter, const QRect& rect, const QString& name, const QColor& color);

// Each tone has a shape of its own, so that colour is never the only sign.
QString shapeOf(Tone tone);

// A shape and a word in the tone's colour, at the left of `rect`.
void paintBadge(QPainter& painter, const QRect& rect, const Badge& badge);

void paintRounded(QPainter& painter, const QRectF& rect, const QColor& fill,
                  const QColor& edge = Qt::transparent, int radius = 6);

// One line, cut with an ellipsis if it does not fit.
void paintLine(QPainter& painter, const QRect& rect, const QString& text, const QColor& color,
               Qt::Alignment side = Qt::AlignLeft);

} // namespace hl::gui
