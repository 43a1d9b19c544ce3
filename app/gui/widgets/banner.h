#pragma once

#include "gui/session/query.h"
#include "gui/widgets/parts.h"

#include <QProgressBar>
#include <QTimer>

namespace hl::gui {

// An inline message: what happened, or how far long work has come. Hidden when it has nothing to say.
class Banner : public Panel {
public:
    Banner();

    // Empty text hides the banner. It never goes by itself, since what is below it would move under the
    // pointer.
    void say(Tone tone, const QString& text);

    void dropGoodNews() { setVisible(isVisible() && m_tone != Tone::Good); }
    // Shows the query's progress, with Cancel, whenever it takes a noticeable time.
    void follow(Query& query, const QString& doing, const std::function<void()>& cancelled = {});

private:
    void present(Tone tone, const QString& text, bool isProgress);
    void endProgress();

    Tone m_tone = Tone::Quiet;
    BadgeLabel* m_shape = new BadgeLabel;
    Label* m_text = identified(new Label, "bannerText")->wrapped();
    QProgressBar* m_bar = new QProgressBar;
    QPushButton* m_button;
    QPushButton* m_copyHash;
    std::optional<std::chrono::steady_clock::time_point> m_workStarted;
    std::function<void()> m_cancel;
};

} // namespace hl::gui
