#include "gui/monthend/month_end_pane.h"

#include "gui/monthend/close_page.h"

#include <QStackedLayout>

namespace hl::gui {

MonthEndPane::MonthEndPane(Session& session, const std::function<void()>& showLateEntries)
    : Pane(session), m_reconcile(new ReconcilePages(session, this)), m_handover(new HandoverPage(session)) {
    auto* pages = new QStackedLayout;
    setLayout(
        column({padded(row({headline(Text::tr("Month end")), m_steps, {m_onlyLooking, 1}}, 0, 16), 16, 8, 4),
                rule(),
                {pages, 1}},
               0, 0));
    for (const auto& [title, page] : {std::pair(Text::tr("1  Reconcile"), m_reconcile->findingsPage()),
                                      {Text::tr("2  Tie out"), m_reconcile->tieOutPage()},
                                      {Text::tr("3  Close"), new ClosePage(session, showLateEntries)},
                                      {Text::tr("4  Hand over"), scrolling(m_handover)}}) {
        m_steps->addTab(title);
        pages->addWidget(page);
    }
    m_steps->setExpanding(false);
    m_onlyLooking->setTone(Tone::Caution);
    setFocusProxy(m_steps);
    connect(m_steps, &QTabBar::currentChanged, pages, &QStackedLayout::setCurrentIndex);
}

HandoverPage& MonthEndPane::showHandover() {
    m_steps->setCurrentIndex(m_steps->count() - 1);
    return *m_handover;
}

void MonthEndPane::refresh() {
    const QString ifPast = session().view().isLive ? QString() : Text::tr("Return to live to book or close");
    m_onlyLooking->setText(session().isReadOnly() ? Text::tr("Read-only: nothing is booked or closed")
                                                  : ifPast);
    m_reconcile->refresh();
}

} // namespace hl::gui
