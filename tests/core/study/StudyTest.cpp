#include "core/classifier/Classifier.h"
#include "core/io/reports/StudyCsv.h"
#include "core/model/Sampling.h"
#include "tests/support/Studies.h"

#include <set>

using namespace icr;
using namespace icr::test;

namespace {

const StudySettings smallStudy{.methods = {Method::Ce, Method::IcrIndividual},
                               .targets = {0.9, 0.75},
                               .individuals = 20,
                               .runs = 2};

Project badgeTable(std::size_t rows)
{
    Project project = badgeProject();
    const Model model = must(buildModel(project));
    Table table{{{"skill"}, {"y", ValueKind::Binary, {"0", "1"}}, {"badge"}}};
    for (const Values& row : must(sample(model, rows, Seed{5}))) {
        for (const NodeId node : model.graph().nodes()) {
            table.columns[indexOf(node)].values.push_back(row[node]);
        }
    }
    project.table = std::make_shared<const Table>(std::move(table));
    return project;
}

double meanIn(const StudyReport& report, Method method, Measure measure)
{
    return (*findArm(report.summaries[0].arms, Arm::of(method, 0.9)))[measure].value().mean;
}

} // namespace

class StudyTest : public QObject {
    Q_OBJECT

private slots:
    void drawsDifferentRejectedPeopleOfTheHeldOutHalfInEachRun()
    {
        const StudyResults results = must(runStudy({badgeProject()}, smallStudy));
        QVERIFY(!results.partial);
        QVERIFY(results.warnings.empty());
        QCOMPARE(results.progress.done, results.progress.total);
        QVERIFY(results.arms == (std::vector<Arm>{{Method::Ce},
                                                  {Method::IcrIndividual, 0.75},
                                                  {Method::IcrIndividual, 0.9}}));
        std::set<double> skills;
        for (std::size_t run = 0; run < 2; ++run) {
            const Scenario scenario = must(prepare(projectOfRun(results.projects[0], run)));
            for (const auto& participant : results.projects[0].runs[run].participants) {
                const Person& person = scenario.heldOut.at(participant->person.row - 300);
                QVERIFY(person.values == participant->person.values);
                QVERIFY(scenario.rejects(person));
                skills.insert(person.values[nodeAt(0)]);
            }
        }
        QCOMPARE(skills.size(), 40U);
    }

    // Raising the skill can only turn the outcome on, and the badge then rises by exactly 2.
    void carriesActionsOutWithEachPersonsOwnNoise()
    {
        const StudyResults results = must(runStudy({badgeProject()}, smallStudy));
        const Scenario scenario = must(prepare(badgeProject()));
        std::size_t checked = 0;
        for (const auto& participant : results.projects[0].runs[0].participants) {
            const Values& before = participant->person.values;
            const ArmResult& gaming = participant->advice[0];
            QCOMPARE(gaming.action.size(), 1U);
            QCOMPARE(gaming.action[0].node, nodeAt(2));
            QCOMPARE(gaming.realised->improved, before[nodeAt(1)] == 1);

            const ArmResult& advice = participant->advice[2];
            QVERIFY(advice.realised->improved || before[nodeAt(1)] == 0);
            Values after = before;
            after[nodeAt(0)] = advice.action.at(0).value;
            after[nodeAt(2)] += 2 * ((advice.realised->improved ? 1 : 0) - before[nodeAt(1)]);
            QCOMPARE(advice.realised->accepted, scenario.context.classifier->scoreOf(after) >= 0.5);
            ++checked;
        }
        QCOMPARE(checked, 20U);
    }

    void summarizesOverThoseWhoActedAndThenOverRuns()
    {
        const auto person = [](Status status, double cost, bool improved) {
            ArmResult advice{.status = status, .cost = cost};
            if (status == Status::Found) {
                advice.realised = RealisedOutcome{improved, true};
            }
            return std::make_shared<const Participant>(Participant{{}, {advice}});
        };
        StudyResults results{.arms = {{Method::Ce}}};
        results.projects.push_back({"Test", {}, must(buildModel(badgeProject()))});
        results.projects[0].runs = {
            {.participants = {person(Status::Found, 1, true), person(Status::Found, 3, false),
                              person(Status::Unreachable, 50, false),
                              person(Status::Already, 0, false)}},
            {.participants = {person(Status::Found, 6, true)}},
            {}};
        const ArmSummary summary = summarize(results)[0].arms[0];
        QCOMPARE(summary.runs, 2U);
        QCOMPARE(summary[Measure::Recommended]->mean, 0.75);
        QCOMPARE(summary[Measure::Improved]->mean, 0.75);
        QCOMPARE(summary[Measure::Cost]->mean, 4.0);
        CHECK_NEAR(summary[Measure::Cost]->deviation.value(), std::sqrt(8), 1e-12);
        QVERIFY(!summary[Measure::AcceptedRefit]);
    }

    void countsTheVariablesActedOn()
    {
        const StudyReport report = studyOf({badgeProject()}, smallStudy);
        const std::vector<ActedOn>& actedOn = report.summaries[0].actedOn;
        QCOMPARE(actedOn[0].nonCausesOnly, 40U);
        QCOMPARE(actedOn[0].changed[nodeAt(2)], 40U);
        QCOMPARE(actedOn[2].causesOnly, 40U);
        QCOMPARE(actedOn[2].changed[nodeAt(2)], 0U);
        QCOMPARE(actedOn[2].both(), 0U);
    }

    void givesTheSameBytesOnOneThreadAndBesideOtherProjects()
    {
        const StudySettings settings{.individuals = 6, .runs = 3, .rounds = 1};
        const StudyReport one(must(runStudy({badgeProject()}, settings, Threads::One)));
        const StudyReport all = studyOf({badgeProject()}, settings);
        QCOMPARE(peopleCsv(one), peopleCsv(all));
        QCOMPARE(retrainingCsv(one), retrainingCsv(all));
        const StudyReport two = studyOf({badgeProject(), badgeProject()}, settings);
        QVERIFY(resultsCsv(two).starts_with(resultsCsv(one)));
        QCOMPARE(two.results.projects[1].name, "Test (2)");
    }

    void keepsWhatIsFinishedWhenCancelled_data()
    {
        QTest::addColumn<std::size_t>("people");
        QTest::newRow("among the people") << std::size_t{7};
        QTest::newRow("during retraining") << std::size_t{50};
    }

    void keepsWhatIsFinishedWhenCancelled()
    {
        QFETCH(std::size_t, people);
        StudySettings settings = smallStudy;
        settings.rounds = 1;
        std::stop_source source;
        std::vector<std::size_t> shown;
        const StudyObserver observer{
            [&](StudyProgress progress) { progress.done == people&& source.request_stop(); },
            [&](const StudyResults& live) { shown.push_back(summarize(live)[0].people); },
            std::chrono::milliseconds(0)};
        const StudyReport cut(
            must(runStudy({badgeProject()}, settings, Threads::One, source.get_token(), observer)));
        QVERIFY(cut.results.partial);
        QCOMPARE(shown.size(), people);
        QCOMPARE(shown[4], 5U);
        QCOMPARE(cut.summaries[0].people, std::min<std::size_t>(people, 40));
        QVERIFY(cut.results.projects[0].runs[0].retraining.empty());

        const auto whole = csvRows(peopleCsv(studyOf({badgeProject()}, settings)));
        auto rows = csvRows(peopleCsv(cut));
        for (std::size_t row = 0; row < rows.size(); ++row) {
            QCOMPARE(rows[row].extract("note").mapped(), "partial results");
            QVERIFY(rows[row] == whole[row]);
        }
    }

    void returnsAnEmptyPartialStudyIfCancelledAtOnce()
    {
        std::stop_source source;
        source.request_stop();
        const StudyReport report(
            must(runStudy({badgeProject()}, smallStudy, Threads::All, source.get_token())));
        QVERIFY(report.results.partial);
        QCOMPARE(csvRows(resultsCsv(report))[0]["runs"], "0");
    }

    void wearsOutAdviceThatGamesTheClassifier()
    {
        StudySettings settings = smallStudy;
        settings.individuals = 60;
        settings.rounds = 3;
        const StudyReport report = studyOf({badgeProject()}, settings);
        const auto& rounds = report.summaries[0].retraining;
        QCOMPARE(rounds[0].size(), 4U);
        QCOMPARE(rounds[0][0].accepted->mean, 1.0);
        QVERIFY(rounds[0][3].accepted->mean < 0.3);
        QVERIFY(rounds[1][3].accepted->mean > 0.8);
        QCOMPARE(report.results.projects[0].runs[1].retraining[0][2].acted, 60U);
        QCOMPARE(report.results.progress.done, report.results.progress.total);
    }

    // The table is a sample of the model, so the promise holds for its rows as well. With 400
    // people the observed share has a standard error of 0.015.
    void simulatesATablesPeopleUnderTheModelAndSaysSo()
    {
        const Project project = badgeTable(2000);
        const StudyReport report = studyOf(
            {project},
            {.methods = {Method::IcrIndividual}, .targets = {0.9}, .individuals = 400, .runs = 1});
        CHECK_NEAR(meanIn(report, Method::IcrIndividual, Measure::Improved),
                   meanIn(report, Method::IcrIndividual, Measure::ExpectedImprovement), 0.045);
        for (const std::string& csv : {resultsCsv(report), peopleCsv(report), claimsCsv(report),
                                       variablesCsv(report), auditCsv(report)}) {
            QCOMPARE(csvRows(csv).back()["note"], "outcomes simulated under the fitted model");
        }
    }

    void keepsACautiousProjectCautious()
    {
        Project project = badgeTable(2000);
        project.variables[1].fitted = true;
        const StudySettings settings{
            .methods = {Method::IcrIndividual}, .targets = {0.9}, .individuals = 5, .runs = 1};
        const double usual =
            meanIn(studyOf({project}, settings), Method::IcrIndividual, Measure::Cost);
        project.cautious = true;
        QVERIFY(meanIn(studyOf({project}, settings), Method::IcrIndividual, Measure::Cost) > usual);
    }

    void warnsOfTooFewPeopleAndOfAMethodWithNothingToActOn()
    {
        Project project = badgeProject();
        project.rows = 40;
        project.variables[0].rule.change = Permission::Locked;
        const StudyReport report = studyOf({project}, smallStudy);
        QCOMPARE(report.results.warnings.size(), 2U);
        CHECK_CONTAINS(QString::fromStdString(report.results.warnings[0]),
                       "rejected people, not 20");
        CHECK_CONTAINS(QString::fromStdString(report.results.warnings[1]),
                       "all of them are locked");
        QCOMPARE(meanIn(report, Method::IcrIndividual, Measure::Recommended), 0.0);
        QCOMPARE(meanIn(report, Method::Ce, Measure::Recommended), 1.0);
        QCOMPARE(report.results.progress.done, report.results.progress.total);
    }

    void warnsIfNobodyIsRejected()
    {
        Project project = badgeProject();
        project.classifier.threshold = 1e-9;
        const StudyReport report = studyOf({project}, {.individuals = 3, .runs = 1, .rounds = 1});
        CHECK_CONTAINS(QString::fromStdString(report.results.warnings.at(0)), "rejects nobody");
        QVERIFY(!report.summaries[0].arms[0][Measure::Recommended]);
    }

    void refusesBadSettingsAndProjects()
    {
        const std::vector projects{badgeProject()};
        CHECK_CONTAINS(errorOf(runStudy({}, {})), "at least one project");
        CHECK_CONTAINS(errorOf(runStudy(projects, {.methods = {}})), "at least one method");
        CHECK_CONTAINS(errorOf(runStudy(projects, {.targets = {gap}})), "between 0 and 1");
        CHECK_CONTAINS(errorOf(runStudy(projects, {.runs = 0})), "runs must be from 1");
        CHECK_CONTAINS(errorOf(runStudy(projects, {.individuals = 100'000})), "the limit is");
        const Project constant = studyProject(R"~({"name": "x", "equation": "normal(0, 1)"},
                                                  {"name": "y", "equation": "bernoulli(0*x)"})~");
        CHECK_CONTAINS(errorOf(runStudy({constant}, {})), "Test: the outcome \"y\" is 0 in all");
    }
};

ICR_TEST(StudyTest)
#include "StudyTest.moc"
