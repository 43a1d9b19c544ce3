#pragma once

#include <QWidget>

namespace hl::gui {

// The manual, from resources/docs.
void showManual(QWidget* parent);

} // namespace hl::gui
