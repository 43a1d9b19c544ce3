#include "gui/widgets/banner.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>

namespace hl::gui {

using namespace std::chrono_literals;

namespace {
QString hashEnding(const QString& text) {
    static const QRegularExpression hash(R"(\b[0-9a-f]{64}$)");
    return hash.match(text).captured();
}
} // namespace

Banner::Banner()
    : Panel([this] { return theme::wash(theme::colorOf(m_tone)); }),
      m_button(button("closeBanner", {},
                      [this] {
                          hide();
                          if (m_cancel)
                              std::exchange(m_cancel, {})();
                      })),
      m_copyHash(button("copyHash", Text::tr("Copy the hash"),
                        [this] { QGuiApplication::clipboard()->setText(hashEnding(m_text->text())); })) {
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_bar->setRange(0, 100);
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(theme::px(160), 8);
    setLayout(padded(row({m_shape, {m_text, 1}, m_bar, m_copyHash, m_button}), 16, 6, 6));

    hide();
}

void Banner::present(Tone tone, const QString& text, bool isProgress) {
    m_tone = tone;
    m_shape->setBadge({" ", tone});
    m_text->setText(text);
    setAccessibleName(text);
    m_bar->setVisible(isProgress);
    m_copyHash->setVisible(!hashEnding(text).isEmpty());
    m_button->setText(isProgress ? Text::tr("Cancel") : Text::tr("Hide"));

    setVisible(!text.isEmpty());
    update();
}

void Banner::say(Tone tone, const QString& text) {
    endProgress();
    present(tone, text, false);
}

void Banner::follow(Query& query, const QString& doing, const std::function<void()>& cancelled) {
    connect(&query, &Query::progressed, this, [=, this, &query](qint64 done, qint64 total) {
        const auto now = std::chrono::steady_clock::now();
        if (m_workStarted = m_workStarted.value_or(now); now - m_workStarted.value_or(now) < 300ms)
            return;
        m_cancel = [cancelled, &query] {
            query.cancel();
            if (cancelled)
                cancelled();
        };
        m_bar->setValue(int(done * 100 / std::max<qint64>(total, 1)));
        present(Tone::Waiting, fill("%1 %2%", doing, m_bar->value()), true);
    });
    connect(&query, &Query::ended, this, &Banner::endProgress);
}

void Banner::endProgress() {
    m_workStarted.reset();
    if (std::exchange(m_cancel, {}))
        hide();
}

} // namespace hl::gui
