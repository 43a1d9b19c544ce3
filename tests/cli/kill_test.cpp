#include "http/client.h"
#include "sim/chance.h"
#include "store/entries.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QJsonDocument>
#include <QTimer>

namespace hl::test {

using namespace std::chrono_literals;

// Two servers write and publish from one file, under senders that retry, and are killed at random.
class KillTest : public QObject {
    Q_OBJECT

    static constexpr int senders = 12;
    Chance m_chance{9};
    std::array<QUrl, 2> m_urls;
    http::Client m_client{15s};
    std::vector<QByteArray> m_replies; // By key. Empty until it is acknowledged.
    QStringList m_surprises;
    int m_sending = 0;
    bool m_isWindingDown = false;

    void sendAnother() {
        if (m_isWindingDown) {
            --m_sending;
            return;
        }
        if (m_replies.empty() || m_chance.percent(70))
            m_replies.emplace_back();
        sendUntilAcknowledged(
            m_chance.between(std::max<qint64>(0, std::ssize(m_replies) - (m_replies.back().isEmpty() ? 1 : 30)),
                             std::ssize(m_replies) - 1));
    }

    void sendUntilAcknowledged(qint64 key) {
        m_client.send(m_chance.pick(m_urls), {.body = genericEvent(asText(key), "1.00")},
                      [this, key](const http::Response& response) {
                          if (response.status == 0 || response.status == 503) {
                              QTimer::singleShot(5ms, this, [this, key] { sendUntilAcknowledged(key); });
                              return;
                          }
                          QByteArray& first = m_replies.at(size_t(key));
                          if (response.status != 200 || (!first.isEmpty() && first != response.body))
                              m_surprises << fill("%1: %2 after %3", key, response.body, first);
                          first = response.body;
                          QTimer::singleShot(10ms, this, &KillTest::sendAnother);
                      });
    }

private slots:
    void nothingAcknowledgedIsLostOrDoubled() {
        TestLedger books(systemNow());
        books.ledger.reset(); // With no other connection, a kill also leaves a log to recover.
        Subscriber subscriber;
        std::array<std::unique_ptr<Serve>, 2> servers;
        const auto start = [&](size_t which) {
            servers.at(which) = std::make_unique<Serve>(
                books.path(), QStringList{"--publish-to", subscriber.url(), "--publish-timeout", "1"});
            m_urls.at(which) = servers.at(which)->url();
        };
        start(0);
        start(1);
        for (; m_sending < senders; ++m_sending)
            sendAnother();
        const qint64 kills = soakOr(40, 1000);
        for (qint64 killed = 0; killed < kills;) {
            QTest::qWait(int(m_chance.between(0, 60)));
            const std::vector<size_t> victims =
                m_chance.pick(std::array<std::vector<size_t>, 3>{{{0}, {1}, {0, 1}}});
            for (const size_t which : victims) {
                QCOMPARE(servers.at(which)->process.state(), QProcess::Running);
                servers.at(which)->process.kill();
                servers.at(which)->process.waitForFinished();
                ++killed;
            }
            std::ranges::for_each(victims, start);
        }
        m_isWindingDown = true;
        QTRY_COMPARE_WITH_TIMEOUT(m_sending, 0, 60'000);
        books.ledger = std::make_unique<Ledger>(books.path());
        const qint64 events = std::ssize(m_replies);
        QTRY_COMPARE_WITH_TIMEOUT(books.moment().tally.pending(), 0, 120'000);

        QCOMPARE(m_surprises, QStringList());
        QCOMPARE(books.moment().tally.entries, events);
        for (qint64 key = 0; key < events; ++key) {
            const EntryId entry = QJsonDocument::fromJson(m_replies[size_t(key)])["entries"][0].toInteger();
            QCOMPARE(books.entry(entry).movement.id, QByteArray::number(key));
        }
        // A subscriber that acts once for each id has acted once for each entry.
        QHash<QByteArray, QByteArray> bodyById;
        QSet<QByteArray> bodies;
        for (const Request& message : subscriber.received) {
            QCOMPARE(bodyById.value(message.headers.value("webhook-id"), message.body), message.body);
            bodyById[message.headers.value("webhook-id")] = message.body;
            bodies << message.body;
        }
        QCOMPARE(bodyById.size(), events);
        QCOMPARE(bodies.size(), events);
        QCOMPARE(books.problems(), "");
        qInfo("%lld kills, %lld events, %lld duplicates stopped, %zu messages received", kills, events,
              books.moment().tally.duplicates, subscriber.received.size());
    }
};

const Registered<KillTest> killTest(__FILE__);

} // namespace hl::test

#include "kill_test.moc"
