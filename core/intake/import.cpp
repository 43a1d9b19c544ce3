#include "intake/import.h"

#include "ledger/handler.h"
#include "ledger/ledger.h"
#include "ledger/setup.h"
#include "store/settings.h"

#include <QThread>

#include <future>

namespace hl {

namespace {

void requireOnlyHistory(Instant lastRecorded, const std::optional<Span>& history) {
    if (lastRecorded > (history ? history->second : Instant()))
        throw Refusal(Text::tr("This ledger has records of its own, and nothing can be put before those. "
                               "Import into a new ledger, or use --as-now."));
}

class Importer {
public:
    Importer(const QString& ledgerPath, const ImportPlan& plan,
             std::function<void(const QString&)> reportRejected)
        : m_plan(plan), m_report(std::move(reportRejected)),
          m_ledger(ledgerPath, {.now = [this] { return m_clock.value_or(systemNow()); }}),
          m_reader(ledgerPath, Access::Read), m_source(sourceNamed(m_ledger.store(), plan.source)),
          m_lastBefore(lastRecord(m_ledger.store()).tally.requests), m_spool(m_ledger.store().path()) {}

    ImportResult run(const Progress& progress) {
        m_ledger.store().expectManyWrites();
        if (isAsReceived() && !reconstructedSpan(m_ledger.store()))
            requireOnlyHistory(lastRecord(m_ledger.store()).recordedAt, {});
        forEachLogRecord(
            m_plan.input, m_plan.format,
            [this](const LogRecord& record) {
                spool(record);
                return true;
            },
            partOf(progress, 0, 300));

        // Short batches, read outside the transaction, leave a live receiver room to write.
        constexpr qsizetype batchBytes = 8 << 20;
        constexpr size_t batchSize = 16'000;
        qint64 done = 0;
        qsizetype bytes = 0;
        m_spool.forEachInOrder([&](Spool::Item item) {
            bytes += item.request.body.size();
            prepare(std::move(item));
            if (++done % batchSize == 0 || bytes > batchBytes) {
                progress(300 + (done * 700 / m_spool.size()), 1000);
                bookInBackground();
                bytes = 0;
            }
        });
        bookInBackground();
        awaitBooking();
        return m_result;
    }

private:
    [[nodiscard]] bool isAsReceived() const { return m_plan.mode == ImportMode::AsReceived; }

    void reject(qint64 line, const QString& cause) {
        ++m_result.counts.back();
        m_report(fill(Text::tr("Line %1: %2"), line, cause));
    }

    void spool(const LogRecord& record) {
        if (!record.error.isEmpty() || record.request.body.size() > Request::maxBodySize) {
            reject(record.line,
                   record.error.isEmpty() ? Text::tr("The body is larger than 4 MiB.") : record.error);
            return;
        }
        if (record.receivedAt && m_plan.mode == ImportMode::Unsaid)
            throw BadInput(
                Text::tr("This is a log of deliveries. Choose --as-received to rebuild what was known when, "
                         "or --as-now to record it all now."));
        if (!record.receivedAt && isAsReceived())
            throw BadInput(fill(Text::tr("Line %1 does not say when it was received, so --as-received cannot "
                                         "place it. If the time has "
                                         "another name, give --column received_at=NAME."),
                                record.line));
        if (isAsReceived() && record.receivedAt > m_started) {
            reject(record.line, fill(Text::tr("%1 is in the future."), record.timeAsLogged));
            return;
        }
        Spool::Item item = record;
        item.request.target = "/hooks/" + m_source.name.toLatin1();
        m_spool.add(item,
                    record.receivedAt.value_or(record.isInListReply ? eventTimeOf(item.request) : Instant()));
    }

    // A list reply comes newest first. Any order gives the same balances, but oldest first gives the fewest
    // entries.
    [[nodiscard]] Instant eventTimeOf(const Request& request) const {
        try {
            return Arrival::of(m_source, request, m_started).reading.occurredAt.value_or(Instant());
        } catch (const Rejection&) {
            return {};
        }
    }

    void prepare(Spool::Item item) {
        try {
            Arrival arrival =
                Arrival::of(m_source, std::move(item.request), item.receivedAt.value_or(m_started));
            arrival.origin = Origin::Imported;
            if (m_lastBefore > 0 && wasImported(m_reader, m_source.name, arrival.reading.key,
                                                arrival.request.body, item.receivedAt, m_lastBefore)) {
                ++m_result.skipped;
                ++m_result.counts.at(size_t(Outcome::Duplicate));
            } else {
                arrival.prepare(m_reader);
                m_batch.push_back(std::move(arrival));
            }
        } catch (const Rejection& rejection) {
            reject(item.line, rejection.message());
        }
    }

    // The span that is known to be history, once this batch is in.
    Span extendHistory(Transaction& transaction, const std::vector<Arrival>& batch) const {
        const std::optional<Span> known = reconstructedSpan(transaction.store());
        const Zone& zone = transaction.store().zone();
        requireOnlyHistory(transaction.head().recordedAt, known);
        if (known && batch.front().receivedAt < known->second)
            throw Refusal(fill(Text::tr("A new record was received at %1, before the last one imported, at %2. "
                                        "Import both logs as one file "
                                        "into a new ledger."),
                               zone.formatWithZone(batch.front().receivedAt),
                               zone.formatWithZone(known->second)));
        return {known ? known->first : batch.front().receivedAt, batch.back().receivedAt};
    }

    void awaitBooking() {
        if (m_booking.valid())
            std::ranges::transform(m_booking.get(), m_result.counts, m_result.counts.begin(), std::plus());
    }

    // One batch is booked while the next is read. Until it is done, only that thread uses the ledger.
    void bookInBackground() {
        awaitBooking();
        std::swap(m_batch, m_beingBooked);
        if (!m_beingBooked.empty())
            m_booking = std::async(std::launch::async, [this] {
                QThread::msleep(3); // Whoever waits to write tries each millisecond, and goes first.
                return book(m_beingBooked);
            });
        m_batch.clear();
    }

    ImportResult::Counts book(const std::vector<Arrival>& batch) {
        return m_ledger.write([&](Transaction& transaction) {
            ImportResult::Counts counts{};
            transaction.sendsMessages = m_plan.sendsMessages;
            if (isAsReceived()) {
                const Span span = extendHistory(transaction, batch);
                appendSetting(transaction, setting::history,
                              toRfc3339(span.first) + u' ' + toRfc3339(span.second));
                transaction.seal();
            }
            for (const Arrival& arrival : batch) {
                m_clock = isAsReceived() ? std::optional(arrival.receivedAt) : std::nullopt;
                ++counts.at(size_t(receive(transaction, arrival).outcome));
            }
            m_clock.reset();
            return counts;
        });
    }

    ImportPlan m_plan;
    std::function<void(const QString&)> m_report;
    Instant m_started = systemNow();
    std::optional<Instant> m_clock;
    Ledger m_ledger;
    Store m_reader;
    Source m_source;
    DeliveryId m_lastBefore;
    Spool m_spool;
    std::vector<Arrival> m_batch;
    std::vector<Arrival> m_beingBooked;
    ImportResult m_result;
    std::future<ImportResult::Counts> m_booking; // Last, so that it ends before what it uses.
};

} // namespace

Json ImportResult::json() const {
    std::vector<Json::Field> fields;
    for (size_t outcome = 0; outcome < counts.size(); ++outcome)
        fields.emplace_back(nameOf(Outcome(outcome)), counts.at(outcome));
    fields.emplace_back("skipped", skipped);
    return Json::object(fields);
}

QString ImportResult::summary() const {
    const auto count = [this](Outcome outcome) {
        return grouped(counts.at(size_t(outcome)) - (outcome == Outcome::Duplicate ? skipped : 0));
    };
    using enum Outcome;
    return fill(
        Text::tr("Posted %1, noted %2, held %3, duplicate %4, mismatch %5, rejected %6, already imported %7."),
        count(Posted), count(Noted), count(Held), count(Duplicate), count(Mismatch), count(Rejected),
        grouped(skipped));
}

ImportResult importFile(const QString& ledgerPath, const ImportPlan& plan,
                        const std::function<void(const QString&)>& reportRejected, const Progress& progress) {
    return Importer(ledgerPath, plan, reportRejected).run(progress);
}

} // namespace hl
