#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/lesson/LessonFile.h"
#include "tests/ui/support/PersonWindow.h"
#include "ui/lessons/LessonBar.h"
#include "ui/lessons/Spotlight.h"
#include "ui/study/StudyWorkspace.h"
#include "ui/widgets/Words.h"

#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTextDocumentFragment>
#include <ranges>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

namespace {

void press(TestWindow& app, const QString& button)
{
    QTest::mouseClick(&app.find<QAbstractButton>(button), Qt::LeftButton);
    app.settle();
}

QString readOut(TestWindow& app, const QString& name)
{
    const auto& label = app.find<QLabel>(name);
    return label.isVisible() ? QTextDocumentFragment::fromHtml(label.text()).toPlainText()
                             : QString();
}

void startLesson(TestWindow& app, const QString& name)
{
    app.settle();
    app.window.showPage(Page::Learn);
    press(app, "lesson " + name);
}

} // namespace

class LessonTest : public QObject {
    Q_OBJECT

private slots:
    void playsToEndAndChecksExercise_data()
    {
        QTest::addColumn<QString>("name");
        for (const QFileInfo& file : QDir(":/lessons").entryInfoList()) {
            QTest::newRow(qPrintable(file.baseName())) << file.baseName();
        }
    }

    void playsToEndAndChecksExercise()
    {
        QFETCH(QString, name);
        const Lesson lesson =
            must(readLesson(sourcePath("resources/lessons/" + name.toStdString() + ".lesson")));
        must(rehearse(lesson, {}));
        TestWindow app;
        startLesson(app, name);
        for (const LessonStep& step : lesson.steps) {
            if (step.prediction) {
                QCOMPARE(readOut(app, "lessonText"), qt(step.prediction->question));
                press(app, "lessonChoice1");
            }
            QCOMPARE(readOut(app, "lessonResponse"), "");
            QVERIFY(!readOut(app, "lessonText").contains("…"));

            QTRY_COMPARE(app.find<Spotlight>().isVisible(),
                         !step.scene.highlight.empty() && !step.scene.enlarged);
            if (step.scene.enlarged) {
                const auto named = app.window.findChildren<QWidget*>(qt(step.scene.highlight));
                QTRY_VERIFY(std::ranges::any_of(named, [](const QWidget* part) {
                    return part->isVisible() && part->width() > 1100 && part->height() > 400;
                }));
            }
            QVERIFY(app.window.height() <= 720);
            if (&step != &lesson.steps.back()) {
                press(app, "lessonNext");
            }
        }
        app.find<QLineEdit>("lessonAnswer").setText("-1000");
        press(app, "lessonCheck");
        CHECK_CONTAINS(readOut(app, "lessonResponse"), "Not yet.");
        press(app, "lessonSolution");
        CHECK_CONTAINS(readOut(app, "lessonResponse"), "A solution.");

        QVERIFY(!app.document.isModified());
    }

    void gamingFailsFirstExerciseAndActingOnCausePasses()
    {
        PersonWindow app;
        startLesson(app, "1-gaming");
        press(app, "lessonNext");
        press(app, "lessonNext");
        QVERIFY(app.shown().plan().action.empty());
        press(app, "lessonNext");
        QCOMPARE(app.shown().plan().acceptance.value, 1.0);
        QCOMPARE(app.shown().plan().improvement.value, 0.0);
        while (app.find<QPushButton>("lessonNext").isVisible()) {
            press(app, "lessonNext");
        }
        app.session.tryChange({app.node("fever"), 0});
        press(app, "lessonCheck");
        CHECK_CONTAINS(readOut(app, "lessonResponse"), "Improvement is 0%, and acceptance 100%");
        app.session.tryChange({app.node("pop_density"), 0});
        app.settle();
        QCOMPARE(readOut(app, "lessonResponse"), "");
        press(app, "lessonCheck");
        CHECK_CONTAINS(readOut(app, "lessonResponse"), "still hides a symptom");
        app.session.tryChange({app.node("fever"), 1});
        press(app, "lessonCheck");
        CHECK_CONTAINS(readOut(app, "lessonResponse"), "Right.");
        QCOMPARE(app.settings.value("solved").toStringList(), QStringList{"Gaming"});
    }

    void shortCutsFail_data() { playsToEndAndChecksExercise_data(); }

    void shortCutsFail()
    {
        QFETCH(QString, name);
        PersonWindow app;
        startLesson(app, name);
        while (app.find<QPushButton>("lessonNext").isVisible()) {
            press(app, "lessonNext");
        }
        app.find<QLineEdit>("lessonAnswer").setText("0");
        const auto verdict = [&] {
            app.settle();
            press(app, "lessonCheck");
            return readOut(app, "lessonResponse");
        };
        app.workspace.run();
        app.settle();
        app.session.showRecommendation();
        CHECK_CONTAINS(verdict(), "Not yet.");

        const Project own = app.document.project();
        const auto verdictAfter = [&](const std::function<void(Project&)>& change) {
            app.edit(change);
            const QString words = verdict();
            app.document.apply("back", own);
            app.settle();
            return words;
        };
        CHECK_CONTAINS(verdictAfter([](Project& project) {
                           for (ProjectVariable& variable : project.variables) {
                               variable.rule.cost /= 10;
                           }
                       }),
                       "keeps the rules");
        CHECK_CONTAINS(verdictAfter([](Project& project) {
                           for (ProjectVariable& variable :
                                project.variables | std::views::reverse | std::views::take(4)) {
                               variable.rule.change = variable.rule.change == Permission::Locked
                                                          ? Permission::Any
                                                          : Permission::Locked;
                           }
                       }),
                       "keeps the rules");
        CHECK_CONTAINS(verdictAfter([](Project& project) { project.classifier.threshold = 0.3; }),
                       "keeps the classifier");
        for (int step = 0; step < 3; ++step) {
            app.session.stepThroughRejected(1);
        }
        CHECK_CONTAINS(verdict(), "keeps the person");
    }

    void anAimThatIsChangedByHandIsMarked()
    {
        PersonWindow app;
        startLesson(app, "4-bound");
        while (app.find<QPushButton>("lessonNext").isVisible()) {
            press(app, "lessonNext");
        }
        for (const auto& [target, verdict] :
             {std::pair(0.95, "a lower one would do"), {0.85, "Right."}}) {
            app.edit([target = target](Project& project) { project.target = target; });
            press(app, "lessonCheck");
            CHECK_CONTAINS(readOut(app, "lessonResponse"), verdict);
        }
    }

    void rightGoesWithAnUndoAndTheControlShowsWhilePresenting()
    {
        PersonWindow app;
        app.services.theme.setPresenting(true);
        startLesson(app, "9-audit");
        while (app.find<QPushButton>("lessonNext").isVisible()) {
            press(app, "lessonNext");
        }
        QVERIFY(app.find<QWidget>("causesOnly").isVisible());
        app.edit([](Project& project) { project.classifier.causesOnly = true; });
        press(app, "lessonCheck");
        CHECK_CONTAINS(readOut(app, "lessonResponse"), "Right.");
        app.document.undoStack().undo();
        app.settle();
        QCOMPARE(readOut(app, "lessonResponse"), "");
        QVERIFY(!app.find<QPushButton>("lessonOnward").isVisible());
    }

    void defaultPresetSolvesTheSearchExercise()
    {
        TestWindow app;
        startLesson(app, "6-search");
        while (app.find<QPushButton>("lessonNext").isVisible()) {
            press(app, "lessonNext");
        }
        emit app.find<QWidget>("searchSettings").findChild<QComboBox*>("preset")->activated(0);
        press(app, "lessonCheck");
        CHECK_CONTAINS(readOut(app, "lessonResponse"), "Right.");
    }

    void playsOwnLessonOnOwnProjectAndKeepsItsTextPlain()
    {
        TestWindow app;
        QVERIFY(QFile::copy(qt(sourcePath("datasets/3var-causal.icr").string()),
                            app.folder.filePath("mine.icr")));
        const QString path = app.folder.filePath("mine.lesson");
        must(writeFile(pathOf(path), R"({"format": "icr-lesson", "title": "Mine", "steps": [
            {"project": "mine.icr", "person": {"x1": 0, "x2": 0, "x3": 0}, "text": "<i>q</i> {q}"},
            {"set": {"x9": 1}, "text": "Broken"}],
            "exercise": {"checks": [{"figure": "cost", "max": 1, "hint": "Less"}], "praise": "Good"}})"));
        app.window.files().openOrImport({path});
        app.settle();
        CHECK_CONTAINS(app.find<QMessageBox>().text(), "Step 2: the project has no feature \"x9\"");
        app.find<QMessageBox>().accept();
        QCOMPARE(readOut(app, "lessonText"), "<i>q</i> 50.0%");
        press(app, "lessonNext");
        CHECK_CONTAINS(readOut(app, "lessonResponse"), "no feature \"x9\"");
        QVERIFY(!app.find<QPushButton>("lessonSolution").isVisible());

        must(writeFile(pathOf(path),
                       replaceAll(must(readFile(pathOf(path))), "<i>q</i>", "Edited")));
        startLesson(app, path);
        QCOMPARE(readOut(app, "lessonText"), "Edited 50.0%");
        QCOMPARE(app.settings.value("lessons").toStringList(), QStringList{path});
    }

    void findsEveryTabOfFirstRelease()
    {
        const std::map<std::string, std::vector<std::string>> tabs{
            {"model", {"Variable", "Classifier", "Project"}},
            {"data", {"Equations", "Table", "Graph tests", "Calibration"}},
            {"person",
             {"Front and graph", "Five methods", "Map", "Alternatives", "NSGA-II", "People"}},
            {"study", {"Charts", "Results", "Claims", "Variables", "Retraining", "Audit"}}};
        std::string steps = R"({"project": "3var-causal", "text": "Start"})";
        QStringList texts;
        for (const auto& [page, titles] : tabs) {
            for (const std::string& title : titles) {
                steps +=
                    fmt::format(R"(, {{"page": "{0}", "tab": "{1}", "text": "{1}"}})", page, title);
                texts << qt(title);
            }
        }
        TestWindow app;
        const QString path = app.folder.filePath("tabs.lesson");
        must(writeFile(pathOf(path),
                       R"({"format": "icr-lesson", "version": 1, "title": "Tabs", "exercise":
            {"checks": [{"figure": "q", "min": 0.99, "hint": ""}], "praise": ""}, "steps": [)" +
                           steps + "]}"));
        app.window.files().openOrImport({path});
        app.settle();
        for (const QString& text : texts) {
            press(app, "lessonNext");
            QCOMPARE(readOut(app, "lessonResponse"), "");
            QCOMPARE(readOut(app, "lessonText"), text);
        }
    }

    void rehearsalNamesSilentMistakes()
    {
        const auto mistakeIn = [](std::string_view highlight, double min) {
            return errorOf(
                rehearse(must(parseLesson(fmt::format(R"({{"format": "icr-lesson", "title": "T",
                "steps": [{{"project": "3var-causal", "highlight": "{}", "text": ""}}],
                "exercise": {{"checks": [{{"figure": "q", "min": {}, "hint": ""}}], "praise": ""}}}})",
                                                      highlight, min))),
                         {}));
        };
        QCOMPARE(mistakeIn("feature x1", 0.8), "no error");
        CHECK_CONTAINS(mistakeIn("gauge", 0.8), "did you mean \"gauges\"");
        CHECK_CONTAINS(mistakeIn("feature x9", 0.8), "no feature \"x9\"");
        CHECK_CONTAINS(mistakeIn("gauges", 80), "check 1: a chance is at most 1, so write 0.8");
    }

    void solvedLessonLeadsOnToNext()
    {
        TestWindow app;
        startLesson(app, "1-gaming");
        while (app.find<QPushButton>("lessonNext").isVisible()) {
            press(app, "lessonNext");
        }
        app.services.theme.setPresenting(true);
        QVERIFY(app.find<QWidget>("featureCards").isVisible());
        QVERIFY(!app.find<QPushButton>("backToRecommendation").isVisible());
        app.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&app.window));
        for (const char* response : {"Not yet.", "A solution."}) {
            QVERIFY(!app.find<QPushButton>("lessonOnward").isVisible());
            QTest::keyClick(&app.window, Qt::Key_PageDown);
            app.settle();
            CHECK_CONTAINS(readOut(app, "lessonResponse"), response);
            QVERIFY(!app.find<QAbstractButton>("lessonClose").hasFocus());
        }
        QTest::keyClick(&app.window, Qt::Key_PageDown);
        app.settle();
        const Lesson second =
            must(readLesson(sourcePath("resources/lessons/2-intervention.lesson")));
        CHECK_CONTAINS(readOut(app, "lessonPlace"), qt(second.title) + " · step 1");
        QVERIFY(!app.find<QPushButton>("lessonOnward").isVisible());
    }

    void endingLessonStopsItsStudy()
    {
        TestWindow app;
        const QString path = app.folder.filePath("long.lesson");
        must(writeFile(pathOf(path), R"({"format": "icr-lesson", "title": "Long", "steps": [
            {"project": "3var-causal", "study": {"people": 200, "runs": 100}, "text": "Wait"}],
            "exercise": {"checks": [{"figure": "cost", "max": 1, "hint": "Less"}], "praise": "Good"}})"));
        app.window.files().openOrImport({path});
        const auto& study = app.find<StudyWorkspace>();
        QTRY_VERIFY_WITH_TIMEOUT(study.view().report != nullptr, 120'000);
        press(app, "lessonClose");
        QVERIFY(study.view().results().partial);
    }

    void asksBeforeReplacingWorkAndEndsWithAnotherProject()
    {
        TestWindow app;
        app.open("3var-causal");
        app.document.edit("name", [](Project& project) { project.name = "Mine"; });
        startLesson(app, "2-intervention");
        QCOMPARE(app.document.project().name, "Mine");
        QTest::mouseClick(app.find<QMessageBox>().button(QMessageBox::Discard), Qt::LeftButton);
        app.settle();
        QVERIFY(app.find<LessonBar>().isVisible());
        app.open("5var-skill");
        QVERIFY(!app.find<LessonBar>().isVisible());
    }
};

ICR_TEST(LessonTest)
#include "LessonTest.moc"
