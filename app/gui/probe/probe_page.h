#pragma once

#include "gui/probe/probe_form.h"
#include "gui/simulator/sequence_diagram.h"
#include "gui/widgets/banner.h"

#include <QListWidget>

namespace hl::gui {

// Runs the probe against the developer's own endpoint, and draws each check's real exchange.
class ProbePage : public Panel {
public:
    explicit ProbePage(const std::function<void(int number)>& openLesson);

private:
    void start(const std::vector<probe::Check>& only);
    void adopt(const probe::Verdict& verdict);
    void showChosen();
    void finish();

    QPushButton* m_run;
    ProbeForm* m_form;
    Banner* m_banner = new Banner;
    QListWidget* m_checks = identified(new QListWidget, "checks", Text::tr("Checks"));
    Label* m_summary = identified(strong(), "probeSummary")->wrapped();
    SequenceDiagram* m_diagram = new SequenceDiagram;
    Label* m_title = headline();
    BadgeLabel* m_result = new BadgeLabel;
    std::array<std::pair<Label*, Label*>, 4> m_parts{};
    QPushButton* m_again;
    QPushButton* m_lesson;
    std::map<probe::Check, probe::Verdict> m_verdicts;
    Readers m_readers;
    Query m_probing{m_readers};
};

} // namespace hl::gui
