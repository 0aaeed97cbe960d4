#include "tests/support/Studies.h"
#include "tests/ui/support/PersonWindow.h"
#include "ui/charts/FigureView.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QTableView>

using namespace icr;
using namespace icr::ui;
using namespace icr::test;

namespace {

/// Starts a search that would take minutes, and waits until it shows generations.
bool startEndlessSearch(PersonWindow& app)
{
    app.document.edit("endless", [](Project& project) {
        project.search = {.populationSize = 2000, .generations = maxGenerations, .patience = 0};
    });
    return QTest::qWaitFor([&] { return app.session.run().history.size() > 3; }, 60'000);
}

} // namespace

class PersonSearchTest : public QObject {
    Q_OBJECT

private slots:
    void runningThePageTakesWhatIsStillBeingTyped()
    {
        PersonWindow app("3var-causal");
        app.showTab("Search");
        auto& population = app.part<QWidget>("population");
        app.window.activateWindow();
        population.setFocus();
        QTRY_VERIFY(population.hasFocus());
        QTest::keyClick(&population, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&population, "8");
        app.window.runPage();
        app.settle();
        QCOMPARE(app.document.project().search.populationSize, 8U);
    }

    void frontGrowsLiveAndCancelKeepsBestSoFar()
    {
        PersonWindow app("3var-causal");
        QVERIFY(startEndlessSearch(app));
        const auto& chart = app.part<FigureView>("front");
        QTRY_VERIFY(chart.figure().title.startsWith("Generation"));
        const QString earlier = chart.figure().title;
        QTRY_VERIFY(chart.figure().title != earlier);
        QVERIFY(app.session.isSearching());

        app.click("cancel");
        QVERIFY(app.session.run().wasCancelled());
        QVERIFY(app.shown().plan().improvement.value >= 0.9);
        QVERIFY(!app.part<QAbstractButton>("cancel").isEnabled());
    }

    void jobListCancelsToo()
    {
        PersonWindow app("3var-causal");
        QVERIFY(startEndlessSearch(app));
        const auto visibleButton = [&]() -> QAbstractButton* {
            const auto buttons = app.window.findChildren<QAbstractButton*>("cancelJob");
            const auto found = std::ranges::find_if(buttons, &QWidget::isVisible);
            return found == buttons.end() ? nullptr : *found;
        };
        QTRY_VERIFY(visibleButton());
        QTest::mouseClick(visibleButton(), Qt::LeftButton);
        app.settle();
        QVERIFY(app.session.run().wasCancelled());
    }

    void editDuringRunSupersedesIt()
    {
        PersonWindow app("3var-causal");
        QVERIFY(startEndlessSearch(app));
        app.document.edit("model", [](Project& project) {
            project.search = {};
            project.variables.erase(project.variables.begin() + 2);
            project.variables.back().definition.equation = "bernoulli(sigmoid(x1 + x2))";
        });
        QVERIFY(app.session.isStale());
        app.settle();
        QVERIFY(!app.session.isStale());
        QCOMPARE(app.shown().person->model().size(), 3U);
        QCOMPARE(app.session.run().recourse()->stopReason, StopReason::Stagnation);
    }

    void brokenModelLeavesResultsStaleWithReason()
    {
        PersonWindow app("3var-causal");
        app.edit([](Project& project) {
            project.variables[1].definition.equation = "x1 + normal(0, -1)";
        });
        QVERIFY(app.session.isStale());
        CHECK_CONTAINS(app.banner("verdict"), "x2");
    }

    void closingDuringRunStopsIt()
    {
        auto app = std::make_unique<PersonWindow>("3var-causal");
        app->showTab("Why it works");
        QVERIFY(startEndlessSearch(*app));
        const std::weak_ptr<const Scenario> scenario = app->document.scenario();
        app.reset();
        QVERIFY(scenario.expired());
    }

    void pausesStepsAndReplays()
    {
        PersonWindow app("3var-causal");
        const Playback& playback = app.workspace.playback();
        app.showTab("Search");
        app.click("step");
        app.click("step");
        QCOMPARE(playback.generation()->generation, 1U);
        CHECK_CONTAINS(app.part<FigureView>("replayChart").figure().title, "Generation 1 ");
        app.click("play");
        QTRY_VERIFY(playback.frame() > 1U);
        app.click("play");
        QVERIFY(!playback.isPlaying());
        const std::size_t paused = playback.frame().value();
        app.click("back");
        QCOMPARE(playback.frame(), paused - 1);
    }

    void runsAreKeptAndASettingCanBeSwept()
    {
        PersonWindow app("3var-causal");
        app.showTab("Search");
        app.type("population", "8");
        QCOMPARE(app.part<QTableView>("runs").model()->rowCount(), 2);
        const auto& curves = app.part<FigureView>("convergence").figure().series;
        QVERIFY(std::ranges::any_of(
            curves, [](const Series& own) { return own.name.startsWith("Run 1"); }));

        app.click("sweep");
        app.part<QLineEdit>("sweptValues").setText("4, 40");
        app.click("runSweep");
        const auto rows = csvRows(app.part<FigureView>("sweepCost").figure().csv);
        QCOMPARE(rows.size(), 10U);
    }

    void aGenerationIsShownPartByPartFromARandomStart()
    {
        PersonWindow app("3var-causal");
        app.showTab("Search");
        app.click("watchRandomStart");
        QVERIFY(!app.document.project().search.scouting);
        QStringList titles;
        for (int step = 0; step < 6; ++step) {
            const Figure& figure = app.part<FigureView>("replayChart").figure();
            titles << figure.title.section(' ', 1, 1) + ' ' + figure.note.section('.', 0, 0);
            app.click("step");
        }
        QCOMPARE(titles, (QStringList{"0 Ranks", "1 Crossover", "1 Mutation", "1 Children",
                                      "1 Survival", "1 Ranks"}));
    }

    void settingsReachTheSearch()
    {
        PersonWindow app("3var-causal");
        app.showTab("Search");
        app.type("population", "20");
        app.type("generations", "3");
        app.type("maxChanges", "1");
        QCOMPARE(app.session.run().recourse()->generations, 3U);
        const SearchProgress& last = *app.session.run().history.back();
        QCOMPARE(last.front.size() + last.dominated.size(), 20U);
        QCOMPARE(app.session.person()->context().maxChanges, 1U);
        QCOMPARE(app.part<FigureView>("convergence").figure().series[0].points.size(), 4U);

        auto& presets = app.part<QComboBox>("preset");
        QCOMPARE(presets.currentIndex(), -1);
        QTest::keyClick(&presets, Qt::Key_End);
        QCOMPARE(app.document.project().search.generations, 600U);
    }
};

ICR_TEST(PersonSearchTest)
#include "PersonSearchTest.moc"
