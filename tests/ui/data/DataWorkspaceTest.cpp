#include "core/project/document/Variables.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/charts/FigureView.h"
#include "ui/data/VariablesPane.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Words.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>
#include <QTableView>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

namespace {

struct DataWindow : TestWindow {
    explicit DataWindow(const QString& project)
    {
        open(project);
        window.showPage(Page::Data);
        settle();
    }

    QStringList figureTitles(const QWidget& pane) const
    {
        QStringList titles;
        for (const FigureView* view : pane.findChildren<FigureView*>()) {
            if (view->isVisibleTo(&pane)) {
                titles << view->figure().title;
            }
        }
        return titles;
    }

    void select(int row)
    {
        auto& list = find<QTableView>("dataVariables");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                          list.visualRect(list.model()->index(row, 0)).center());
    }

    QString listed(int row, int column)
    {
        return find<QTableView>("dataVariables").model()->index(row, column).data().toString();
    }

    void typeEquation(const QString& text)
    {
        auto& edit = find<QPlainTextEdit>("dataEquation");
        edit.selectAll();
        QTest::keyClicks(&edit, text);
        QTest::keyClick(&edit, Qt::Key_Return);
        settle();
    }
};

constexpr int maxHeartRate = 7;

} // namespace

class DataWorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void showsEachVariablesFit()
    {
        DataWindow app("cleveland");
        const QStringList ofOutcome = app.figureTitles(app.find<VariablesPane>());
        QCOMPARE(ofOutcome.at(1), "Calibration");
        QCOMPARE(ofOutcome.back(), "Calibration of the classifier");
        app.select(maxHeartRate);
        QCOMPARE(app.figureTitles(app.find<VariablesPane>()),
                 (QStringList{"Real against simulated", "Residuals", "Effect of age",
                              "Effect of artery narrowed by over half"}));
        QCOMPARE(app.listed(maxHeartRate, 1), "linear additive with changing spread");
        QVERIFY(app.listed(maxHeartRate, 2).toDouble() > 0.2);

        CHECK_CONTAINS(app.find<Banner>("tableRemarks").text(), "2 in \"thal\"");
        QVERIFY(app.window.minimumSizeHint().width() <= 1280);
    }

    void overridesAMechanismAsOneUndoStep()
    {
        DataWindow app("cleveland");
        const Project before = app.document.project();
        app.select(maxHeartRate);
        QTest::mouseClick(&app.find<QPushButton>("form2"), Qt::LeftButton);
        app.settle();
        QCOMPARE(app.listed(maxHeartRate, 1), "smooth additive");
        CHECK_CONTAINS(app.find<QPlainTextEdit>("dataEquation").toPlainText(), "spline(age,");
        app.document.undoStack().undo();
        app.settle();
        QVERIFY(app.document.project() == before);
        QCOMPARE(app.listed(maxHeartRate, 1), "linear additive with changing spread");
    }

    void takesATypedEquationAndRefusesABrokenOne()
    {
        DataWindow app("cleveland");
        app.select(maxHeartRate);
        app.typeEquation("220 - agee + normal(0, 20)");
        CHECK_CONTAINS(app.find<QLabel>("dataEquationError").text(), "did you mean age?");
        QVERIFY(!app.document.isModified());
        app.typeEquation("220 - age + normal(0, 20)");
        QCOMPARE(app.listed(maxHeartRate, 1), "typed");
        QVERIFY(app.listed(maxHeartRate, 2).toDouble() < 0);
    }

    void tellsTheDocumentOfFailedTestsWhileHidden()
    {
        TestWindow app;
        app.open("cleveland");
        const FailedIndependence worst = app.document.failedIndependences().at(1);
        QCOMPARE(findVariable(app.document.project(), worst.first)->definition.name, "age");
        const std::size_t count = app.document.failedIndependences().size();
        app.document.edit("Connect", [&](Project& project) {
            findVariable(project, worst.second)->definition.equation =
                "ordered_logit(0.02*age - 2*`diameter narrowing`, 0, 1, 2)";
        });
        QVERIFY(app.document.failedIndependences().empty());
        app.settle();
        QCOMPARE(app.document.failedIndependences().size(), count - 1);
    }

    void sortsTheTableAndOpensAPerson()
    {
        DataWindow app("cleveland");
        app.find<QTabBar>("dataTabs").setCurrentIndex(1);
        auto& rows = app.find<QTableView>("dataRows");
        const QAbstractItemModelTester tester(rows.model());
        rows.sortByColumn(4, Qt::DescendingOrder);
        app.settle();
        QCOMPARE(rows.model()->index(0, 4).data().toString(), "564");
        std::optional<PersonRequest> request;
        connect(&app.services.navigator, &Navigator::personRequested, this,
                [&](const PersonRequest& asked) { request = asked; });
        rows.setCurrentIndex(rows.model()->index(0, 0));
        QTest::keyClick(&rows, Qt::Key_Return);
        QVERIFY(request && request->values[nodeAt(4)] == 564);
        QCOMPARE(request->name, "Row " + rows.model()->headerData(0, Qt::Vertical).toString());
    }

    void showsSampledPeopleAndModelsThatDoNotRun()
    {
        DataWindow app("7var-covid");
        QCOMPARE(app.figureTitles(app.find<VariablesPane>()).front(), "Distribution");
        CHECK_CONTAINS(app.find<Banner>("graphVerdict").text(), "nothing to test");
        app.open("cleveland");
        app.window.showPage(Page::Data);
        app.document.edit("Hide", [](Project& project) { project.variables[0].latent = true; });
        app.settle();
        CHECK_CONTAINS(app.find<Banner>("dataState").text(), "latent");
        QCOMPARE(app.figureTitles(app.find<VariablesPane>()), QStringList{"Distribution"});
    }
};

ICR_TEST(DataWorkspaceTest)
#include "DataWorkspaceTest.moc"
