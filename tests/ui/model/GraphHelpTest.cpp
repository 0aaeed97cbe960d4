#include "core/io/files/Files.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "core/project/editing/RivalGraphs.h"
#include "core/project/fitting/Rewiring.h"
#include "tests/support/Confounded.h"
#include "tests/support/PlainModels.h"
#include "tests/ui/model/Modeller.h"
#include "tests/ui/support/Answers.h"
#include "ui/import/ImportDialog.h"
#include "ui/model/GraphMenu.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QInputDialog>
#include <QListWidget>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

namespace {

void pushButton(TestWindow& app, const char* name)
{
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QTest::mouseClick(&app.find<QPushButton>(name), Qt::LeftButton);
    app.settle();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

/// a → b → y, with a table and no arrows.
void openBareTable(Modeller& app)
{
    const Project project = fittedWithoutLatent(typedProject(
        {{"a", "normal(0, 1)"}, {"b", "a + normal(0, 1)"}, {"y", "bernoulli(sigmoid(b))"}}));
    app.document.replace(
        must(rewire(project, {{idNamed(project, "b"), {}}, {idNamed(project, "y"), {}}}, {})));
    app.settle();
}

void putInTier(TestWindow& app, Qt::Key tier)
{
    auto& untiered = app.find<QListWidget>("tier0");
    untiered.setCurrentRow(0);
    QTest::keyClick(&untiered, tier);
}

} // namespace

class GraphHelpTest : public QObject {
    Q_OBJECT

private slots:
    void suggestionIsAcceptedArrowByArrow()
    {
        Modeller app;
        openBareTable(app);
        pushButton(app, "offerSuggestion");
        pushButton(app, "suggest");
        QCOMPARE(std::ranges::count_if(app.canvas.suggestions(),
                                       [](const SuggestedArrow& arrow) {
                                           return arrow.edge.type == EdgeType::Undirected;
                                       }),
                 2);
        QVERIFY(app.window.findChild<QPushButton*>("acceptAll") == nullptr);

        pushButton(app, "dismissSuggestion");
        pushButton(app, "offerSuggestion");
        putInTier(app, Qt::Key_1);
        putInTier(app, Qt::Key_2);
        pushButton(app, "suggest");
        QCOMPARE(app.variable("b").tier, 1);
        QTest::mouseClick(&app.canvas, Qt::LeftButton, {},
                          app.canvas.placeOfSuggestion(0).toPoint());
        app.settle();
        QVERIFY(app.hasArrow("a", "b") && !app.hasArrow("b", "y"));
        app.document.undoStack().undo();
        QCOMPARE(app.canvas.suggestions().size(), 2);
        pushButton(app, "acceptAll");
        QVERIFY(app.hasArrow("a", "b") && app.hasArrow("b", "y") &&
                app.canvas.suggestions().empty());
        QVERIFY(!app.equation("y").contains("0*b"));
    }

    void theAimAndTheRulesComeOnceTheOutcomeHasCauses()
    {
        Modeller app;
        openBareTable(app);
        app.window.showPage(Page::Person);
        app.settle();
        QVERIFY(app.window.findChild<QListWidget*>("advisedChanges") == nullptr);

        const Project bare = app.document.project();
        app.document.apply("draw",
                           must(rewire(bare, {{idNamed(bare, "y"), {idNamed(bare, "b")}}}, {})));
        app.window.showPage(Page::Person);
        app.settle();
        QCOMPARE(app.find<QListWidget>("advisedChanges").count(), 1);
        // Moderate values of b give a chance of about 0.7.
        QCOMPARE(app.document.project().aim.value().kind, Aim::Kind::RiskCut);
    }

    void tiersAndRulesDrawTheForwardArrows()
    {
        Modeller app;
        openBareTable(app);
        pushButton(app, "offerSuggestion");
        for (const Qt::Key tier : {Qt::Key_1, Qt::Key_2, Qt::Key_3}) {
            putInTier(app, tier);
        }
        app.find<QComboBox>("ruleEffect").setCurrentIndex(2);
        pushButton(app, "forbid");
        pushButton(app, "drawForward");
        QVERIFY(app.hasArrow("a", "b") && app.hasArrow("b", "y") && !app.hasArrow("a", "y"));
    }

    void supposedStrengthLetsABidirectedEdgeRun()
    {
        Modeller app;
        Project project = fittedWithoutLatent(confoundedProject());
        project.unresolvedEdges = {
            {idNamed(project, "x"), idNamed(project, "y"), EdgeType::Bidirected}};
        app.document.replace(project);
        app.settle();
        QVERIFY(!app.document.scenario());
        pushButton(app, "supposeStrength");
        for (QDoubleSpinBox* box : app.find<QDialog>().findChildren<QDoubleSpinBox*>()) {
            box->setValue(0.5);
        }
        pushButton(app, "supposeHidden");
        QCOMPARE(app.document.scenario()->context.model.hidden().size(), 1);
        QCOMPARE(app.variable("y").strengths.begin()->second, 0.5);
        for (const Page page : {Page::Data, Page::Person, Page::Audit}) {
            app.window.showPage(page);
            app.settle();
        }
        app.document.undoStack().undo();
        QCOMPARE(app.project().unresolvedEdges.size(), 1);
    }

    void arrowIsSetBeforeAClassWithoutHidingTheGraph()
    {
        Modeller app;
        app.services.theme.setPresenting(true);
        app.settle();
        app.add("a", {150, 150});
        app.add("b", {app.canvas.width() - 150, 150});
        app.dragOnto("a", "b");
        app.clickArrow("a", "b");
        app.settle();
        QVERIFY(app.find<QWidget>("inspector").isVisible());
        for (const char* name : {"a", "b"}) {
            QVERIFY(QRectF(app.canvas.rect()).contains(app.canvas.rectOf(app.variable(name).id)));
        }
        app.services.theme.setPresenting(false);
        app.settle();
        const QTransform afterwards = app.canvas.transform();
        app.canvas.fit();
        QCOMPARE(app.canvas.transform(), afterwards);
    }

    void strengthOfZeroLeavesAVariableOut()
    {
        Modeller app("3var-causal");
        app.click("x1");
        emit app.find<GraphMenu>().aboutToShow();
        app.find<QAction>("hiddenCause").trigger();
        for (QDoubleSpinBox* box : app.find<QDialog>().findChildren<QDoubleSpinBox*>()) {
            box->setValue(0.5);
        }
        emit app.find<QComboBox>("moreEffects").activated(0);
        QCOMPARE(app.find<QDialog>().findChildren<QDoubleSpinBox*>().size(), 3);
        pushButton(app, "supposeHidden");
        QVERIFY(app.hasArrow("hidden", "x1") && app.hasArrow("hidden", "y"));
        QVERIFY(!app.hasArrow("hidden", "x2"));
    }

    void typedVariableIsHiddenByKeyAndAGraphIsKept()
    {
        Modeller app("3var-causal");
        app.click("x1");
        app.press(Qt::Key_H);
        app.settle();
        QCOMPARE(app.document.scenario()->context.model.features().size(), 2);
        auto& menu = app.find<QMenu>("graphMenu");
        emit menu.aboutToShow();
        menu.findChild<QAction*>("keepGraph")->trigger();
        app.find<QInputDialog>().setTextValue("first & best");
        app.find<QInputDialog>().accept();
        QCOMPARE(rivalNames(app.project()), std::vector<std::string>{"first & best"});
    }

    void aRivalMatrixIsKeptOnlyOnceItsWriterIsNamed()
    {
        Modeller app("3var-causal");
        openBareTable(app);
        const QString path = app.folder.filePath("peer.csv");
        must(writeFile(path.toStdString(), "a,b,y\n0,0,0\n1,0,0\n0,1,0\n"));
        emit app.find<GraphMenu>().aboutToShow();
        app.find<QAction>("readRival").trigger();
        typeFileName(app, path);
        app.settle();
        QVERIFY(rivalNames(app.project()).empty());
        answerBox(app, app.find<QMessageBox>().defaultButton()->text());
        app.settle();
        const Project rival = must(switchToRival(app.project(), "peer"));
        QCOMPARE(parentsOf(rival, *findVariable(rival, "y")), std::vector{idNamed(rival, "b")});
    }

    void networkOpensWithoutATable()
    {
        TestWindow app;
        app.window.files().openOrImport(
            {QString::fromStdString(sourcePath("tests/fuzz/inputs/hugin/exam.net").string())});
        app.settle();
        app.find<ImportDialog>().session().setOutcome("passes");
        app.settle();
        QVERIFY(!app.find<QPushButton>("fit").isEnabled());
        auto* favourable = app.find<ImportDialog>().findChild<QComboBox*>("favourable");
        QCOMPARE(favourable->count(), 3);
        favourable->setCurrentIndex(0);
        pushButton(app, "fit");
        QVERIFY(app.document.scenario() && !app.document.project().table);
        CHECK_CONTAINS(app.document.project().notice.c_str(), "assumed noise");
    }
};

ICR_TEST(GraphHelpTest)
#include "GraphHelpTest.moc"
