#include "reports/trace.h"

#include "reports/attention_report.h"
#include "reports/balances.h"
#include "reports/delivery_report.h"
#include "reports/journal_report.h"
#include "reports/outbox_report.h"
#include "store/entries.h"

#include <set>

namespace hl {

namespace {

constexpr qint64 mostSteps = 12;

Badge notYetKnown() {
    return {Text::tr("not yet known"), Tone::Waiting};
}

class Tracer {
public:
    Tracer(Store& store, Moment moment)
        : m_store(&store), m_moment(std::move(moment)), m_last(lastRecord(store)) {}

    Trace ofEntry(EntryId id) {
        const std::optional<Entry> entry = readEntry(*m_store, id, m_last.tally.entries);
        if (!entry)
            return {};
        Entry then = *entry;
        then.voidedBy = then.voidedBy > m_moment.tally.entries ? 0 : then.voidedBy;
        m_trace.title = fill(Text::tr("Entry %1"), id);
        m_trace.badge = id > m_moment.tally.entries ? notYetKnown() : entryBadge(then);
        m_trace.summary = entry->description;
        for (const auto& [account, amount] : entry->postings)
            m_trace.facts.emplace_back(account, amount);
        m_trace.facts.emplace_back(Text::tr("Effective"), entry->effectiveAt);
        m_trace.facts.emplace_back(Text::tr("Recorded"), entry->recordedAt);
        m_trace.entry = entry;
        m_trace.delivery = entry->delivery;
        addEntry(id);
        addMessage(id);
        return finish();
    }

    Trace ofDelivery(DeliveryId id) {
        const Delivery delivery = readDelivery(*m_store, id);
        m_trace.title = fill(Text::tr("Delivery %1"), id);
        m_trace.badge = id > m_moment.tally.requests ? notYetKnown() : outcomeBadge(delivery.outcome);
        m_trace.summary = deliveryResult(delivery);
        if (!delivery.isKept)
            return finish();
        m_trace.delivery = id;
        m_trace.facts = {{Text::tr("Source"), delivery.source},
                         {Text::tr("Type"), delivery.type},
                         {Text::tr("Key"), asText(delivery.key)},
                         {Text::tr("Received"), delivery.receivedAt},
                         {Text::tr("Reply"), qint64(delivery.reply.status)}};
        addEvent(delivery.repeats != 0 ? delivery.repeats : id);
        addDelivery(delivery);
        for (const EntryId entry : delivery.entries)
            addMessage(entry);
        return finish();
    }

    Trace ofMessage(EntryId entry) {
        const auto messages = readMessages(*m_store, std::array{entry}, m_moment.position);
        if (messages.empty())
            return {};
        m_trace.title = Text::tr("Message");
        m_trace.badge = entry > m_moment.tally.entries ? notYetKnown() : messageBadge(messages.front());
        m_trace.summary =
            Text::tr("Published at least once under one id, so the subscriber can ignore repeats.");
        m_trace.facts = {{Text::tr("For entry"), entry},
                         {Text::tr("Id"), messages.front().id},
                         {Text::tr("Attempts"), messages.front().attempts()}};
        addEntry(entry);
        addMessage(entry, 3 * mostSteps);
        return finish();
    }

    Trace ofConcern(ConcernId id) {
        const auto found = readConcerns(*m_store, std::array{id}, m_last.position);
        if (found.empty())
            return {};
        const Concern& concern = found.front();
        Trace trace;
        if (concern.kind == ConcernKind::Late)
            trace = ofEntry(concern.entry);
        else
            trace = concern.entry != 0 ? ofMessage(concern.entry) : ofDelivery(concern.delivery);
        trace.badge = concernBadge(concern.kind);
        trace.summary = concern.detail;
        if (concern.decision)
            return trace;
        trace.advice = concernAdvice(concern.kind);
        trace.concern = concern;
        if (concern.delivery != 0)
            trace.suggestion = suggestionFor(*m_store, concern.delivery);
        return trace;
    }

    Trace ofAccount(const Account& account, Instant effectiveThrough) {
        const std::vector<bool> within = accountsWithin(*m_store, account.name, account.currency);
        const auto balanceAt = [&](EntryId last) {
            return Money{netOf(totalsAt(*m_store, last, effectiveThrough), within), account.currency};
        };
        const EntryId then = m_moment.tally.entries;
        m_trace.title = account.name.isEmpty() ? account.currency.code() : account.name;
        m_trace.summary =
            Text::tr("The entries nearest to this moment. Open one to see the request that caused it.");
        m_trace.facts = {
            {then < m_last.tally.entries ? Text::tr("Then") : Text::tr("Balance"), balanceAt(then)}};
        if (then < m_last.tally.entries)
            m_trace.facts.emplace_back(Text::tr("Now"), balanceAt(m_last.tally.entries));

        // Looks ever further either side, until it has enough entries or has seen them all.
        std::map<EntryId, qint64> amounts;
        for (EntryId reach = 256;; reach *= 16) {
            const EntryId after = std::max<EntryId>(0, then - reach);
            const EntryId last = std::min(m_last.tally.entries, then + reach);
            amounts.clear();
            forEachLine(*m_store, after, last, effectiveThrough, [&](const Line& line) {
                if (within.at(size_t(line.account)))
                    amounts[line.entry] += line.amount;
            });
            if (std::ssize(amounts) >= mostSteps || last - after == m_last.tally.entries)
                break;
        }
        auto next = amounts.upper_bound(then);
        const auto later = std::min(std::distance(next, amounts.end()), std::ptrdiff_t(mostSteps / 3));
        std::advance(
            next, -std::min(std::distance(amounts.begin(), next), std::ptrdiff_t(mostSteps * 2 / 3) - later));
        for (; next != amounts.end() && std::ssize(m_trace.steps) < mostSteps * 2 / 3; ++next)
            if (const auto entry = readEntry(*m_store, next->first, m_last.tally.entries))
                addEntryStep(*entry, Money{next->second, account.currency});
        return finish();
    }

private:
    void add(TraceStep step, bool isLater) {
        step.isLater = isLater;
        m_trace.steps.push_back(std::move(step));
    }

    Trace finish() {
        std::ranges::stable_sort(m_trace.steps, {},
                                 [](const TraceStep& step) { return std::pair(step.isLater, step.at); });
        return m_trace;
    }

    bool isNew(Link::Kind kind, qint64 id) { return id != 0 && m_seen.emplace(kind, id).second; }

    void addEntryStep(const Entry& entry, Money amount) {
        QString title = fill(Text::tr("Entry %1: %2"), entry.id, amount.withCode());
        if (entry.voids != 0)
            title = fill(Text::tr("Entry %1 voids %2: %3"), entry.id, entry.voids, amount.withCode());
        else if (entry.replaces != 0)
            title = fill(Text::tr("Entry %1 replaces %2: %3"), entry.id, entry.replaces, amount.withCode());
        const QString why = entry.reason.isEmpty() ? entry.description : entry.reason;
        add({entry.recordedAt,
             entry.voids != 0 ? Tone::Undone : Tone::Good,
             title,
             entry.person.isEmpty() ? why : fill("%1: %2", entry.person, why),
             {Link::Kind::Entry, entry.id}},
            entry.id > m_moment.tally.entries);
    }

    void addEntry(EntryId id) {
        const auto entry =
            isNew(Link::Kind::Entry, id) ? readEntry(*m_store, id, m_last.tally.entries) : std::nullopt;
        if (!entry)
            return;
        addEvent(entry->delivery);
        addEntry(entry->voids);
        addEntry(entry->replaces);
        addEntryStep(*entry, entry->voids != 0 ? -entry->amount() : entry->amount());
        addEntry(entry->voidedBy);
        // A replacement directly follows its void.
        if (const auto next = readEntry(*m_store, id + 1, m_last.tally.entries);
            next && entry->voids != 0 && next->replaces == entry->voids)
            addEntry(next->id);
    }

    void addDelivery(const Delivery& delivery) {
        if (!isNew(Link::Kind::Delivery, delivery.id))
            return;
        const std::array titles{Text::tr("Delivery %1 arrived"),   Text::tr("Delivery %1 arrived"),
                                Text::tr("Delivery %1 was held"),  Text::tr("Duplicate stopped: delivery %1"),
                                Text::tr("Mismatch: delivery %1"), Text::tr("Delivery %1 was rejected")};
        QString detail = delivery.repeats != 0 ? Text::tr("Same key; nothing booked")
                                               : fill(Text::tr("%1 from %2"), delivery.type, delivery.source);
        if (delivery.outcome == Outcome::Rejected)
            detail = delivery.cause;
        if (delivery.origin != Origin::Live)
            detail = fill("%1 · %2", detail, originWord(delivery.origin));
        const bool isFirst = delivery.outcome == Outcome::Posted || delivery.outcome == Outcome::Noted;
        add({delivery.receivedAt,
             isFirst ? Tone::Quiet : outcomeBadge(delivery.outcome).tone,
             fill(titles.at(size_t(delivery.outcome)), delivery.id),
             detail,
             {Link::Kind::Delivery, delivery.id}},
            delivery.id > m_moment.tally.requests);
        addDecisions(delivery.id, 0);
    }

    // A first delivery, its entries and its later copies.
    void addEvent(DeliveryId first) {
        if (first == 0 || m_seen.contains({Link::Kind::Delivery, first}))
            return;
        const Delivery delivery = readDelivery(*m_store, first);
        addDelivery(delivery);
        for (const EntryId entry : delivery.entries)
            addEntry(entry);
        const auto copies =
            readDeliveries(*m_store, repeatsOf(*m_store, first, m_last.tally.requests, mostSteps));
        for (const Delivery& copy : copies)
            addDelivery(copy);
        if (std::ssize(copies) < mostSteps)
            return;
        const qint64 stopped = countRepeats(*m_store, first, m_moment.tally.requests, Outcome::Duplicate);
        if (stopped > mostSteps)
            add({copies.back().receivedAt,
                 Tone::Repeat,
                 fill(Text::tr("%1 duplicates stopped in all"), grouped(stopped)),
                 Text::tr("Search Deliveries for the key to list them"),
                 {}},
                false);
    }

    void addDecisions(DeliveryId delivery, EntryId entry) {
        for (const Concern& concern : concernsAbout(*m_store, delivery, entry, m_last)) {
            if (!concern.decision) {
                add({concern.raisedAt,
                     Tone::Caution,
                     Text::tr("Needs attention"),
                     concern.detail,
                     {Link::Kind::Concern, concern.id}},
                    concern.id > m_moment.tally.concerns);
                continue;
            }
            const Decision& decision = *concern.decision;
            add({decision.at, Tone::Quiet, Text::tr("Decision"), describeDecision(decision), {}},
                decision.position > m_moment.position);
            for (const EntryId booked : entriesAt(*m_store, decision.position))
                addEntry(booked);
        }
    }

    void addMessage(EntryId entry, qint64 most = 3) {
        const auto messages = readMessages(*m_store, std::array{entry}, m_last.position);
        if (messages.empty())
            return;
        const Link link{Link::Kind::Message, entry};
        add({messages.front().writtenAt, Tone::Waiting, Text::tr("Message written"),
             fill(Text::tr("In the same transaction as entry %1"), entry), link},
            entry > m_moment.tally.entries);
        const std::vector<Attempt> attempts = readAttempts(*m_store, entry, m_last.position);
        std::vector<TraceStep> steps;
        for (size_t i = 0; i < attempts.size(); ++i) {
            const Attempt& attempt = attempts[i];
            const bool hasReply = i + 1 < attempts.size() && attempts[i + 1].step != Step::Started &&
                                  attempts[i + 1].step != Step::Resent;
            if (attempt.step == Step::Started && hasReply)
                continue;
            const std::array titles{Text::tr("Attempt %1 to %2"), Text::tr("Attempt %1 reached %2"),
                                    Text::tr("Attempt %1 to %2 failed"),
                                    Text::tr("Attempt %1 to %2 failed: dead"),
                                    Text::tr("Resent after attempt %1%2")};
            constexpr std::array tones{Tone::Waiting, Tone::Good, Tone::Caution, Tone::Bad, Tone::Quiet};
            steps.push_back({attempt.at, tones.at(size_t(attempt.step)),
                             fill(titles.at(size_t(attempt.step)), attempt.number, attempt.destination),
                             attemptReply(attempt), link, attempt.at > m_moment.recordedAt});
        }
        m_trace.steps.insert(m_trace.steps.end(),
                             steps.end() - std::min(std::ssize(steps), std::ptrdiff_t(most)), steps.end());
        addDecisions(0, entry);
    }

    Store* m_store;
    Moment m_moment;
    Record m_last;
    Trace m_trace;
    std::set<std::pair<Link::Kind, qint64>> m_seen;
};

} // namespace

Trace traceOf(Store& store, const Link& link, const Moment& moment, Instant effectiveThrough) {
    Tracer tracer(store, moment);
    switch (link.kind) {
    case Link::Kind::Account:
        return tracer.ofAccount(link.account, effectiveThrough);
    case Link::Kind::Entry:
        return tracer.ofEntry(link.id);
    case Link::Kind::Delivery:
        return tracer.ofDelivery(link.id);
    case Link::Kind::Message:
        return tracer.ofMessage(link.id);
    case Link::Kind::Concern:
        return tracer.ofConcern(link.id);
    case Link::Kind::None:
        break;
    }
    return {};
}

} // namespace hl
