#include "gui/style/icons.h"

#include "domain/text.h"
#include "gui/style/theme.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace hl::gui {

namespace {

QPixmap tinted(const QString& name, QSize size, const QColor& color) {
    const QString key = fill("icon %1 %2 %3", name, size.width(), color.rgba());
    QPixmap pixmap;
    if (size.isEmpty() || QPixmapCache::find(key, &pixmap))
        return pixmap;
    static QSvgRenderer sheet(QString(":/icons/icons.svg"));
    pixmap = QPixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    sheet.render(&painter, name, pixmap.rect());
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(pixmap.rect(), color);
    painter.end();
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

class TintedIcon : public QIconEngine {
public:
    explicit TintedIcon(QString name) : m_name(std::move(name)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(m_name); }
    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        paintIcon(*painter, rect, m_name, colorFor(mode));
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        return tinted(m_name, size, colorFor(mode));
    }

private:
    static QColor colorFor(QIcon::Mode mode) {
        return theme::mix(theme::chrome(), theme::text(), mode == QIcon::Disabled ? 30 : 78);
    }
    QString m_name;
};

} // namespace

QIcon icon(const QString& name) {
    return QIcon(new TintedIcon(name));
}

void paintIcon(QPainter& painter, const QRect& rect, const QString& name, const QColor& color) {
    painter.drawPixmap(rect, tinted(name, rect.size() * painter.device()->devicePixelRatio(), color));
}

QString shapeOf(Tone tone) {
    constexpr std::array shapes{"good", "quiet", "repeat", "waiting", "caution", "conflict", "bad", "undone"};
    return shapes.at(size_t(tone));
}

void paintBadge(QPainter& painter, const QRect& rect, const Badge& badge) {
    const int side = theme::px(15);
    const QColor color = theme::colorOf(badge.tone);
    const int spare = rect.width() - painter.fontMetrics().horizontalAdvance(badge.word);
    // Where only one fits, the whole word says more than its shape.
    const bool hasShape = spare + 1 >= side + theme::px(5) || badge.word.trimmed().isEmpty();
    if (hasShape)
        paintIcon(painter, {rect.left(), rect.top() + ((rect.height() - side) / 2), side, side},
                  shapeOf(badge.tone), color);
    paintLine(painter, rect.adjusted(hasShape ? side + theme::px(5) : 0, 0, 0, 0), badge.word, color);
}

void paintRounded(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& edge, int radius) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill);
    painter.setPen(edge);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter.restore();
}

void paintLine(QPainter& painter, const QRect& rect, const QString& text, const QColor& color,
               Qt::Alignment side) {
    painter.setPen(color);
    painter.drawText(rect, int(side | Qt::AlignVCenter) | Qt::TextDontClip,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width() + 1));
}

} // namespace hl::gui
