#include "gui/lessons/lessons_page.h"

#include <QFileDialog>
#include <QShortcut>

namespace hl::gui {

namespace {

constexpr int mostChoices = 6;

// A column that is comfortable to read, in the middle of the page.
QWidget* page(QLayout* content, int weight) {
    return scrolling(
        holding(row({stretch(), {column({stretch(), content, stretch(), stretch()}), weight}, stretch()}, 12),
                new Panel));
}

} // namespace

LessonsPage::LessonsPage(Readers& readers, OpenLedger openLedger)
    : m_openLedger(std::move(openLedger)), m_running(readers), m_inspecting(readers) {
    m_parts->addWidget(predictPart());
    m_parts->addWidget(m_player);
    m_parts->addWidget(explainPart());
    m_next = primary(button("lessonNext", {}, [this] { advance(1, false); }));
    QPushButton* load = button("loadLesson", Text::tr("Load…"), [this] {
        if (const QString path = QFileDialog::getOpenFileName(this, {}, {}, Text::tr("Lessons (*.json)"));
            !path.isEmpty())
            addLesson(path);
    });
    QWidget* bar = holding(padded(row({m_titles,
                                       load,
                                       {m_prediction, 1},
                                       button("lessonBack", Text::tr("Back"), [this] { advance(-1, false); }),
                                       m_next}),
                                  14, 8, 8),
                           new Panel(theme::chrome));
    setLayout(column({bar, rule(), m_banner, {m_parts, 1}}, 0, 0));
    setFocusProxy(m_next);
    for (const Query* query : {&m_running, &m_inspecting})
        connect(query, &Query::failed, this,
                [this](const QString& message) { m_banner->say(Tone::Bad, message); });
    // A presenter's clicker sends the page keys.
    for (const auto& [key, by] :
         {std::pair(Qt::Key_Left, -1), {Qt::Key_PageUp, -1}, {Qt::Key_Right, 1}, {Qt::Key_PageDown, 1}})
        new QShortcut(key, this, this, [this, steps = by] { advance(steps, true); });
    new QShortcut(Qt::Key_End, this, m_player, &Player::goToEnd);
    for (const QString& path : sim::builtInLessons()) {
        m_lessons.push_back(sim::Lesson::load(path));
        m_titles->addItem(fill("%1. %2", m_lessons.size(), m_lessons.back().title));
    }
    connect(m_titles, &QComboBox::activated, this, &LessonsPage::begin);
    begin(0);
}

QWidget* LessonsPage::predictPart() {
    QBoxLayout* choices = column({});
    for (int number = 0; number < mostChoices; ++number) {
        auto* option = new QPushButton;
        option->setObjectName(fill("choice%1", number + 1));
        option->setCheckable(true);
        m_choices.addButton(option, number);
        choices->addWidget(option);
        new QShortcut(Qt::Key(Qt::Key_1 + number), option, option, &QPushButton::click);
    }
    connect(&m_choices, &QButtonGroup::idClicked, this, [this] { showPart(Predict); });
    return page(column({m_title, m_story, m_question, choices}, 0, 16), 5);
}

QWidget* LessonsPage::explainPart() {
    QBoxLayout* listings = row({}, 0, 14);
    for (auto& [title, code] : m_listings) {
        title = strong();
        code = codeView("listing", Text::tr("Code"));
        code->setLineWrapMode(QPlainTextEdit::NoWrap);
        listings->addLayout(column({title, code, stretch()}, 0, 4), 4 + listings->count());
    }
    QPushButton* inspect = button("inspect", Text::tr("Open in the inspector"),
                                  [this] { inspectRun(m_inspecting, lesson().scenario, m_openLedger); });
    inspect->setToolTip(Text::tr("The safe handler's ledger for this run"));
    return page(column({m_answer, m_explanation, listings, row({inspect, stretch()})}, 0, 14), 40);
}

void LessonsPage::addLesson(const QString& path) {
    try {
        m_lessons.push_back(sim::Lesson::load(path));
        m_titles->addItem(printable(shortened(m_lessons.back().title)));
        begin(m_titles->count() - 1);
    } catch (const Error& error) {
        m_banner->say(Tone::Bad, error.message());
    }
}

void LessonsPage::begin(int number) {
    m_titles->setCurrentIndex(number);
    m_banner->say(Tone::Quiet, {});
    const sim::Lesson& now = lesson();
    m_title->setText(now.title);
    m_story->setText(now.story);
    m_question->setText(now.question);
    m_explanation->setText(now.explanation);
    m_choices.setExclusive(false);
    for (size_t place = 0; place < mostChoices; ++place) {
        QAbstractButton* option = m_choices.button(int(place));
        option->setChecked(false);
        option->setVisible(place < now.choices.size());
        if (place < now.choices.size())
            option->setText(fill("%1)  %2", place + 1, QString(now.choices[place].text).replace("&", "&&")));
    }
    m_choices.setExclusive(true);
    for (size_t place = 0; const auto& [title, code] : m_listings) {
        const sim::Lesson::Listing listing =
            place < now.listings.size() ? now.listings[place] : sim::Lesson::Listing();
        title->setText(listing.title);
        code->setPlainText(listing.code);
        title->setVisible(!listing.code.isEmpty());
        code->setVisible(!listing.code.isEmpty());
        ++place;
    }
    std::vector handlers{now.handler};
    if (now.beside)
        handlers.push_back(*now.beside);
    m_player->showRuns({});
    m_running.cancel();
    m_running.run(
        [scenario = now.scenario, handlers](const Progress&) { return simulateEach(scenario, handlers); },
        [this](const Runs& runs) {
            m_player->showRuns(runs);
            showPart(Part(m_parts->currentIndex()));
        });
    showPart(Predict);
}

void LessonsPage::showPart(Part part) {
    m_parts->setCurrentIndex(part);
    const int chosen = m_choices.checkedId();
    m_prediction->setText(
        chosen < 0 ? QString()
                   : fill(Text::tr("Your prediction: %1"), lesson().choices.at(size_t(chosen)).text));
    m_next->setText(
        std::array{Text::tr("Run it"), Text::tr("What happened?"), Text::tr("Next lesson")}.at(part));
    m_next->setEnabled(!m_player->runs().empty() &&
                       (part != Explain || m_titles->currentIndex() + 1 < m_titles->count()));
    if (part == Explain)
        showAnswer();
}

void LessonsPage::showAnswer() {
    const sim::Run& run = *m_player->runs().front();
    const std::optional<size_t> right = lesson().rightChoice(run);
    const QString answer = right ? lesson().choices[*right].text
                                 : fill(Text::tr("%1, which is none of the choices"), lesson().measured(run));
    const bool wasRight = right && int(*right) == m_choices.checkedId();
    m_answer->setText(fill(wasRight ? Text::tr("%1\nAs you predicted: %2") : Text::tr("%1\nThe run says: %2"),
                           lesson().question, answer));
    m_answer->setTone(wasRight ? std::optional(Tone::Good) : std::nullopt);
    for (const auto& [title, code] : m_listings)
        code->setFixedHeight((QFontMetrics(theme::monospace()).lineSpacing() * (code->blockCount() + 1)) +
                             theme::px(14));
}

void LessonsPage::advance(int by, bool stepsThroughRun) {
    const int part = m_parts->currentIndex();
    m_player->setPlaying(false);
    if (m_player->runs().empty() || (part == Watch && stepsThroughRun && m_player->step(by)))
        return;
    if (part + by >= Predict && part + by <= Explain)
        showPart(Part(part + by));
    else if (const int other = m_titles->currentIndex() + by; other >= 0 && other < m_titles->count())
        begin(other);
    if (part == Predict && by > 0 && !stepsThroughRun)
        m_player->setPlaying(true);
}

} // namespace hl::gui
