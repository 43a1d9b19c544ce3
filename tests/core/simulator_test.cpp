#include "sim/checker.h"
#include "sim/lesson.h"
#include "sim/retry_schedule.h"
#include "sim/simulation.h"
#include "sim/sweep.h"
#include "store/saving.h"
#include "support/programs.h"
#include "support/suite.h"
#include "support/test_ledger.h"

namespace hl::test {

using namespace sim;

class SimulatorTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    static QString kindsIn(const Sweep& sweep) {
        QStringList kinds;
        for (const auto& [kind, count] : sweep.violations)
            kinds << nameOf(kind);
        return kinds.join(u' ');
    }
    QString fileWith(QByteArray json) {
        saveFile(m_folder.filePath("file.json"), json.replace('\'', '"'));
        return m_folder.filePath("file.json");
    }

private slots:
    void eachHandlerMakesItsOneMistake_data() {
        QTest::addColumn<QStringList>("scenarios");
        QTest::addColumn<QString>("violation");
        QTest::newRow("naive") << QStringList{"lost-reply", "double-click"} << "double-posting";
        QTest::newRow("check-then-act")
            << QStringList{"two-workers", "slow-handler", "crash-before-key"} << "double-posting";
        QTest::newRow("hash-key") << QStringList{"fresh-timestamp"} << "double-posting";
        QTest::newRow("error-on-duplicate") << QStringList{"retry-storm"} << "endless-retry";
        QTest::newRow("send-before-commit") << QStringList{"rollback-after-send"} << "ghost-message";
        QTest::newRow("send-after-commit") << QStringList{"crash-before-publish"} << "lost-message";
        QTest::newRow("edit-in-place") << QStringList{"void-at-1402"} << "history-changed";
    }
    void eachHandlerMakesItsOneMistake() {
        QFETCH(const QStringList, scenarios);
        QFETCH(const QString, violation);
        const auto handler = named<HandlerKind>(QTest::currentDataTag());
        for (const QString& name : scenarios)
            for (const QString& sender : RetrySchedule::names()) {
                Scenario scenario = Scenario::load(name);
                scenario.sender = sender;
                const Sweep result = sweep(scenario, handler, 4);
                QCOMPARE(fill("%1 %2 %3", sender, kindsIn(result), result.failedRuns),
                         fill("%1 %2 4", sender, violation));
            }
        QCOMPARE(kindsIn(sweep(Scenario::load("chaos"), handler, 100)), violation);
    }

    void safeHoldsEverywhere() {
        for (const QString& name : builtInScenarios())
            QCOMPARE(name + kindsIn(sweep(Scenario::load(name), HandlerKind::Safe, name == "chaos" ? 300 : 5)),
                     name);
    }

    void checkingFirstSurvivesALostReply() {
        QCOMPARE(sweep(Scenario::load("lost-reply"), HandlerKind::CheckThenAct, 20).failedRuns, 0);
    }

    void aCrashAfterPublishingSendsTwiceAndTakesEffectOnce() {
        Scenario scenario = Scenario::load("crash-after-publish");
        const Evidence evidence = simulate(scenario, HandlerKind::Safe).evidence;
        QCOMPARE(evidence.messagesReceived, 2);
        QCOMPARE(evidence.effects.size(), 1U);
        scenario.subscriberDeduplicates = false;
        QVERIFY(simulate(scenario, HandlerKind::Safe).has(ViolationKind::DoubleMessage));
    }

    void oneSeedGivesOneTrace() {
        const QStringList words{"simulate", "chaos", "--runs", "20", "--seed", "7", "--json"};
        Scenario chaos = Scenario::load("chaos");
        chaos.seed = 7;
        const QString digest = asText(sweep(chaos, HandlerKind::Safe, 20).digest.toHex());
        QCOMPARE(cli(words).json()["digest"].toString(), digest);
        QCOMPARE(digest.left(16),
                 "1a3eac73f850ea9c"); // The same on every machine. It changes when the simulator does.

        const sim::Run run = simulate(chaos, HandlerKind::Safe, {.isDetailed = true});
        QCOMPARE(simulate(Scenario::load(fileWith(run.scenario.toJson())), HandlerKind::Safe).digest(),
                 run.digest());
        ++chaos.seed;
        QVERIFY(simulate(chaos, HandlerKind::Safe).digest() != run.digest());
    }

    void aForkChangesNothingBeforeItAndNeverBreaksSafe() {
        Scenario chaos = Scenario::load("chaos");
        chaos.randomEvents = 2;
        const sim::Run run = simulate(chaos, HandlerKind::Safe);
        int forks = 0;
        for (const Beat& beat : run.beats)
            for (const Fault& fault : beat.forks) {
                Scenario forked = chaos;
                forked.faults.push_back(fault);
                const sim::Run other = simulate(forked, HandlerKind::Safe);
                QVERIFY2(other.violations.empty(), qPrintable(other.verdict()));
                QVERIFY(std::ranges::count(other.scenario.faults, fault.kind, &Fault::kind) > 0);
                // A request is drawn when it arrives, which can be well after it left.
                for (size_t i = 0;
                     beat.from != SenderLane && run.beats[i].at < beat.at - std::chrono::milliseconds(50) &&
                     beat.stage != Stage::Begin && beat.stage != Stage::Mark;
                     ++i)
                    QCOMPARE(other.beats.at(i).text, run.beats[i].text);
                ++forks;
            }
        QVERIFY(forks > 20);
    }

    void aFailingSeedShrinksToOneEventAndOneFault() {
        const QString saved = m_folder.filePath("small.json");
        const auto shrunk = cli(
            {"simulate", "chaos", "--handler", "check-then-act", "--runs", "30", "--shrink", "--save", saved});
        QCOMPARE(shrunk.status, 1);
        const Scenario small = Scenario::load(saved);
        QCOMPARE(small.events.size(), 1U);
        QCOMPARE(small.faults.size(), 1U);
        VERIFY_HAS(cli({"simulate", saved, "--handler", "check-then-act"}).out, "double-posting: evt_");
        QCOMPARE(cli({"simulate", saved, "--keep-ledger", m_folder.filePath("run.ledger")}).status, 0);
        QCOMPARE(cli({"verify", m_folder.filePath("run.ledger"), "--json"}).json()["entries"].toInt(), 1);
    }

    void theCheckerCatchesEachPlantedViolation() {
        const Evidence clean = simulate(Scenario::load("void-at-1402"), HandlerKind::Safe).evidence;
        QVERIFY(judge(clean).empty());
        const std::vector<std::pair<QString, std::function<void(Evidence&)>>> plants{
            {"double-posting 40.00", [](Evidence& e) { e.books.bookings.push_back(e.books.bookings[0]); }},
            {"lost-posting 500.00", [](Evidence& e) { e.books.bookings.pop_back(); }},
            {"ghost-message 0.07", [](Evidence& e) { e.effects.push_back({"msg_other", 1, 7}); }},
            {"lost-message 500.00", [](Evidence& e) { e.effects.pop_back(); }},
            {"double-message 40.00", [](Evidence& e) { e.effects.push_back(e.effects[0]); }},
            {"endless-retry 40.00", [](Evidence& e) { e.sent[0] = {e.sent[0].event, 10, 9, false}; }},
            {"history-changed 0.01", [](Evidence& e) { ++e.audits.at(0).answerNow; }}};
        for (const auto& [expected, plant] : plants) {
            Evidence evidence = clean;
            plant(evidence);
            const std::vector<Violation> found = judge(evidence);
            QCOMPARE(found.size(), 1U);
            QCOMPARE(fill("%1 %2", nameOf(found[0].kind), found[0].amount.plain()), expected);
        }
    }

    void everyLessonsRunGivesOneOfItsChoices() {
        QStringList answers;
        for (const QString& path : builtInLessons()) {
            const Lesson lesson = Lesson::load(path);
            const sim::Run run = simulate(lesson.scenario, lesson.handler);
            QVERIFY2(lesson.rightChoice(run), qPrintable(path));
            answers << lesson.measured(run);
        }
        QCOMPARE(answers.join(u' '), "1 100.00 100.00 120.00 10 0 40.00 540.00");
    }

    void aBadFileIsNamedByItsField() {
        const std::vector<std::pair<QByteArray, QString>> scenarios{
            {"{", "file.json: It is not JSON"},
            {"{}", "events: Give at least one"},
            {"{'wrokers':2}", "\"wrokers\" is not a field"},
            {"{'workers':9,'random_events':1}", "workers: This must be a whole number from 1 to 4"},
            {"{'events':[{'amount':'1'},{'amount':'0.001'}]}", "events[1].amount: The amount"},
            {"{'events':[{'voids':3}]}", "events[0].voids"},
            {"{'events':[{'amount':1}],'faults':[{'kind':'gremlin'}]}", "faults[0].kind"},
            {"{'events':[{'amount':1}],'faults':[{'kind':'crash'}]}", "faults[0].before: This is missing"},
            {"{'random_events':1,'rates':{'crash':101}}", "rates.crash"}};
        for (const auto& each : scenarios)
            VERIFY_HAS(thrown<BadInput>([&] { Scenario::load(fileWith(each.first)); }), each.second);
        QCOMPARE(cli({"simulate", fileWith("{}")}).status, 2);
        VERIFY_HAS(thrown<BadInput>([&] {
                       Lesson::load(
                           fileWith("{'title':'T','story':'S','scenario':'chaos','handler':'clever'}"));
                   }),
                   "handler:");
        VERIFY_HAS(thrown<BadInput>(
                       [&] { Lesson::load(fileWith("{'title':'T','story':'S','scenario':{'events':[{}]}}")); }),
                   "scenario.events[0].amount");
    }
};

const Registered<SimulatorTest> simulatorTest(__FILE__);

} // namespace hl::test

#include "simulator_test.moc"
