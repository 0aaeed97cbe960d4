#include "core/project/document/Variables.h"
#include "tests/support/Checks.h"
#include "tests/ui/support/PersonWindow.h"
#include "ui/data/StepDialog.h"
#include "ui/rules/RulesModel.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTableView>
#include <QToolButton>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

class RulesAndStepsTest : public QObject {
    Q_OBJECT

private slots:
    void oneTableEditsEveryRule()
    {
        PersonWindow app("wcgs");
        const Project before = app.document.project();
        const NodeId changed = app.shown().plan().action.at(0).node;
        const QString name = QString::fromStdString(app.session.person()->model().name(changed));
        app.find<QPushButton>("openRules").click();
        QAbstractItemModel& rules = *app.find<QTableView>("rules").model();
        const QAbstractItemModelTester tester(&rules);
        const int row = rules
                            .match(rules.index(0, 0), Qt::DisplayRole,
                                   app.session.person()->words().heading(changed))
                            .at(0)
                            .row();

        QVERIFY(!rules.setData(rules.index(row, RulesModel::Lowest), "9999"));
        CHECK_CONTAINS(app.find<QLabel>("ruleRefusal").text(), "stays as it was");
        QVERIFY(rules.setData(rules.index(row, RulesModel::MayChange), 3));
        app.settle();
        QCOMPARE(std::ranges::count(app.shown().plan().action, changed, &Change::node), 0);
        app.document.undoStack().undo();
        QVERIFY(app.document.project() == before);
        app.settle();

        auto& constraints = app.find<QLineEdit>("constraints");
        QTest::keyClicks(&constraints, '"' + name + "\" > 9999");
        QTest::keyClick(&constraints, Qt::Key_Return);
        app.settle();
        QVERIFY(app.shown().plan().action.empty());
    }

    void advisedChangesAreStruckTogether()
    {
        PersonWindow app("wcgs");
        app.find<QPushButton>("openRules").click();
        app.settle();
        auto& list = app.find<QListWidget>("advisedChanges");
        const int count = list.count();
        for (const char* text :
             {"Lower cholesterol, as far as", "Change type A behaviour from yes to no"}) {
            list.findItems(text, Qt::MatchStartsWith).at(0)->setCheckState(Qt::Checked);
        }
        app.find<QPushButton>("strikeChanges").click();
        app.settle();
        QCOMPARE(list.count(), count - 2);
        QVERIFY(qobject_cast<QLineEdit*>(list.window()->focusWidget()) == nullptr);
        QCOMPARE(findVariable(app.document.project(), "chol0")->rule.change, Permission::Locked);
        app.document.undoStack().undo();
        app.settle();
        QCOMPARE(list.count(), count);
    }

    void aCardSaysWhyThePlanLeavesItAlone()
    {
        PersonWindow app("wcgs");
        QWidget& card = app.part<QWidget>("feature arcus0");
        card.findChild<QToolButton*>("whyNot")->click();
        app.settle();
        CHECK_CONTAINS(card.findChild<QLabel*>("whyNotAnswer")->text(), "no cause of the outcome");
    }

    void aGivenClassifierMustAcceptThePlanToo()
    {
        PersonWindow app("wcgs");
        app.edit([](Project& project) {
            project.classifier.kind = ClassifierKind::Formula;
            project.classifier.formula = "sigmoid(190 - chol0)";
            project.classifier.threshold = 0.5;
        });
        QVERIFY(app.shown().status == Status::Found && app.shown().plan().acceptance.value >= 0.9);
        QVERIFY(app.shown().plan().improvement.value >= 0.9);
        app.part<QCheckBox>("acceptedToo").click();
        app.settle();
        QVERIFY(app.shown().plan().acceptance.value < 0.5);
    }

    void aPersonWithAGapGetsAPlanAndAHint()
    {
        PersonWindow app("wcgs");
        Values values = app.session.person()->values;
        values[app.node("chol0")] = gap;
        app.session.choose(values, "Someone");
        app.settle();
        QVERIFY(app.shown().status == Status::Found && app.shown().intervals);
        CHECK_CONTAINS(app.shown().caveats().join(' '), "cholesterol\" would tell most");
    }

    void aBudgetBoundsThePlan()
    {
        PersonWindow app("wcgs");
        const Plan whole = app.shown().plan();
        app.click("moreAims");
        auto& kind = app.part<QComboBox>("targetKind");
        kind.setCurrentText("Budget");
        emit kind.activated(kind.currentIndex());
        app.type("target", QString::number(0.7 * whole.cost, 'f', 2));
        const Plan& plan = app.shown().plan();
        QVERIFY(plan.cost > 0 && plan.cost <= 0.7 * whole.cost + 0.005);
        QVERIFY(plan.confidence.value < whole.confidence.value);
    }

    void aStepIsRefusedOrAppliedAndCanBeRemoved()
    {
        TestWindow app;
        app.open("cleveland");
        app.window.showPage(Page::Data);
        const std::size_t rows = app.document.project().table->rowCount();
        const std::size_t steps = app.document.project().steps.size();
        app.find<QPushButton>("addStep").menu()->actions().at(2)->trigger();
        for (const char* condition : {"agee >= 45", "age >= 45"}) {
            QCOMPARE(app.document.project().steps.size(), steps);
            app.find<QLineEdit>("stepFormula").setText(condition);
            app.find<StepDialog>().accept();
            app.settle();
        }
        QCOMPARE(summarize(app.document.project().table->find("age")->values).min, 45.0);
        app.find<QPushButton>("removeStep" + QString::number(steps + 1)).click();
        app.settle();
        QCOMPARE(app.document.project().table->rowCount(), rows);
        app.document.undoStack().undo();
        QVERIFY(app.document.project().table->rowCount() < rows);
    }
};

ICR_TEST(RulesAndStepsTest)
#include "RulesAndStepsTest.moc"
