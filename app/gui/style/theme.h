#pragma once

#include "domain/table.h"

#include <QColor>
#include <QFont>

// Every colour and size in the window comes from here, and follows the palette and the font.
namespace hl::gui::theme {

enum class Mode : quint8 { System, Light, Dark };

void install();
void setMode(Mode mode);
Mode mode();

// Large type, for a projector.
void setPresenting(bool isPresenting);
bool isPresenting();

bool isDark();
QColor text();
QColor muted();
QColor surface(); // Behind tables and cards.
QColor chrome();  // Behind bars and the sidebar.
QColor border();
QColor accent();
QColor colorOf(Tone tone);
QColor past(); // Marks everything that shows a moment gone by.

// `percent` of `over`, on top of `under`.
QColor mix(const QColor& under, const QColor& over, int percent);
inline QColor wash(const QColor& color, int percent = 12) {
    return mix(surface(), color, percent);
}

// A length given for the usual font size, scaled to the present one.
int px(int length);

QFont font(int percent = 100, bool isBold = false);
QFont monospace();

} // namespace hl::gui::theme
