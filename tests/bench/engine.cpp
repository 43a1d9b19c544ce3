#include "bench.h"
#include "intake/service.h"
#include "reports/balances.h"
#include "sim/chance.h"
#include "store/settings.h"

#include <QElapsedTimer>
#include <QEventLoop>

namespace hl::bench {

using namespace std::chrono_literals;

namespace {
// The mean, in milliseconds, of asking about random times in the ledger's span.
double timeAsking(const Span& span, int rounds, bool withEffective,
                  const std::function<void(Instant known, Instant through)>& ask) {
    Chance chance(3);
    const auto anyTime = [&] { return span.first + chance.between(0us, span.second - span.first); };
    QElapsedTimer timer;
    timer.start();
    for (int round = 0; round < rounds; ++round) {
        const Instant known = anyTime();
        ask(known, withEffective ? anyTime() : endOfTime);
    }
    return double(timer.nsecsElapsed()) / 1e6 / rounds;
}
} // namespace

void timePastMoments(const QString& path, bool withPeer) {
    Store store(path, Access::Read);
    const Span span(ledgerBeginning(store), lastRecord(store).recordedAt);
    Database peer(path + ".peer", "mode=rwc", 0ms);
    if (withPeer && !peer.integer("SELECT 1 FROM sqlite_schema")) {
        peer.run("ATTACH ? AS ledger", {path});
        peer.run("CREATE TABLE line AS SELECT account, recorded_at, effective_at, amount FROM entry JOIN "
                 "posting ON entry = id");
        peer.run("CREATE INDEX covering ON line (account, recorded_at, effective_at, amount)");
    }
    peer.run("PRAGMA cache_size = -262144");
    for (const bool withEffective : {false, true}) {
        const QString name = withEffective ? "two times" : "known at";
        print(name, timeAsking(span, 1000, withEffective, [&](Instant known, Instant through) {
                  balancesAt(store, momentAt(store, known, systemNow()), through);
              }));
        if (withPeer)
            print(name + " peer", timeAsking(span, 10, withEffective, [&](Instant known, Instant through) {
                      peer.integers("SELECT sum(amount) FROM line WHERE recorded_at <= ? AND effective_at <= ? "
                                    "GROUP BY account",
                                    {known, through});
                  }));
    }
}

// The subscriber runs on this thread, and answers at once.
void timeOutboxDrain(const QString& path) {
    qint64 received = 0;
    http::Server subscriber([&](const http::Server::Call& call) {
        ++received;
        subscriber.respond(call.ticket, {.status = 200});
    });
    Service service(path, {});
    service.publish({subscriber.listen({.port = 0}).url(), "whsec_c2VjcmV0", {}});
    const qint64 waiting = [&] {
        Store store(path, Access::Read);
        return lastRecord(store).tally.pending();
    }();
    QElapsedTimer timer;
    timer.start();
    QEventLoop loop;
    while (timer.elapsed() < 5000 && received < waiting)
        loop.processEvents(QEventLoop::WaitForMoreEvents);
    print("drain", double(received) * 1000 / double(timer.elapsed()));
    // The attempts in flight still need their answers.
    const std::unique_ptr<QThread> stopping(QThread::create([&] { service.stopPublishing(); }));
    QObject::connect(stopping.get(), &QThread::finished, &loop, &QEventLoop::quit);
    stopping->start();
    loop.exec();
    stopping->wait();
}

} // namespace hl::bench
