#include "core/base/Numbers.h"
#include "core/io/reports/StudyCsv.h"
#include "core/io/reports/StudyTypeset.h"
#include "core/paper/Formats.h"
#include "core/study/Claims.h"
#include "tests/support/Studies.h"

using namespace icr;
using namespace icr::test;

namespace {

/// Only those with much skill can reach 90%.
Project cappedProject()
{
    Project project = studyProject(R"~({"name": "skill", "equation": "normal(0, 1)", "step": 0.1},
        {"name": "y", "equation": "bernoulli(sigmoid(2*skill))"})~",
                                   4000);
    project.variables[0].rule.largestMove = 1.3;
    return project;
}

} // namespace

class BaselinesTest : public QObject {
    Q_OBJECT

private slots:
    void ratesOverAllCountTheOthersAsDoingNothing()
    {
        const StudyReport report = studyOf(
            {cappedProject()},
            {.methods = {Method::IcrIndividual}, .targets = {0.9}, .individuals = 900, .runs = 1});
        double idle = 0;
        double all = 0;
        const auto& people = report.results.projects[0].runs[0].participants;
        for (const auto& participant : people) {
            const ArmResult& advice = participant->advice[0];
            const double skill = participant->person.values[nodeAt(0)];
            idle += 1 / (1 + std::exp(-2 * skill));
            all += 1 / (1 + std::exp(-2 * (advice.realised ? advice.action.at(0).value : skill)));
        }
        const ProjectSummary& summary = report.summaries[0];
        const double acted = summary.arms[0][Measure::Recommended]->mean;
        QVERIFY(acted > 0.05 && acted < 0.3);
        CHECK_NEAR(summary.idle[Measure::Improved]->mean, idle / static_cast<double>(people.size()),
                   0.04);
        CHECK_NEAR(summary.armsOverAll[0][Measure::Improved]->mean,
                   all / static_cast<double>(people.size()), 0.04);
        QCOMPARE(summary.idle[Measure::Accepted]->mean, 0.0);
        CHECK_NEAR(summary.armsOverAll[0][Measure::Accepted]->mean,
                   acted * summary.arms[0][Measure::Accepted]->mean, 1e-9);

        auto row = csvRows(resultsCsv(report)).at(0);
        CHECK_NEAR(parseNumber(row["all_improved"]).value(),
                   summary.armsOverAll[0][Measure::Improved]->mean, 1e-5);
        CHECK_NEAR(parseNumber(row["idle_improved"]).value(), summary.idle[Measure::Improved]->mean,
                   1e-5);
    }

    void claimsSayWhenTheyCannotBeJudged()
    {
        const StudyReport report = studyOf({cappedProject(), badgeProject()},
                                           {.targets = {0.9}, .individuals = 30, .runs = 1});
        const auto judged = [&](Claim claim, std::size_t project) {
            return judge(claim, report.results.projects[project], report.summaries[project]);
        };
        QCOMPARE(judged(Claim::OnlyIcrImproves, 0).verdict(), Verdict::DoesNotApply);
        QCOMPARE(judged(Claim::IcrCostsMoreThanCe, 0).verdict(), Verdict::TooFew);
        QVERIFY(!judged(Claim::IcrCostsMoreThanCe, 0).reason.empty());
        QCOMPARE(judged(Claim::IcrCostsMoreThanCe, 1).verdict(), Verdict::Holds);
        QVERIFY(judged(Claim::OnlyIcrImproves, 1).reason.empty());
    }

    void costsAreAveragedOverExperiments()
    {
        const StudyReport report = studyOf({badgeProject(), shippedProject("3var-causal")},
                                           {.methods = {Method::IcrIndividual},
                                            .targets = {0.75, 0.9},
                                            .individuals = 10,
                                            .runs = 2});
        double sum = 0;
        for (auto row : csvRows(resultsCsv(report))) {
            sum += parseNumber(row["cost"]).value();
        }
        auto average = csvRows(costsCsv(report)).at(0);
        QCOMPARE(average["experiments"], "4");
        CHECK_NEAR(parseNumber(average["cost"]).value(), sum / 4, 1e-4);
        CHECK_CONTAINS(QString::fromStdString(paper::latexTablesOf(costsDocument(report))),
                       QString::number(sum / 4, 'f', 2).chopped(1));

        StudyResults fitted = report.results;
        fitted.projects[1].simulated = true;
        QCOMPARE(csvRows(costsCsv(StudyReport(fitted))).at(0)["note"], simulatedCaveat);
    }
};

ICR_TEST(BaselinesTest)
#include "BaselinesTest.moc"
