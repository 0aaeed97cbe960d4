#include "core/io/project/WorkFile.h"
#include "core/io/reports/StudyActions.h"
#include "core/io/reports/StudyCsv.h"
#include "tests/support/IcrRunner.h"
#include "tests/support/Studies.h"

using namespace icr;
using namespace icr::test;

class GivenMethodTest : public QObject {
    Q_OBJECT

    static auto rowsOf(IcrRunner& icr, const QString& arguments)
    {
        if (icr.run(arguments) != 0) {
            qFatal("%s", qPrintable(icr.messages()));
        }
        return csvRows(icr.output().toStdString());
    }

private slots:
    void whatIfRepeatsTheFiguresOfRecourse()
    {
        IcrRunner icr("models");
        for (const QString project : {"wcgs", "german-credit", "7var-covid"}) {
            auto plans =
                rowsOf(icr, "recourse " + project + " --limit 3 --method ce --method icr-ind");
            icr.put("plans.csv", icr.output().toStdString());
            auto again = rowsOf(icr, "whatif " + project + " --people plans.csv --id row");
            QCOMPARE(again.size(), plans.size());
            for (std::size_t at = 0; at < plans.size(); ++at) {
                QVERIFY(again[at]["id"] == plans[at]["row"] &&
                        again[at]["method"] == plans[at]["method"] &&
                        again[at]["broken_rules"].empty());
                for (const char* figure :
                     {"score", "cost", "confidence", "improvement", "acceptance"}) {
                    CHECK_NEAR(std::stod(again[at][figure]), std::stod(plans[at][figure]), 1e-9);
                }
            }
        }
    }

    void everyRowOfAFileGetsARowOfResults()
    {
        IcrRunner icr("models");
        icr.put("people.csv",
                "who,x1,x2,x3,set:x1\n007,0,0,-3,0.55\nb,lots,0,0,\n=c,-1,,-2,\nd,0,0,0,much\n");
        auto rows = rowsOf(icr, "whatif 3var-causal --people people.csv --id who --assume");
        QCOMPARE(rows.size(), 4U);
        QVERIFY(rows[0]["id"] == "007" && rows[0]["set:x1"] == "0.55" &&
                !rows[0]["broken_rules"].empty());
        QVERIFY(rows[2]["id"] == "=c" && rows[2]["cost"] == "0");
        QVERIFY(rows[3]["status"] == "skipped" &&
                rows[3]["reason"].find("much") != std::string::npos);
        CHECK_CONTAINS(icr.messages(), "of 4 rows cannot be used");
        QCOMPARE(rowsOf(icr, "recourse 3var-causal --people people.csv --assume").size(), 4U);

        QCOMPARE(icr.run("recourse 3var-causal --people people.csv --id nobody --assume"), 2);
    }

    void aValueThatThePersonHasHoldsAFeatureThatWouldFollow()
    {
        IcrRunner icr("models");
        icr.put("people.csv", "x1,x2,x3,set:x1,set:x2\n0,0,-3,1,\n0,0,-3,1,0\n0,0,-3,1,0.000001\n"
                              "0,0,-3,0,1\n0,0,-3,,1\n");
        auto rows = rowsOf(icr, "whatif 3var-causal --people people.csv");
        const auto improvement = [&](std::size_t row) {
            return *parseNumber(rows[row]["improvement"]);
        };
        QVERIFY(std::abs(improvement(1) - improvement(2)) < 1e-4);
        QVERIFY(improvement(1) < improvement(0) - 0.05);
        QVERIFY(rows[1]["set:x2"] == "0" && rows[1]["cost"] == rows[0]["cost"]);
        QVERIFY(rows[3]["set:x1"].empty() && improvement(3) == improvement(4));
    }

    void aWhatIfIsJudgedByTheBudgetAndTheAcceptanceThatAreAsked()
    {
        IcrRunner icr("models");
        icr.put("people.csv", "x1,x2,x3,set:x3\n0,0,-3,-1\n");
        const std::string command = "whatif 3var-causal --people people.csv --target 0.01";
        QCOMPARE(rowsOf(icr, command)[0]["acceptance"], "0");
        QVERIFY(rowsOf(icr, command)[0]["status"] != "short");
        QCOMPARE(rowsOf(icr, command + " --accepted 0.5")[0]["status"], "short");
        QCOMPARE(rowsOf(icr, "whatif 3var-causal --people people.csv --budget 1")[0]["status"],
                 "over_budget");
    }

    void aStudyRepeatsItsOwnMethodFromTheOutputOfRecourse()
    {
        IcrRunner icr("models");
        const QString study =
            "study 3var-noncausal --runs 1 --individuals 20 --method icr-ind --target 0.9 ";
        QCOMPARE(icr.run(study + "--table applicants -o applicants.csv"), 0);
        QCOMPARE(icr.run("recourse 3var-noncausal --people applicants.csv -o mine.csv"), 0);
        auto rows = rowsOf(icr, study + "--actions mine.csv");
        QVERIFY(rows.size() == 2 && rows[1]["method"] == "mine" && rows[1]["breaks_rules"] == "0");
        for (const char* figure : {"recommended", "improved", "accepted", "accepted_refit", "cost",
                                   "expected_improvement"}) {
            CHECK_NEAR(std::stod(rows[1][figure]), std::stod(rows[0][figure]), 1e-5);
        }
        CHECK_NEAR(std::stod(rows[1]["cheapest_as_improving"]), std::stod(rows[1]["cost"]), 1e-4);
        QCOMPARE(icr.run(study + "--seed 5 --actions mine.csv"), 2);
    }

    void aGamingMethodIsExposedAndSaved()
    {
        Project project = badgeProject();
        const StudySettings settings{
            .methods = {Method::Ce}, .individuals = 10, .runs = 2, .rounds = 1};
        const StudyResults plain = must(runStudy({project}, settings));
        std::string file = "id,set:badge\n";
        for (auto& row : csvRows(applicantsCsv(plain))) {
            file += row["id"] + ",30\n";
        }
        const GivenActions given = must(readGivenActions(must(parseTable(file)), plain, "Badges"));
        const auto results = std::make_shared<const StudyResults>(
            must(withGivenMethod(plain, "Badges", given.actions)));
        const StudyReport report(*results);
        const ArmSummary& summary = report.summaries[0].arms.back();
        QCOMPARE(summary[Measure::Accepted]->mean, 1.0);
        QCOMPARE(summary[Measure::Improved]->mean,
                 report.summaries[0].idle[Measure::Improved]->mean);
        const GivenSummary beside = summarizeGivenMethod(results->projects[0]);
        QVERIFY(beside.improvement.cheapest == 0 &&
                beside.acceptance.cheapest < beside.acceptance.cost / 2);

        const Notebook notebook{
            .study = KeptStudy{{.openProject = true, .settings = settings}, results}};
        const LoadedWork work = must(parseWork(must(serializeWork(project, notebook))));
        const StudyReport reopened(*work.notebook.study.value().results);
        QVERIFY(peopleCsv(reopened) == peopleCsv(report) &&
                retrainingCsv(reopened) == retrainingCsv(report));
    }
};

ICR_TEST(GivenMethodTest)
#include "GivenMethodTest.moc"
