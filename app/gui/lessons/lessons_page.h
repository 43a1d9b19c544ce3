#pragma once

#include "gui/simulator/inspect_run.h"
#include "gui/simulator/player.h"
#include "gui/widgets/banner.h"
#include "sim/lesson.h"

#include <QButtonGroup>
#include <QStackedLayout>

namespace hl::gui {

// A lesson in three parts: predict, watch the real run, and hear why. The arrow keys go through all of them.
class LessonsPage : public Panel {
public:
    LessonsPage(Readers& readers, OpenLedger openLedger);
    void addLesson(const QString& path);
    void showLesson(int number) { m_titles->setCurrentIndex(number - 1); }

private:
    enum Part : quint8 { Predict, Watch, Explain };
    QWidget* predictPart();
    QWidget* explainPart();
    void begin(int number);
    void showPart(Part part);
    void showAnswer();
    void advance(int by, bool stepsThroughRun);
    [[nodiscard]] const sim::Lesson& lesson() const { return m_lessons.at(size_t(m_titles->currentIndex())); }

    OpenLedger m_openLedger;
    Query m_running;
    Query m_inspecting;
    std::vector<sim::Lesson> m_lessons;
    QComboBox* m_titles = choice("lesson", Text::tr("Lesson"), {});
    QPushButton* m_next = nullptr;
    Label* m_prediction = muted()->elided();
    Banner* m_banner = new Banner;
    QStackedLayout* m_parts = new QStackedLayout;
    Label* m_title = (new Label({}, Label::Role::Title))->wrapped();
    Label* m_story = (new Label({}, Label::Role::Lead))->wrapped();
    Label* m_question = headline()->wrapped();
    QButtonGroup m_choices;
    Player* m_player = new Player;
    Label* m_answer = identified(headline(), "answer")->wrapped();
    Label* m_explanation = (new Label({}, Label::Role::Lead))->wrapped();
    std::array<std::pair<Label*, QPlainTextEdit*>, 2> m_listings{};
};

} // namespace hl::gui
