#include "gui/lessons/lessons_page.h"
#include "gui/simulator/playground.h"
#include "gui/simulator/sequence_diagram.h"
#include "store/saving.h"
#include "support/driver.h"

#include <QImageReader>
#include <QMenu>
#include <QSvgRenderer>
#include <QTabBar>

namespace hl::test {

// What a trainer, or a developer who is learning, does with the simulator.
class TrainerTest : public QObject {
    Q_OBJECT

    static QString verdictAtEnd(Driver& user, const QString& side) {
        auto* position = user.find<QSlider>("position");
        position->setValue(position->maximum());
        return Driver::text(side + "Verdict");
    }

private slots:
    void cleanup() { gui::theme::setPresenting(false); }

    void twoHandlersSideBySideThenAFork() {
        Driver user;
        user.click("simulator");
        user.choose("beside", "safe");
        TRY_HAS(verdictAtEnd(user, "right"), "No violation");
        VERIFY_HAS(Driver::text("leftVerdict"), "wrong by 50.00 USD");
        QCOMPARE(Driver::text("leftBalance"), "Balance 100.00 · true 50.00");
        user.press(Qt::Key_Left);
        QCOMPARE(Driver::visible("leftVerdict"), nullptr);

        user.choose("beside", "alone");
        user.choose("handler", "check-then-act");
        TRY_HAS(verdictAtEnd(user, "left"), "No violation");
        auto* diagram = user.find<gui::SequenceDiagram>("leftDiagram");
        user.find<QSlider>("position")->setValue(5);
        QTest::mouseClick(diagram->viewport(), Qt::LeftButton, {}, diagram->rectOf(4).center());
        auto* menu = user.find<QMenu>("forks");
        QCOMPARE(menu->actions().at(1)->text(), "Crash Worker 1 just after this");
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().at(1)).center());
        TRY_HAS(verdictAtEnd(user, "left"), "double-posting");
    }

    void slidersSweepingShrinkingSavingAndExporting() {
        const QTemporaryDir folder;
        Driver user;
        user.click("simulator");
        user.choose("scenario", "lost-reply");
        user.choose("handler", "send-before-commit");
        TRY_HAS(verdictAtEnd(user, "left"), "No violation");
        user.click("faults");
        user.find<QSlider>("failed-commit")->setValue(100);
        user.find("faultSliders")->close();
        TRY_HAS(verdictAtEnd(user, "left"), "ghost-message");

        user.choose("scenario", "chaos");
        user.click("sweep");
        TRY_HAS(Driver::text("bannerText"), "of 200 runs failed");
        TRY_HAS(verdictAtEnd(user, "left"), "ghost-message");
        user.click("shrink");
        TRY_HAS(Driver::text("bannerText"), "to 1. Faults");
        auto* playground = user.find<gui::Playground>("playground");
        playground->saveScenario(folder.filePath("small.json"));
        QCOMPARE(sim::Scenario::load(folder.filePath("small.json")).faults.size(), 1U);
        playground->exportDiagram(folder.filePath("run.png"));
        playground->exportDiagram(folder.filePath("run.svg"));
        QVERIFY(QImageReader(folder.filePath("run.png")).size().height() > 500);
        QVERIFY(QSvgRenderer(folder.filePath("run.svg")).isValid());
    }

    void theGridIsFilledByRunsAndOpensThem() {
        Driver user;
        user.click("simulator");
        user.find<QTabBar>("simulatorTabs")->setCurrentIndex(1);
        TRY_HAS(user.rows("grid"), "holds|double-posting|double-posting|double-posting|endless-retry|ghost-"
                                   "message|lost-message|history-changed");
        user.clickCell("grid", "holds|holds|history-changed", 7);
        TRY_HAS(verdictAtEnd(user, "left"), "they say 40.00");
    }

    void aClassIsGivenWithTheArrowKeysAndEndsInTheInspector() {
        Driver user;
        user.click("lessons");
        user.press(Qt::Key_F5);
        QVERIFY(gui::theme::px(100) >= 130);
        user.choose("lesson", "believed at 14:02");
        user.find("lessonNext");
        user.press(Qt::Key_2);
        for (int presses = 0; presses < 200 && Driver::visible("answer") == nullptr; ++presses)
            user.press(Qt::Key_Right);
        VERIFY_HAS(Driver::text("answer"), "The run says: 540.00");
        user.click("inspect");
        TRY_HAS(user.rows("balances"), "shop|540.00|40.00|−500.00");
        const std::unique_ptr<QWidget> inspector(user.find("balances")->window());
        QVERIFY(inspector->minimumSizeHint().width() <= 1280 && inspector->minimumSizeHint().height() <= 690);
        inspector->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(inspector.get()));
        QTest::keyClick(inspector->windowHandle(), Qt::Key_Left);
        TRY_HAS(user.rows("balances"), "shop|40.00|40.00|");
    }

    void aTrainersOwnLesson() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("mine.json");
        Driver user;
        user.click("lessons");
        auto* page = user.find<gui::LessonsPage>("lessonsPage");
        saveFile(path, "{}");
        page->addLesson(path);
        VERIFY_HAS(Driver::text("bannerText"), "mine.json: title");
        saveFile(path,
                 QByteArray("{'title':'Mine','story':'S','scenario':'double-click','handler':'naive','question'"
                            ":'Q','measure':'entries',"
                            "'choices':[{'text':'One','value':1},{'text':'Two','value':2}],'explanation':'E'}")
                     .replace('\'', '"'));
        page->addLesson(path);
        user.click("choice2");
        user.click("lessonNext");
        user.click("lessonNext");
        VERIFY_HAS(Driver::text("answer"), "As you predicted: Two");
    }
};

const Registered<TrainerTest> trainerTest(__FILE__);

} // namespace hl::test

#include "trainer_test.moc"
