#include "gui/probe/probe_page.h"

#include "gui/style/icons.h"
#include "gui/widgets/pane.h"
#include "probe/advice.h"
#include "probe/probe.h"

#include <QPainter>
#include <QPointer>
#include <QStyledItemDelegate>

namespace hl::gui {

using probe::Check;

namespace {
// Each item's text is a check's name, and its description that check's result.
class CheckPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& /*index*/) const override {
        return {0, theme::px(32)};
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, option.palette.highlight());
        const QRect inside = option.rect.adjusted(theme::px(16), 0, -theme::px(108), 0);
        paintLine(*painter, inside, index.data().toString(), theme::text());
        if (const QByteArray result = index.data(Qt::AccessibleDescriptionRole).toByteArray();
            !result.isEmpty())
            paintBadge(*painter, {inside.topRight(), option.rect.bottomRight()},
                       probe::resultBadge(named<probe::Result>(result)));
    }
};
} // namespace

ProbePage::ProbePage(const std::function<void(int number)>& openLesson)
    : m_run(primary(button("runProbe", Text::tr("Run the checks"), [this] { start({}); }))),
      m_form(new ProbeForm(m_run)), m_again(button("runOneCheck", Text::tr("Run only this"),
                                                   [this] { start({Check(m_checks->currentRow())}); })),
      m_lesson(button("openLesson", Text::tr("Open the lesson"), [this, openLesson] {
          openLesson(probe::adviceOn(m_verdicts.at(Check(m_checks->currentRow())).blamed).lesson);
      })) {
    for (const char* name : namesOf(Check()))
        m_checks->addItem(name);
    m_checks->setItemDelegate(new CheckPainter(m_checks));
    m_checks->setFrameShape(QFrame::NoFrame);
    m_diagram->setAccessibleName(Text::tr("What was sent and what came back"));
    QBoxLayout* story = column({row({{m_title, 1}, m_result})}, 14, 2);
    for (auto& [label, text] : m_parts) {
        label = strong();
        text = identified(new Label, "probeAdvice")->wrapped();
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        story->addSpacing(8);
        story->addWidget(label);
        story->addWidget(text);
    }
    story->addStretch();
    QWidget* side = holding(
        column({{scrolling(holding(story)), 1}, padded(row({m_again, m_lesson, stretch()}), 14, 4, 10)}, 0, 0),
        new Panel(theme::chrome));
    QWidget* list = holding(column({{m_checks, 1}, padded(row({m_summary}), 16, 4, 10)}, 0, 0));
    list->setMinimumWidth(theme::px(290));
    setLayout(column(
        {holding(column({m_form}), new Panel(theme::chrome)),
         rule(),
         m_banner,
         {row({list, rule(), {remembered("probe", Qt::Horizontal, m_diagram, side, {600, 380}), 1}}, 0, 0), 1}},
        0, 0));
    setFocusProxy(m_form);

    m_banner->follow(m_probing, Text::tr("Probing"));
    connect(&m_probing, &Query::ended, this, &ProbePage::finish);
    connect(&m_probing, &Query::failed, this, [this](QString message) {
        m_banner->say(Tone::Bad,
                      message.replace("give --allow-remote", Text::tr("tick \"Allow another machine\"")));
    });
    connect(m_checks, &QListWidget::currentRowChanged, this, &ProbePage::showChosen);
    m_checks->setCurrentRow(0);
    m_summary->setText(Text::tr("It sends made-up payments."));
}

void ProbePage::start(const std::vector<Check>& only) {
    try {
        probe::Plan plan = m_form->plan();
        plan.only = only;
        std::erase_if(m_verdicts, [&](const auto& each) { return only.empty() || each.first == only.front(); });
        for (int index = 0; index < m_checks->count(); ++index)
            if (!m_verdicts.contains(Check(index)))
                m_checks->item(index)->setData(Qt::AccessibleDescriptionRole, {});
        m_banner->say(Tone::Quiet, {});
        m_summary->clear();
        for (QPushButton* each : {m_run, m_again})
            each->setEnabled(false);
        showChosen();
        m_probing.run(
            [this, plan, guard = QPointer<QObject>(this)](const Progress& progress) {
                return probe::runProbe(
                    plan,
                    [&](const probe::Verdict& verdict) {
                        onWindowThread(guard, [this, verdict] { adopt(verdict); });
                    },
                    progress);
            },
            [this](const std::vector<probe::Verdict>& verdicts) {
                if (const auto failed =
                        std::ranges::find(verdicts, probe::Result::Fail, &probe::Verdict::result);
                    failed != verdicts.end())
                    m_checks->setCurrentRow(int(failed->check));
            });
    } catch (const Error& error) {
        m_banner->say(Tone::Bad, error.message());
    }
}

void ProbePage::adopt(const probe::Verdict& verdict) {
    m_verdicts[verdict.check] = verdict;
    m_checks->item(int(verdict.check))->setData(Qt::AccessibleDescriptionRole, QString(nameOf(verdict.result)));
    if (int(verdict.check) == m_checks->currentRow())
        showChosen();
}

void ProbePage::finish() {
    std::vector<probe::Verdict> all;
    for (const auto& [check, verdict] : m_verdicts)
        all.push_back(verdict);
    m_summary->setText(all.empty() ? QString() : probe::summarise(all));
    for (QPushButton* each : {m_run, m_again})
        each->setEnabled(true);
}

void ProbePage::showChosen() {
    const auto check = Check(std::max(0, m_checks->currentRow()));
    const auto found = m_verdicts.find(check);
    const bool hasRun = found != m_verdicts.end();
    const auto parts = hasRun ? probe::explain(found->second)
                              : std::vector{std::pair(Text::tr("Will send"), probe::adviceOn(check).sent)};
    m_title->setText(nameOf(check));
    m_result->setBadge(hasRun ? probe::resultBadge(found->second.result) : Badge());
    for (size_t index = 0; const auto& [label, text] : m_parts) {
        label->setText(index < parts.size() ? parts[index].first : QString());
        text->setText(index < parts.size() ? printable(parts[index].second) : QString());
        ++index;
    }
    m_lesson->setVisible(hasRun && found->second.result == probe::Result::Fail &&
                         probe::adviceOn(check).lesson != 0);
    auto run = std::make_shared<sim::Run>();
    run->realLanes = {{sim::SenderLane, Text::tr("Probe")},
                      {probe::endpointLane, Text::tr("Endpoint")},
                      {probe::effectsLane, Text::tr("Effects")}};
    run->beats = hasRun ? found->second.beats : std::vector<sim::Beat>();
    m_diagram->showRun(run, int(run->beats.size()), 100);
}

} // namespace hl::gui
