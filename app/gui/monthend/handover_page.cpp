#include "gui/monthend/handover_page.h"

#include "evidence/pack.h"
#include "gui/reports/save_dialog.h"

#include <QFileDialog>

namespace hl::gui {

namespace {
QWidget* card(const QString& title, const QString& text, std::initializer_list<Item> actions,
              std::initializer_list<Item> below = {}) {
    QBoxLayout* all =
        column({row({{column({strong(title), muted(text)->wrapped()}, 0, 0), 1}, row(actions)})}, 12, 6);
    if (below.size() > 0)
        all->addLayout(column(below, 0, 6), 1);
    return holding(all, new Panel(theme::chrome, true));
}
} // namespace

HandoverPage::HandoverPage(Session& session)
    : m_session(&session), m_period(new PeriodPicker(session, {})), m_verifying(session.readers()) {
    const auto choosePack = [this] {
        if (const QString folder = QFileDialog::getExistingDirectory(this, Text::tr("Choose an evidence pack"));
            !folder.isEmpty())
            check(folder);
    };
    m_result->setPlaceholderText(Text::tr("The result appears here."));
    m_result->setMinimumHeight(theme::px(50));
    setLayout(padded(
        column({card(Text::tr("Evidence pack"),
                     Text::tr("The period's reports, the requests behind them, and their hashes."),
                     {primary(button("savePack", Text::tr("Save the pack…"), [this] { offerPack(); }))},
                     {m_period}),
                card(Text::tr("The whole ledger"),
                     Text::tr("One consistent file, made while webhooks keep arriving. It holds no secret."),
                     {button("saveCopy", Text::tr("Save a copy for the auditor…"), [this] { offerCopy(); })}),
                {card(Text::tr("Verify"),
                      Text::tr("Hashes every record again, and names the first that was changed."),
                      {m_verdict, button("verifyPack", Text::tr("Verify a pack…"), choosePack),
                       button("verify", Text::tr("Verify this ledger"), [this] { verifyLedger(); })},
                      {m_head, m_progress, {m_result, 1}}),
                 1}}),
        16, 8, 12));
    m_progress->follow(m_verifying, Text::tr("Verifying"), [this] { m_verdict->setBadge({}); });
    connect(&m_verifying, &Query::failed, this, [this](const QString& message) {
        m_verdict->setBadge({Text::tr("Not checked"), Tone::Caution});
        m_result->setPlainText(message);
    });
}

void HandoverPage::verifyLedger() {
    check({});
}

void HandoverPage::check(const QString& pack) {
    m_verdict->setBadge({Text::tr("Checking"), Tone::Waiting});
    m_result->clear();
    m_verifying.run(
        [pack, head = m_head->text()](Store& store, const Progress& progress) {
            return pack.isEmpty() ? verify(store, typedHash(head), progress)
                                  : verifyPack(pack, typedHash(head), progress);
        },
        [this](const Verification& result) {
            m_verdict->setBadge(result.isOk() ? Badge{Text::tr("Intact"), Tone::Good}
                                              : Badge{Text::tr("Failed"), Tone::Bad});
            m_result->setPlainText(result.summary().join(u'\n'));
        });
}

void HandoverPage::offerPack() {
    const auto save = [period = m_period->period(), moment = momentToExport(*m_session)](
                          Store& store, ExportFormat, const QString& path, const Progress& progress) {
        const Facts facts = writePack(store, {moment(store), period.first, period.second}, path, progress);
        return fill(Text::tr("Send the auditor its manifest's hash by another route: %1"), facts.back().second);
    };
    (new SaveDialog(
         this, *m_session,
         {Text::tr("Save an evidence pack"),
          Text::tr("A new folder. \"hookledger-cli verify\" checks it on any machine, with no ledger."),
          {"evidence", m_period->fileNamePart()},
          {ExportFormat::Evidence},
          save}))
        ->open();
}

void HandoverPage::offerCopy() {
    const auto save = [](Store& store, ExportFormat, const QString& path, const Progress&) {
        store.copyTo(path);
        Store copy(path, Access::ReadOnly);
        return fill(Text::tr("Send the auditor its chain head by another route: %1"),
                    lastRecord(copy).hash.toHex());
    };
    (new SaveDialog(this, *m_session,
                    {Text::tr("Save a copy for the auditor"),
                     Text::tr("Everything recorded so far, in one file that opens anywhere."),
                     {"copy", m_session->zone().format(systemNow(), "yyyy-MM-dd")},
                     {},
                     save}))
        ->open();
}

} // namespace hl::gui
