#include "gui/trace/trace_view.h"

#include "gui/attention/dismiss_dialog.h"
#include "gui/replay/send_dialog.h"
#include "ledger/decisions.h"

namespace hl::gui {

TraceView::TraceView(Session& session)
    : Panel(theme::chrome), m_session(&session), m_query(session.readers()),
      m_steps(new StepList(session.zone(), [&session](const Link& link) { emit session.revealed(link); })) {
    identified(this, "trace", Text::tr("Trace"));
    setMinimumWidth(theme::px(230));
    m_facts->setVerticalSpacing(2);
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QWidget* story = holding(
        padded(column({padded(column({row({{m_title, 1}, m_badge}), m_summary, m_facts, rule()}), 6, 0, 0),
                       m_steps, stretch()}),
               10, 13, 4));
    m_buttons->setSpacing(6);
    setLayout(column({{scrolling(story), 1}, padded(column({m_buttons}), 14, 6, 10)}, 0, 0));
    addActions();

    const auto select = [this](const Link& link) {
        m_link = link;
        refresh();
    };
    connect(&session, &Session::selected, this, select);
    connect(&session, &Session::revealed, this, select);
    connect(&session, &Session::viewChanged, this, &TraceView::refresh);
    connect(&m_query, &Query::failed, m_summary, &QLabel::setText);
    adopt({}, {});
}

void TraceView::addActions() {
    using Kind = EntryDialog::Task::Kind;
    const auto add = [this](const char* name, const QString& text, bool writes, std::function<bool()> applies,
                            std::function<void()> act) {
        QPushButton* made = button(name, text, std::move(act));
        made->setEnabled(!writes || !m_session->isReadOnly());
        made->setParent(this);
        m_actions.emplace_back(made, std::move(applies));
    };
    const auto edit = [this](Kind kind) {
        const ConcernId concern = m_trace.concern ? m_trace.concern->id : 0;
        (new EntryDialog(this, *m_session,
                         {kind, m_trace.entry.value_or(Entry()),
                          m_trace.entry ? Suggestion::like(*m_trace.entry) : m_trace.suggestion, concern}))
            ->open();
    };
    const auto isLive = [this] {
        return m_trace.entry && m_trace.entry->voids == 0 && m_trace.entry->voidedBy == 0;
    };
    const auto hasConcern = [this] { return m_trace.concern.has_value(); };
    add("void", Text::tr("Void…"), true, isLive, [=] { edit(Kind::Void); });
    add("correct", Text::tr("Correct…"), true, isLive, [=] { edit(Kind::Correct); });
    add(
        "postAgain", Text::tr("Post again…"), true,
        [this] { return m_trace.entry && m_trace.entry->voidedBy != 0; }, [=] { edit(Kind::Post); });
    add(
        "retry", Text::tr("Retry"), true,
        [this] { return m_trace.concern && m_trace.concern->kind != ConcernKind::Late; }, [this] { retry(); });
    add(
        "postForItem", Text::tr("Post by hand…"), true,
        [this] { return m_trace.concern && m_trace.concern->delivery != 0; }, [=] { edit(Kind::Post); });
    add("dismiss", Text::tr("Dismiss…"), true, hasConcern,
        [this] { (new DismissDialog(this, *m_session, m_trace.concern.value_or(Concern())))->open(); });
    add(
        "resend", Text::tr("Resend"), true, [this] { return m_link.kind == Link::Kind::Message; },
        [this] {
            m_session->engine().write([entry = m_link.id, person = lastPerson()](Transaction& transaction) {
                resendMessage(transaction, entry, person);
            });
        });
    add(
        "showRequest", Text::tr("Show request"), false,
        [this] { return m_trace.delivery != 0 && m_link.kind != Link::Kind::Delivery; },
        [this] { emit m_session->revealed({Link::Kind::Delivery, m_trace.delivery}); });
    add(
        "replayThis", Text::tr("Replay…"), false, [this] { return m_trace.delivery != 0 && !m_trace.concern; },
        [this] { SendDialog::replay(this, *m_session, {m_trace.delivery}); });
}

void TraceView::retry() {
    const ConcernId id = m_trace.concern.value_or(Concern()).id;
    m_session->engine().write(
        [id, person = lastPerson()](Transaction& transaction) { retryConcern(transaction, id, person); }, this,
        [this, id](const QString& error) {
            emit m_session->notice(error.isEmpty() ? Tone::Good : Tone::Caution,
                                   fill(error.isEmpty() ? Text::tr("Item %1 was retried.%2")
                                                        : Text::tr("Item %1 still needs attention. %2"),
                                        id, error));
        });
}

void TraceView::refresh() {
    m_query.run(
        [link = m_link, view = m_session->view()](Store& store, const Progress&) {
            return traceOf(store, link, view.moment, view.effectiveThrough);
        },
        [this, link = m_link](const Trace& trace) { adopt(trace, link); });
}

void TraceView::adopt(const Trace& trace, const Link& link) {
    m_trace = trace;
    m_title->setText(trace.title.isEmpty() ? Text::tr("Trace") : printable(trace.title));
    m_badge->setBadge(trace.badge);
    QStringList paragraphs{displayText(shortened(trace.summary, 600), m_session->zone()), trace.advice};
    if (trace.title.isEmpty())
        paragraphs = {Text::tr("Select a balance, an entry, a delivery or a message to follow it from the "
                               "request that caused it.")};
    m_summary->setText(paragraphs.join("\n\n").trimmed());
    showFacts();
    m_steps->showSteps(trace.steps, link);
    for (int place = 0; const auto& [action, applies] : m_actions) {
        const bool isShown = applies();
        if (isShown && m_buttons->indexOf(action) != place) {
            m_buttons->removeWidget(action);
            m_buttons->addWidget(action, place / 2, place % 2);
        } else if (!isShown) {
            m_buttons->removeWidget(action);
        }
        action->setVisible(isShown);
        place += isShown ? 1 : 0;
    }
}

// The labels are kept and refilled, since this runs for every frame of a drag.
void TraceView::showFacts() {
    for (int line = 0; line < std::max(m_facts->count() / 2, int(m_trace.facts.size())); ++line) {
        if (line == m_facts->count() / 2) {
            Label* value = (new Label)->elided();
            value->setAlignment(Qt::AlignRight);
            m_facts->addWidget(muted()->elided(), line, 0);
            m_facts->addWidget(value, line, 1);
        }
        const bool isUsed = line < std::ssize(m_trace.facts);
        const auto [name, cell] = isUsed ? m_trace.facts[size_t(line)] : std::pair<QString, Cell>();
        const auto* money = std::get_if<Money>(&cell);
        const std::array texts{printable(name),
                               money != nullptr ? money->withCode() : displayText(cell, m_session->zone())};
        for (const int side : {0, 1}) {
            auto* label = qobject_cast<QLabel*>(m_facts->itemAtPosition(line, side)->widget());
            label->setText(texts.at(size_t(side)));
            label->setVisible(isUsed && !texts[1].isEmpty());
            // A name may be cut short, but never an amount.
            label->setMinimumWidth(side == 1 && money != nullptr
                                       ? label->sizeHint().width()
                                       : std::min(label->sizeHint().width(), theme::px(90)));
        }
    }
}

} // namespace hl::gui
