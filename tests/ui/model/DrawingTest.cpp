#include "core/project/editing/ModelControls.h"
#include "tests/ui/model/Modeller.h"
#include "ui/charts/FigureView.h"
#include "ui/person/PersonWorkspace.h"

#include <QAction>
#include <QComboBox>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QToolButton>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

namespace {

void clickOn(Modeller& app, QWidget& control, QPoint place = {})
{
    app.settle();
    QVERIFY(control.isVisible() && control.isEnabled());
    QTest::mouseClick(&control, Qt::LeftButton, {}, place);
    app.settle();
}

void clickTool(Modeller& app, const QString& action)
{
    for (QToolButton* button : app.window.findChildren<QToolButton*>()) {
        if (button->defaultAction() != nullptr && button->defaultAction()->objectName() == action) {
            clickOn(app, *button);
        }
    }
}

ArrowCurve curveOf(const Modeller& app, std::string_view cause, std::string_view effect)
{
    return app.canvas.curves().at({app.variable(cause).id, app.variable(effect).id});
}

} // namespace

class DrawingTest : public QObject {
    Q_OBJECT

private slots:
    void fiveVariablesByMouseGiveAPlanThatRespectsTheSigns()
    {
        Modeller app;
        app.add("study", {130, 70});
        app.add("parties", {380, 70});
        app.add("sleep", {630, 70});
        app.add("passes", {380, 190});
        app.add("grin", {380, 300});
        app.click("passes");
        clickTool(app, "markOutcome");
        for (const char* cause : {"study", "parties", "sleep"}) {
            app.dragOnto(cause, "passes");
        }
        app.dragOnto("passes", "grin");

        app.clickArrow("study", "passes");
        app.settle();
        auto& strength = app.find<QSlider>("strength");
        drag(strength, {8 + (strength.width() - 16) * 9 / 29, strength.height() / 2},
             {strength.width(), strength.height() / 2});
        app.settle();
        QTest::mouseDClick(
            &app.canvas, Qt::LeftButton, {},
            app.canvas.middleOf({app.variable("parties").id, app.variable("passes").id}).toPoint());
        clickOn(app, app.find<QPushButton>("lowers"));
        QCOMPARE(app.project().variables.size(), 5U);
        QVERIFY(app.find<FigureView>("arrowPlot").hasFigure());
        QCOMPARE(curveOf(app, "parties", "passes").direction, Trend::Falls);
        QVERIFY(curveOf(app, "study", "passes").strength >
                2 * curveOf(app, "sleep", "passes").strength);

        app.clickOffer("Find recourse");
        app.settle();
        PersonSession& session = app.find<PersonWorkspace>().session();
        const auto plannedMove = [&](std::string_view name) {
            const ShownPlan& shown = session.shown().value();
            const NodeId node = shown.person->model().graph().find(name).value();
            return shown.appraisal.valueAfter(node, shown.person->values) -
                   shown.person->values[node];
        };
        QCOMPARE(session.shown()->status, Status::Found);
        QVERIFY(plannedMove("study") > 0 && plannedMove("parties") <= 0 &&
                plannedMove("sleep") >= 0);

        clickOn(app, app.find<QPushButton>("showUntouched"));
        for (const char* name : {"study", "sleep"}) {
            clickOn(app,
                    *app.find<QWidget>(QString("feature ") + name).findChild<QToolButton*>("lock"));
        }
        QVERIFY(plannedMove("parties") < 0);
    }

    void valuesAndLevelsAreSetByControlsAndUndoneByButton()
    {
        Modeller app;
        app.add("age", {200, 100});
        app.settle();
        auto& typical = app.find<QDoubleSpinBox>("typical");
        clickOn(app, typical, {typical.width() - 8, 6});
        QCOMPARE(app.equation("age"), "normal(0.2, 1)");
        clickTool(app, "undo");
        QCOMPARE(must(readBaseline(app.project(), app.variable("age").id)).typical, 0.0);
        clickTool(app, "redo");
        QCOMPARE(typical.value(), 0.2);

        emit app.find<QComboBox>("kind").activated(static_cast<int>(ValueKind::Ordered));
        app.settle();
        auto& count = app.find<QDoubleSpinBox>("levelCount");
        clickOn(app, count, {count.width() - 8, 6});
        app.find<QSlider>("share3").setValue(70);
        const std::vector<double> shares =
            must(readBaseline(app.project(), app.variable("age").id)).shares;
        QCOMPARE(shares.size(), 4U);
        CHECK_NEAR(shares[3], 0.7, 0.021);
    }

    void wordingIsEditedInTheInspectorAndOnTheCanvas()
    {
        Modeller app("5var-skill");
        app.click("degree");
        app.fill("levelLabels", "a; b");
        QCOMPARE(app.variable("degree").wording.levels.at("0"), "none");
        app.fill("levelLabels", "a; b, c; d; e");
        QCOMPARE(app.variable("degree").wording.levels.at("1"), "b, c");
        app.click("senior-level_skill");
        app.fill("phrase", "being good");
        QCOMPARE(app.canvas.sketch().find(app.variable("senior-level_skill").id)->caption,
                 "being good");

        app.settle();
        QTest::mouseDClick(&app.canvas, Qt::LeftButton, {}, app.placeOf("nr_stars"));
        app.type("fame");
        app.press(Qt::Key_Return);
        QCOMPARE(app.variable("nr_stars").wording.name, "fame");
    }
};

ICR_TEST(DrawingTest)
#include "DrawingTest.moc"
