#include "core/io/project/BuiltInProjects.h"
#include "core/recourse/confidence/BrokenRules.h"
#include "tests/ui/support/PersonWindow.h"
#include "ui/charts/FigureView.h"
#include "ui/person/features/FeatureCard.h"
#include "ui/person/features/ValueTrack.h"
#include "ui/person/plan/PlanDocument.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/shell/ProjectCard.h"
#include "ui/widgets/Words.h"

#include "ui/export/TypesetDocument.h"
#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QProcess>
#include <QToolButton>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

class PersonPlanTest : public QObject {
    Q_OBJECT

private slots:
    void firstLaunchReachesFrontInOneClick()
    {
        PersonWindow app;
        app.settle();
        QTest::mouseClick(&app.find<ProjectCard>("3var-causal"), Qt::LeftButton);
        app.settle();
        const auto& chart = app.part<FigureView>("front");
        QVERIFY(chart.isVisible());
        QTRY_VERIFY(chart.hasFigure() && chart.figure().series[frontSeries].points.size() > 5);
    }

    void fittedHeartCohortGivesRejectedManActionOnUnlockedCauses()
    {
        PersonWindow app;
        const QString path = app.folder.filePath("heart.icr");
        QCOMPARE(QProcess::execute(programPath("icr"),
                                   {"fit", "--data",
                                    qt(sourcePath("datasets/sources/wcgs.csv").string()), "--graph",
                                    qt(sourcePath("datasets/sources/wcgs.edges.csv").string()),
                                    "--outcome", "chd69", "--favourable", "0", "--lock", "age0",
                                    "--lock", "height0", "-o", path}),
                 0);
        app.open(path);
        app.click("next");
        app.click("moreAims");
        app.click("icr-ind");
        app.click("run");

        const ShownPlan& shown = app.shown();
        const Context& context = shown.person->context();
        QVERIFY(shown.appraisal.score < context.threshold);
        QCOMPARE(shown.status, Status::Found);
        QVERIFY(app.part<QLabel>("improvement2").text().left(2).toInt() >= 90);
        QVERIFY(actsOnCausesOnly(context.model, shown.plan().action));
        QVERIFY(brokenRules(context, shown.person->values, shown.plan().action).empty());
        for (const Change& change : shown.plan().action) {
            CHECK_CONTAINS(app.stepOn(qt(context.model.name(change.node))),
                           qt(context.model.name(change.node)));
        }
        const Scenario apart = must(prepare(must(readProject(pathOf(path))).project));
        QCOMPARE(shown.plan().action, must(findRecourse(apart.context, shown.person->values, {}))
                                          .recommendations[0]
                                          .plan.action);

        CHECK_CONTAINS(app.part<FigureView>("front").figure().note, "under the fitted model");
        QVERIFY(shown.intervals.value().improvement.low < 0.9);
        const double ordinaryCost = shown.plan().cost;
        app.click("cautious");
        QVERIFY(app.shown().intervals.value().improvement.low >= 0.9);
        QVERIFY(app.shown().plan().cost > ordinaryCost);
    }

    void doubtsShowInBriefAndGoIntoThePdf()
    {
        PersonWindow app("german-credit");
        app.session.chooseRow(63);
        app.edit([](Project& project) { project.aim = Aim{Aim::Kind::RiskCut, 0.3}; });
        const QString detail = app.shown().person->words().say(app.shown().doubts().at(0));
        const QString brief = app.part<QLabel>("noticesInBrief").text();
        CHECK_CONTAINS(brief, "arrows that the graph lacks");
        QVERIFY(!brief.contains(detail) && !app.part<QWidget>("doubts").isVisible());
        app.click("noticeDetails");
        QVERIFY(app.part<QWidget>("doubts").isVisible());
        CHECK_CONTAINS(app.banner("doubts"), detail);
        CHECK_CONTAINS(plainTextOf(planDocument(app.shown())), "with care");
        CHECK_CONTAINS(plainTextOf(planDocument(app.shown())), detail);
        const StepGain step = app.shown().steps.at(0);
        QVERIFY(0 < step.interval.low && step.interval.low < step.gain &&
                step.gain < step.interval.high);
        CHECK_CONTAINS(plainTextOf(planDocument(app.shown())),
                       QString("+%1 points").arg(qRound(100 * step.gain)));
        QVERIFY(!app.part<QLabel>("improvement2").toolTip().contains("exact"));
    }

    void outOfReachLeadsWithTheBestValue()
    {
        PersonWindow app("wcgs");
        app.edit([](Project& project) { project.target = 0.99; });
        const ShownPlan bend = app.shown();
        const Plan furthest = bend.furthest.value();
        const auto gain = [&](const Plan& plan) {
            return plan.improvement.value - bend.appraisal.favourable;
        };
        QVERIFY(bend.plan().cost < 0.5 * furthest.cost && gain(bend.plan()) > 0.6 * gain(furthest));
        CHECK_CONTAINS(app.banner("verdict"), "gets to " + percent(furthest.confidence.value));
        app.click("showFurthest");
        QCOMPARE(app.shown().plan().action, furthest.action);
    }

    void cautiousNoticeSpeaksOfTheCautiousFront()
    {
        PersonWindow app("cleveland");
        app.edit([](Project& project) {
            project.cautious = true;
            project.aim.reset();
            project.target = 0.97;
        });
        QCOMPARE(app.shown().status, Status::Unreachable);
        const double low = app.shown().intervals.value().improvement.low;
        CHECK_CONTAINS(app.banner("verdict"), "97.0% at the interval's lower end");
        const double highest = app.shown().furthest.value_or(app.shown().plan()).assured();
        CHECK_CONTAINS(app.banner("verdict"), "gets to " + percent(highest));
        const Figure front = frontFigure(app.shown(), app.session.run());
        CHECK_NEAR(front.series.at(frontSeries + 1).points.back().y, highest, 2e-4);
        QCOMPARE(front.series.back().points.front().y, low);
    }

    void draggedTargetPicksFromFrontWithoutSearching()
    {
        PersonWindow app("3var-causal");
        const auto result = app.session.run().result;
        auto& chart = app.part<FigureView>("front");
        const Plot plot = chart.plot();
        drag(*chart.viewport(), plot.place(0, 0.9).toPoint(), plot.place(0, 0.7).toPoint());
        app.settle();
        CHECK_NEAR(app.session.target(), 0.7, 0.01);
        QCOMPARE(app.document.undoStack().count(), 1);
        QCOMPARE(app.session.run().result, result);
        QVERIFY(app.shown().plan().improvement.value >= app.session.target());
        for (const Plan& plan : (*result)->front) {
            QVERIFY(plan.cost >= app.shown().plan().cost ||
                    plan.confidence.value < app.session.target());
        }
    }

    void clickedPointOpensItsPlan()
    {
        PersonWindow app("3var-causal");
        const Plan third = app.session.run().recourse()->front.at(2);
        const Action recommended = app.shown().plan().action;
        auto& chart = app.part<FigureView>("front");
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {},
                          chart.plot().place(third.cost, third.confidence.value).toPoint());
        app.settle();
        QCOMPARE(app.shown().plan().action, third.action);
        app.click("backToRecommendation");
        QCOMPARE(app.shown().plan().action, recommended);
    }

    void draggingEffectOfOutcomeGamesClassifier()
    {
        PersonWindow app("3var-noncausal");
        const auto trackOf = [&](const QString& name) {
            return app.part<FeatureCard>("feature " + name).findChild<ValueTrack*>();
        };
        QVERIFY(app.banner("verdict").isEmpty());
        for (const char* cause : {"x1", "x2"}) {
            QTest::keyClick(trackOf(cause), Qt::Key_Delete);
        }
        app.settle();
        app.click("showUntouched");
        ValueTrack& track = *trackOf("x3");
        const NodeId x3 = app.node("x3");
        const double before = app.session.person()->values[x3];
        drag(track, QPoint(qRound(track.placeOf(before)), 20), QPoint(track.width() - 1, 20));
        app.settle();

        const Plan& plan = app.shown().plan();
        QCOMPARE(plan.action.size(), 1U);
        CHECK_NEAR(std::remainder(plan.action[0].value - before, 0.1), 0, 1e-9);
        CHECK_NEAR(plan.cost, plan.action[0].value - before, 1e-9);
        QCOMPARE(app.part<QLabel>("improvement2").text(), app.part<QLabel>("improvement1").text());
        QCOMPARE(app.part<QLabel>("acceptance2").text(), "100 in 100");
        CHECK_CONTAINS(app.banner("verdict"), "games the classifier");
    }

    void lockingEverythingIsRefusedAndUndone()
    {
        PersonWindow app("3var-causal");
        const Action before = app.shown().plan().action;
        for (const char* name : {"feature x1", "feature x2", "feature x3"}) {
            QTest::mouseClick(app.part<FeatureCard>(name).findChild<QToolButton*>("lock"),
                              Qt::LeftButton);
            QVERIFY(app.session.isStale());
            app.settle();
        }
        CHECK_CONTAINS(app.banner("verdict"), "Every feature is locked");
        QVERIFY(app.shown().plan().action.empty());
        app.document.undoStack().setIndex(0);
        app.settle();
        QCOMPARE(app.shown().plan().action, before);
    }

    void unreachableTargetNamesRuleInTheWay()
    {
        PersonWindow app("3var-noncausal");
        const double x1 = app.session.person()->values[app.node("x1")];
        app.edit([&](Project& project) {
            project.variables[0].rule.max = x1 + 0.1;
            project.variables[1].rule.change = Permission::Locked;
        });
        QCOMPARE(app.shown().status, Status::Unreachable);
        CHECK_CONTAINS(app.banner("verdict"), percent(app.shown().plan().improvement.value));
        CHECK_CONTAINS(app.banner("verdict"), "In the way is the upper bound");
        CHECK_CONTAINS(app.banner("verdict"), "the lock on second cause");
    }

    void findingNothingIsNoAdviceToChangeNothing()
    {
        PersonWindow app("3var-noncausal");
        const double x1 = app.session.person()->values[app.node("x1")];
        app.edit([&](Project& project) {
            project.variables[0].rule.max = x1;
            project.variables[1].rule.change = Permission::Locked;
        });
        CHECK_CONTAINS(app.part<QLabel>("noSteps").text(), "No change was found");

        auto& details = app.part<QAbstractButton>("noticeDetails");
        app.click("noticeDetails");
        QVERIFY(details.isChecked());
        QTest::keyClick(&details, Qt::Key_Escape);
        QVERIFY(!details.isChecked());
    }

    void saysIfTheClassifierWouldStillReject()
    {
        PersonWindow app("3var-causal");
        QVERIFY(!app.banner("caveat").contains("still reject"));
        app.edit([](Project& project) { project.classifier.threshold = 0.999; });
        QVERIFY(app.shown().plan().acceptance.value < 0.5);
        CHECK_CONTAINS(app.banner("caveat"), "still reject");
    }

    void personWhoMeetsTargetNeedsNoChange()
    {
        PersonWindow app("3var-causal");
        app.click("moreAims");
        app.type("target", "0.5");
        QCOMPARE(app.shown().status, Status::Already);
        QVERIFY(!app.banner("verdict").contains("looks wrong"));
        app.edit([](Project& project) {
            project.variables.back().definition.equation = "bernoulli(sigmoid(6 - 2*x1^2))";
            project.classifier.threshold = 0.95;
            project.target = 0.9;
        });
        app.session.choose(Values(4, 0), "Central");
        app.settle();
        CHECK_CONTAINS(app.banner("verdict"), "rejection looks wrong");
    }

    void wantedAcceptanceGoesThroughBoundWithCaveat()
    {
        PersonWindow app("3var-causal");
        app.click("moreAims");
        QTest::keyClick(&app.part<QComboBox>("targetKind"), Qt::Key_Down);
        app.type("target", "60");
        CHECK_NEAR(app.session.target(), 0.5 + 0.6 * 0.5, 1e-12);
        CHECK_CONTAINS(app.banner("caveat"), "promises nothing about the fitted classifier");
        app.click("cr-ind");
        QVERIFY(app.banner("caveat").isEmpty());
    }
};

ICR_TEST(PersonPlanTest)
#include "PersonPlanTest.moc"
