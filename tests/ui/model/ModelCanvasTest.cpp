#include "core/advice/Advise.h"
#include "core/io/graphs/GraphReader.h"
#include "core/project/editing/DiagramProject.h"
#include "core/project/editing/Editing.h"
#include "tests/ui/model/Modeller.h"
#include "ui/model/ReadinessBar.h"

#include <QTabWidget>
#include <QWheelEvent>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

class ModelCanvasTest : public QObject {
    Q_OBJECT

    static void drawExam(Modeller& user)
    {
        user.add("talent", {150, 80});
        user.add("study hours", {400, 80});
        user.add("passes", {280, 180});
        user.add("confident", {280, 290});
        user.dragOnto("talent", "passes");
        user.dragOnto("study hours", "passes");
        user.dragOnto("passes", "confident");
        user.click("passes");
        user.press(Qt::Key_O);
        user.settle();
    }

    static Recommendation firstAdvice(const Document& document)
    {
        const Scenario& scenario = *document.scenario();
        return must(findRecourse(
                        scenario.context, scenario.rejected().at(0).values,
                        requestOf(document.project(), must(buildModel(document.project()))).search))
            .recommendations.at(0);
    }

private slots:
    void drawnModelRunsAndSurvivesSaving()
    {
        Modeller user;
        drawExam(user);
        QCOMPARE(user.equation("passes"), "bernoulli(sigmoid(2*talent + 2*`study hours`))");
        QCOMPARE(user.canvas.sketch().nodes().back().role, CausalRole::Effect);
        QVERIFY(user.document.scenario());
        CHECK_CONTAINS(user.find<ReadinessBar>().text(), "The model runs");
        const Recommendation advice = firstAdvice(user.document);
        QCOMPARE(advice.status, Status::Found);
        QVERIFY(advice.plan.improvement.value >= 0.9);

        const QString path = user.folder.filePath("exam.icr");
        const Project saved = user.project();
        user.window.files().saveTo(path);
        user.settle();
        user.press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(user.project().variables.empty());
        user.open(path);
        QVERIFY(user.project() == saved);
        QVERIFY(firstAdvice(user.document).plan.action == advice.plan.action);
        QCOMPARE(firstAdvice(user.document).plan.improvement.value, advice.plan.improvement.value);
    }

    void everyEditIsOneUndoStep()
    {
        Modeller user;
        drawExam(user);
        auto& tabs = user.find<QTabWidget>("inspector");
        const auto pressIn = [&](const char* control, Qt::Key key) {
            user.find<Workspace>("modelWorkspace").findChild<QWidget*>(control)->setFocus();
            user.press(key);
        };
        const std::vector<std::function<void()>> edits{
            [&] {
                user.add("luck", {600, 200});
            },
            [&] {
                drag(user.canvas, user.placeOf("luck"), {650, 260});
            },
            [&] { user.dragOnto("luck", "talent"); },
            [&] { user.clickArrow("study hours", "passes"), user.press(Qt::Key_R); },
            [&] { user.press(Qt::Key_Delete); },
            [&] {
                user.click("luck"), user.press(Qt::Key_F2), user.type("wealth"),
                    user.press(Qt::Key_Return);
            },
            [&] { user.press(Qt::Key_L); },
            [&] { user.click("talent"), user.fill("cost", "2.5"); },
            [&] { user.fill("step", "0.5"); },
            [&] { user.fill("min", "-3"); },
            [&] { user.fill("max", "3"); },
            [&] { pressIn("direction", Qt::Key_Down); },
            [&] { user.fill("label", "A gift"); },
            [&] { user.fill("name", "gift"); },
            [&] { user.fill("equation", "wealth^2 + gamma(2, 1)"); },
            [&] { pressIn("kind", Qt::Key_End); },
            [&] { user.fill("levels", "none, art, maths"); },
            [&] { user.click("confident"), user.press(Qt::Key_O); },
            [&] { pressIn("favourable", Qt::Key_Up); },
            [&] { user.click("confident"), user.press(Qt::Key_A); },
            [&] { pressIn("equations", Qt::Key_Home), user.type("very_"); },
            [&] {
                user.click("gift"), user.click("wealth", Qt::ShiftModifier),
                    user.press(Qt::Key_Delete);
            },
            [&] { tabs.setCurrentIndex(1), user.fill("threshold", "0.6"); },
            [&] { pressIn("classifierKind", Qt::Key_Down); },
            [&] { user.fill("trees", "9"); },
            [&] { tabs.setCurrentIndex(2), user.fill("rows", "500"); },
            [&] { user.fill("seed", "7"); },
            [&] { user.fill("notice", "Made up."); }};
        std::vector<Project> history{user.project()};
        for (const auto& edit : edits) {
            edit();
            user.settle();
            QVERIFY2(user.project() != history.back(), qPrintable(QString::number(history.size())));
            history.push_back(user.project());
        }
        for (std::size_t step = edits.size(); step-- > 0;) {
            user.press(Qt::Key_Z, Qt::ControlModifier);
            QVERIFY2(user.project() == history[step], qPrintable(QString::number(step)));
            QCOMPARE(user.canvas.sketch().edges(), Sketch(history[step]).edges());
        }
        for (std::size_t step = 1; step <= edits.size(); ++step) {
            user.press(Qt::Key_Y, Qt::ControlModifier);
            QVERIFY2(user.project() == history[step], qPrintable(QString::number(step)));
        }
    }

    void keysAloneDrawModel()
    {
        Modeller user;
        for (const char* name : {"cause", "goal"}) {
            user.press(Qt::Key_N);
            user.type(name);
            user.press(Qt::Key_Return);
        }
        for (const Qt::Key key :
             {Qt::Key_O, Qt::Key_Left, Qt::Key_C, Qt::Key_Right, Qt::Key_Return}) {
            user.press(key);
        }
        user.settle();
        QCOMPARE(user.equation("goal"), "bernoulli(sigmoid(2*cause))");
        QVERIFY(user.document.scenario());
        user.press(Qt::Key_E);
        user.press(Qt::Key_R);
        QVERIFY(user.hasArrow("goal", "cause") && !user.hasArrow("cause", "goal"));
    }

    void refusesCycleAndHighlightsIt()
    {
        Modeller user;
        drawExam(user);
        const Project before = user.project();
        const QPoint place = user.placeOf("confident");
        user.dragOnto("confident", "talent");
        QVERIFY(user.project() == before);
        QCOMPARE(user.placeOf("confident"), place);
        QCOMPARE(user.canvas.highlighted().edges.size(), 3U);
        CHECK_CONTAINS(user.canvas.message(), R"("confident" → "talent" → "passes" → "confident")");
    }

    void handleDrawsArrowOrNewEffect()
    {
        Modeller user;
        drawExam(user);
        const auto dragHandle = [&](QPoint to) {
            for (const QPoint place : {QPoint(5, 5), user.placeOf("talent")}) {
                QTest::mouseMove(user.window.windowHandle(),
                                 user.canvas.mapTo(&user.window, place));
            }
            drag(user.canvas, user.canvas.handleOf(user.variable("talent").id).toPoint(), to);
        };
        dragHandle(user.placeOf("study hours"));
        QVERIFY(user.hasArrow("talent", "study hours"));
        dragHandle({90, 250});
        QVERIFY(user.hasArrow("talent", "x1"));
    }

    void bandSelectsAndMovesSeveral()
    {
        Modeller user;
        drawExam(user);
        const QPoint talent = user.placeOf("talent");
        const QPoint passes = user.placeOf("passes");
        drag(user.canvas, {520, 120}, {20, 20});
        QCOMPARE(user.canvas.selection().variables.size(), 2U);
        drag(user.canvas, user.placeOf("study hours"),
             user.placeOf("study hours") + QPoint(60, 20));
        QCOMPARE(user.placeOf("talent"), talent + QPoint(60, 20));
        QCOMPARE(user.placeOf("passes"), passes);
    }

    void lookingAroundModifiesNothing()
    {
        Modeller user("7var-covid");
        const QPoint fever = user.placeOf("fever");
        const double zoom = user.canvas.zoom();
        user.click("fever");
        QWheelEvent wheel(fever, user.canvas.mapToGlobal(fever), {}, {0, 240}, {}, {},
                          Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&user.canvas, &wheel);
        QVERIFY(user.canvas.zoom() > zoom);
        QVERIFY((user.placeOf("fever") - fever).manhattanLength() <= 2);
        QTest::mousePress(&user.canvas, Qt::MiddleButton, {}, {10, 10});
        QTest::mouseMove(&user.canvas, {50, 10});
        QTest::mouseRelease(&user.canvas, Qt::MiddleButton, {}, {50, 10});
        QVERIFY((user.placeOf("fever") - fever - QPoint(40, 0)).manhattanLength() <= 2);
        user.press(Qt::Key_F);
        QCOMPARE(user.placeOf("fever"), fever);

        user.dragOnto("covid-free", "fever");
        user.press(Qt::Key_F2);
        user.press(Qt::Key_Return);
        QTest::mousePress(&user.canvas, Qt::LeftButton, {}, fever);
        QTest::mouseMove(&user.canvas, {30, 200});
        user.press(Qt::Key_Escape);
        QTest::mouseRelease(&user.canvas, Qt::LeftButton, {}, {30, 200});
        QCOMPARE(user.placeOf("fever"), fever);
        QCOMPARE(user.document.undoStack().count(), 0);
    }

    void takenNameIsRefused()
    {
        Modeller user;
        user.add("a", {100, 100});
        user.add("a", {300, 100});
        CHECK_CONTAINS(user.canvas.message(), "already");
        user.type("b");
        user.press(Qt::Key_Return);
        QCOMPARE(user.project().variables.back().definition.name, "ab");
    }

    void importedObstaclesResolveByClicks()
    {
        Modeller user;
        user.document.replace(projectFromDiagram(
            must(importGraph("dag { u [latent] a -> b b -> a b -> y c -- y a <-> c u -> c }"))
                .diagram));
        user.settle();
        QVERIFY(user.document.problem());
        CHECK_CONTAINS(user.find<ReadinessBar>().text(), "is a cycle");
        user.clickOffer("Remove b → a");
        user.clickOffer("Make it c → y");
        CHECK_CONTAINS(user.find<ReadinessBar>().text(), "hidden common cause");
        user.clickOffer("Remove the edge");
        user.clickOffer("Make y the outcome");
        user.settle();
        QVERIFY(user.document.scenario());
        QVERIFY(user.hasArrow("a", "b") && user.hasArrow("c", "y"));
    }

    void marksWeakerFailuresOnlyForSelectedVariable()
    {
        Modeller user;
        drawExam(user);
        user.add("luck", {560, 290});
        const QPoint between = (user.placeOf("talent") + user.placeOf("study hours")) / 2;
        std::vector<FailedIndependence> failures(
            6, {user.variable("confident").id, user.variable("luck").id, "clear"});
        failures.push_back({user.variable("talent").id, user.variable("study hours").id, "weak"});
        user.canvas.select({});
        user.document.setFailedIndependences(failures);
        QCOMPARE(user.canvas.explanationAt(between), "");
        user.click("talent");
        QCOMPARE(user.canvas.explanationAt(between), "weak");
    }

    void newVariableTakesTheColumnThatIsTyped()
    {
        Modeller user("wcgs");
        user.document.apply(
            "remove", removeVariables(user.project(),
                                      {user.variable("height0").id, user.variable("arcus0").id}));
        user.settle();
        user.add("arcus0", {30, 30});
        user.settle();
        QCOMPARE(unusedColumns(user.project()), std::vector<std::string>{"height0"});
        QVERIFY(user.variable("arcus0").fitted);
        CHECK_CONTAINS(user.equation("arcus0"), "bernoulli");
    }

    void escapeLeavesPresentationModeOnceNothingIsSelected()
    {
        Modeller user("3var-causal");
        user.click("x1");
        user.services.theme.setPresenting(true);
        for (const bool presenting : {true, false}) {
            QTest::keyClick(&user.canvas, Qt::Key_Escape);
            QCOMPARE(user.services.theme.presenting(), presenting);
        }
    }

    void marksFailedIndependence()
    {
        Modeller user;
        drawExam(user);
        const QPoint between = (user.placeOf("talent") + user.placeOf("study hours")) / 2;
        QCOMPARE(user.canvas.explanationAt(between), "");
        user.document.setFailedIndependences(
            {{user.variable("talent").id, user.variable("study hours").id, "p = 0.001"}});
        QCOMPARE(user.canvas.explanationAt(between), "p = 0.001");
        user.press(Qt::Key_T);
        QCOMPARE(user.canvas.explanationAt(between), "");
    }
};

ICR_TEST(ModelCanvasTest)
#include "ModelCanvasTest.moc"
