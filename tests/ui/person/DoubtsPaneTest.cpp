#include "core/project/editing/Editing.h"
#include "core/project/editing/KindEdits.h"
#include "core/project/editing/RivalGraphs.h"
#include "tests/support/Confounded.h"
#include "tests/ui/support/PersonWindow.h"
#include "ui/charts/FigureView.h"
#include "ui/person/plan/PlanDocument.h"

#include "ui/export/TypesetDocument.h"
#include <QLabel>
#include <QRadioButton>

using namespace icr;
using namespace icr::test;
using namespace icr::ui;

class DoubtsPaneTest : public QObject {
    Q_OBJECT

private slots:
    void eachDoubtHasASentenceAndAChart()
    {
        PersonWindow app("wcgs");
        app.showTab("What if we are wrong?");
        const std::array sentences{", the plan ", "of the gain", "half the way", "no other graph"};
        const std::array titles{"one arrow", "hidden cause", "partly followed", "each graph"};
        for (std::size_t at = 0; at < titles.size(); ++at) {
            CHECK_CONTAINS(app.part<QLabel>(QString("verdict%1").arg(at)).text(), sentences[at]);
            app.part<QRadioButton>(QString("doubt%1").arg(at)).click();
            CHECK_CONTAINS(app.part<FigureView>("doubtChart").figure().title, titles[at]);
        }
        CHECK_CONTAINS(plainTextOf(planDocument(
                           withWeakestPoint(app.shown(), must(app.session.doubting()({}))))),
                       "The weakest point: ");
        app.session.tryAction({});
        app.settle();
        QVERIFY(!app.part<FigureView>("doubtChart").hasFigure());
    }

    void robustPlanHoldsUnderTheRival()
    {
        PersonWindow app("3var-causal");
        app.showTab("What if we are wrong?");
        const double ordinary = app.shown().plan().cost;
        app.edit([](Project& project) {
            project = must(keepRival(
                project, "weak",
                setEquation(project, idNamed(project, "y"), "bernoulli(sigmoid(0.5*x3))")));
        });
        CHECK_CONTAINS(app.part<QLabel>("verdict3").text(), "Under the graph “weak”");
        app.click("robust");
        QVERIFY(app.shown().isRecommended() && app.shown().question.robust);
        QVERIFY(app.shown().plan().cost > ordinary);
        QVERIFY(must(app.session.doubting()({})).rivals.at(0).forecast.value().improvement >= 0.9);
        CHECK_CONTAINS(app.part<QLabel>("planSource").text(), "for all graphs");
        // The chance before is the own graph's, so the chance after must be too.
        const ShownPlan& shown = app.shown();
        const Appraisal own = must(appraise(shown.person->context(), shown.person->values,
                                            shown.plan().action, shown.method));
        QCOMPARE(shown.plan().improvement.value, own.plan.improvement.value);
    }

    void theUsualAdviceUnderABudgetIsThatOfItsOwnSearch()
    {
        PersonWindow app("5var-skill");
        app.edit([](Project& project) { project.aim = Aim{Aim::Kind::Budget, 1.6}; });
        const Action beside = app.shown().contrast.value().plan.action;
        app.edit([](Project& project) { project.method = Method::Ce; });
        QVERIFY(!beside.empty() && beside == app.shown().plan().action);
    }
};

ICR_TEST(DoubtsPaneTest)
#include "DoubtsPaneTest.moc"
