#include "core/project/editing/Editing.h"
#include "core/project/fitting/FitProject.h"
#include "tests/ui/model/Modeller.h"
#include "ui/charts/FigureView.h"
#include "ui/model/EquationEdit.h"
#include "ui/model/ModelWorkspace.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QTabWidget>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

class ModelPanelsTest : public QObject {
    Q_OBJECT

    static QStringList underlined(const EquationEdit& edit)
    {
        QStringList pieces;
        for (const QTextEdit::ExtraSelection& mark : edit.extraSelections()) {
            if (mark.format.underlineStyle() == QTextCharFormat::WaveUnderline) {
                pieces << mark.cursor.selectedText();
            }
        }
        return pieces;
    }

private slots:
    void arrowShowsItsEffectAndTakesADirection()
    {
        Modeller user("wcgs");
        const QString fitted = user.equation("chd69");
        user.canvas.select({.edges = {{user.variable("chol0").id, user.variable("chd69").id}}});
        user.settle();
        CHECK_CONTAINS(user.find<QLabel>("arrowEffect").text(),
                       QRegularExpression(R"(lowers .* by \d.* points \(95% interval)"));

        auto& trend = user.find<QComboBox>("trend");
        QTest::keyClick(&trend, Qt::Key_Down);
        user.settle();
        QCOMPARE(user.variable("chd69").trends.at(user.variable("chol0").id), Trend::Rises);
        CHECK_CONTAINS(user.find<QLabel>("arrowEffect").text(), "speaks against the direction");
        user.document.undoStack().undo();
        user.settle();
        QCOMPARE(user.equation("chd69"), fitted);
        QCOMPARE(trend.currentIndex(), 0);
    }

    void textAndCanvasStayInStep()
    {
        Modeller user;
        auto& text = user.find<EquationEdit>("equations");
        text.setFocus();
        user.type("a = normal(0, 1)");
        user.press(Qt::Key_Return);
        user.type("b = 3*a + normal(0, 1)");
        user.settle();
        QVERIFY(user.hasArrow("a", "b"));
        QCOMPARE(user.canvas.positions().size(), 2U);
        QCOMPARE(user.document.undoStack().count(), 1);

        user.click("a");
        user.fill("name", "my a");
        QCOMPARE(text.toPlainText(), "`my a` = normal(0, 1)\nb = 3*`my a` + normal(0, 1)\n");
    }

    void lineThatIsCutAndPastedKeepsItsRule()
    {
        Modeller user("7var-covid");
        const ProjectVariable first = user.project().variables.front();
        user.find<EquationEdit>("equations").setFocus();
        user.press(Qt::Key_Home, Qt::ControlModifier);
        user.press(Qt::Key_Down, Qt::ShiftModifier);
        user.press(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(underlined(user.find<EquationEdit>("equations")), QStringList("pop_density"));
        user.press(Qt::Key_End, Qt::ControlModifier);
        user.press(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(user.project().variables.back() == first);
    }

    void underlinesErrorsAsTheyAreTyped()
    {
        Modeller user("7var-covid");
        user.document.edit("Rename", [&](Project& project) {
            project = must(renameVariable(project, user.variable("pop_density").id, "Größe😀"));
        });
        user.settle();
        user.click("appetite_loss");
        user.fill("equation", "fevr + normal(0, 1)");
        QCOMPARE(underlined(user.find<EquationEdit>("equation")), QStringList("fevr"));
        QCOMPARE(underlined(user.find<EquationEdit>("equations")), QStringList("fevr"));
        CHECK_CONTAINS(user.find<QLabel>("equationError").text(), "did you mean fever?");
        user.fill("equation", "fever + normal(0, 1)");
        QVERIFY(underlined(user.find<EquationEdit>("equation")).isEmpty());
        QVERIFY(user.hasArrow("fever", "appetite_loss"));
    }

    void saysWhichValueTheOutcomesEquationIsAbout()
    {
        Modeller user("wcgs");
        user.click("chd69");
        CHECK_CONTAINS(user.find<QLabel>("equationOrigin").text(), "chd69 is “0”, the favourable");
    }

    void showsLongErrorInFull()
    {
        Modeller user("3var-causal");
        user.click("x1");
        user.fill("equation", "normal(0, 1) + foo(");
        const QLabel& error = user.find<QLabel>("equationError");
        CHECK_CONTAINS(error.text(), "foo");
        QTRY_VERIFY(error.height() >= error.heightForWidth(error.width()));
    }

    void histogramFollowsEquation()
    {
        Modeller user;
        user.add("coin", {200, 100});
        user.fill("equation", "bernoulli(0.2)");
        user.settle();
        const auto& bars = user.find<FigureView>("histogram").figure().series.at(0).points;
        QCOMPARE(bars.size(), 2U);
        CHECK_NEAR(bars[1].y, 0.2, 0.025); // Four standard errors of 4,000 draws.
    }

    void refusedValueStaysInItsField()
    {
        Modeller user("7var-covid");
        user.click("pop_density");
        auto& cost = *user.find<Workspace>("modelWorkspace").findChild<TextField*>("cost");
        for (const char* text : {"1,500", "-1", "nan", ""}) {
            user.fill("cost", text);
            QCOMPARE(cost.text(), text);
            QVERIFY(cost.property("invalid").toBool());
        }
        user.press(Qt::Key_Escape);
        QCOMPARE(cost.text(), "1");
        user.fill("max", "-5");
        QCOMPARE(user.document.undoStack().count(), 0);
    }

    void showsHeldOutQuality()
    {
        Modeller user("3var-causal");
        user.find<QTabWidget>("inspector").setCurrentIndex(1);
        user.fill("threshold", "0.99");
        user.settle();
        const Scenario& scenario = *user.document.scenario();
        const auto right = std::ranges::count_if(scenario.heldOut, [&](const Person& person) {
            return (person.score >= 0.99) == (person.values[scenario.context.model.outcome()] == 1);
        });
        QCOMPARE(
            user.find<QLabel>("accuracy").text(),
            percent(static_cast<double>(right) / static_cast<double>(scenario.heldOut.size())));
    }

    void arrowAndRefitAreOneStep()
    {
        Modeller user("wcgs");
        const Project before = user.project();
        const std::vector refitted{user.variable("arcus0").id};
        user.dragOnto("height0", "arcus0");
        // These come while the refit runs: one more edit that waits, and one from elsewhere.
        user.dragOnto("ncigs0", "arcus0");
        user.document.edit("Seed", [](Project& project) { project.rows = 99; });
        QVERIFY(user.hasArrow("height0", "arcus0") && user.hasArrow("ncigs0", "arcus0"));
        QVERIFY(user.project().variables == before.variables);
        user.settle();
        QCOMPARE(user.document.undoStack().count(), 3);
        QCOMPARE(user.project().rows, 99U);
        CHECK_CONTAINS(user.equation("arcus0"), "height0");
        CHECK_CONTAINS(user.equation("arcus0"), "ncigs0");
        QVERIFY(must(refitVariables(user.project(), refitted)) == user.project());
        user.document.undoStack().setIndex(0);
        QVERIFY(user.project() == before);
    }

    void undoTakesBackEditThatWaits()
    {
        Modeller user("wcgs");
        user.click("weight0");
        user.press(Qt::Key_L);
        const Project locked = user.project();
        user.dragOnto("height0", "arcus0");
        // Straight to the canvas, so that no event loop runs and the refit cannot arrive first.
        QKeyEvent offer(QEvent::ShortcutOverride, Qt::Key_Z, Qt::ControlModifier);
        QKeyEvent undo(QEvent::KeyPress, Qt::Key_Z, Qt::ControlModifier);
        QCoreApplication::sendEvent(&user.canvas, &offer);
        QVERIFY(offer.isAccepted());
        QCoreApplication::sendEvent(&user.canvas, &undo);
        user.settle();
        QVERIFY(user.project() == locked);
        QVERIFY(!user.hasArrow("height0", "arcus0"));
    }

    void unlockingBringsDirectionBack()
    {
        Modeller user("3var-causal");
        user.document.edit(
            "up", [](Project& project) { project.variables[0].rule.change = Permission::Up; });
        user.click("x1");
        auto& locked = *user.find<ModelWorkspace>().findChild<QCheckBox*>("locked");
        locked.click();
        QCOMPARE(user.variable("x1").rule.change, Permission::Locked);
        locked.click();
        QCOMPARE(user.variable("x1").rule.change, Permission::Up);
    }

    void cancelledRefitChangesNothing()
    {
        Modeller user("wcgs");
        const Project before = user.project();
        // A table so long that the refit is still running when it is cancelled.
        user.document.edit("Lengthen", [](Project& project) {
            Table table = *project.table;
            for (Column& column : table.columns) {
                const std::vector<double> once = column.values;
                for (int copy = 0; copy < 30; ++copy) {
                    column.values.insert(column.values.end(), once.begin(), once.end());
                }
            }
            project.table = std::make_shared<const Table>(std::move(table));
        });
        user.dragOnto("height0", "chd69");
        for (const JobStatus& job : user.services.jobs.jobs()) {
            user.services.jobs.cancel(job.id);
        }
        user.settle();
        QVERIFY(user.project().variables == before.variables);
        QVERIFY(!user.hasArrow("height0", "chd69"));
        CHECK_CONTAINS(user.canvas.message(), "cancelled");
    }
};

ICR_TEST(ModelPanelsTest)
#include "ModelPanelsTest.moc"
