#include "gui/style/theme.h"

#include "gui/style/flat_style.h"

#include <QApplication>
#include <QFontDatabase>
#include <QSettings>
#include <QToolTip>
#include <QWidget>

namespace hl::gui::theme {

namespace {

struct State {
    bool systemIsDark = false;
    QFont usualFont;
    bool isPresenting = false;
    int scale = 100;
};

State& state() {
    static State shared;
    return shared;
}

QPalette paletteFor(bool dark) {
    const QColor ink(dark ? 0xe4e7ec : 0x1c2330);
    const QColor base(dark ? 0x181b21 : 0xffffff);
    const QColor window(dark ? 0x20242c : 0xf4f5f8);
    const QColor blue(dark ? 0x86abff : 0x2f5fd0);
    QPalette palette(window, window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, ink);
        palette.setColor(QPalette::Disabled, role, mix(window, ink, 42));
    }
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::ToolTipBase, base);
    palette.setColor(QPalette::AlternateBase, mix(base, ink, 3));
    palette.setColor(QPalette::Button, dark ? mix(window, ink, 6) : base);
    palette.setColor(QPalette::PlaceholderText, mix(base, ink, dark ? 66 : 70));
    palette.setColor(QPalette::Mid, mix(window, ink, dark ? 15 : 12));
    palette.setColor(QPalette::Link, blue);
    // Pale, so that status colours stay readable on a selected row.
    palette.setColor(QPalette::Highlight, mix(base, blue, dark ? 24 : 16));
    return palette;
}

// Widgets that set their own font or colours read them again on this event.
void restyleAll() {
    for (QWidget* widget : QApplication::allWidgets())
        QApplication::postEvent(widget, new QEvent(QEvent::StyleChange));
}

void applyFont() {
    QFont scaled = state().usualFont;
    scaled.setPointSizeF(scaled.pointSizeF() * (state().isPresenting ? 1.4 : 1.0));
    state().scale = std::max(100, QFontInfo(scaled).pixelSize() * 100 / 13);
    QApplication::setFont(scaled);
    restyleAll();
}

QColor role(QPalette::ColorRole which) {
    return QApplication::palette().color(QPalette::Active, which);
}

} // namespace

void install() {
    state().systemIsDark = isDark();
    QFont usual = QApplication::font();
    // Noto Sans has digits of one width, and sisters for Tamil, Devanagari and other scripts.
    if (usual.family() == "Sans Serif" && QFontDatabase::hasFamily("Noto Sans"))
        usual.setFamily("Noto Sans");
    usual.setPointSizeF(std::max(usual.pointSizeF(), 9.75));
    state().usualFont = usual;
    QApplication::setStyle(new FlatStyle);
    QApplication::setWindowIcon(QIcon(":/icons/hookledger.svg"));
    applyFont();
    setMode(mode());
}

Mode mode() {
    return Mode(QSettings().value("theme").toInt());
}

void setMode(Mode mode) {
    QSettings().setValue("theme", int(mode));
    const QPalette palette = paletteFor(mode == Mode::System ? state().systemIsDark : mode == Mode::Dark);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
    restyleAll();
}

void setPresenting(bool isPresenting) {
    state().isPresenting = isPresenting;
    applyFont();
}

bool isPresenting() {
    return state().isPresenting;
}

bool isDark() {
    return chrome().lightness() < text().lightness();
}
QColor text() {
    return role(QPalette::Text);
}
QColor muted() {
    return role(QPalette::PlaceholderText);
}
QColor surface() {
    return role(QPalette::Base);
}
QColor chrome() {
    return role(QPalette::Window);
}
QColor border() {
    return role(QPalette::Mid);
}
QColor accent() {
    return role(QPalette::Link);
}
QColor past() {
    return colorOf(Tone::Caution);
}

QColor colorOf(Tone tone) {
    // Good, Quiet, Repeat, Waiting, Caution, Conflict, Bad, Undone.
    constexpr std::array<QRgb, 8> light{0x14713d, 0x5a6373, 0x2757c4, 0x0b6b7a,
                                        0x925400, 0xb0306e, 0xbb2a22, 0x7442c2};
    constexpr std::array<QRgb, 8> dark{0x62d08f, 0xa2aab8, 0x8fb2ff, 0x5ccadb,
                                       0xf2b95c, 0xf78fc0, 0xff8f87, 0xc4a3ff};
    return (isDark() ? dark : light).at(size_t(tone));
}

QColor mix(const QColor& under, const QColor& over, int percent) {
    const auto blend = [&](int a, int b) { return a + ((b - a) * percent / 100); };
    return {blend(under.red(), over.red()), blend(under.green(), over.green()),
            blend(under.blue(), over.blue())};
}

int px(int length) {
    return length * state().scale / 100;
}

QFont font(int percent, bool isBold) {
    QFont made = QApplication::font();
    made.setPointSizeF(made.pointSizeF() * percent / 100);
    made.setWeight(isBold ? QFont::DemiBold : QFont::Normal);
    return made;
}

QFont monospace() {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setStyleHint(QFont::Monospace);
    fixed.setPointSizeF(font(92).pointSizeF());
    return fixed;
}

} // namespace hl::gui::theme
