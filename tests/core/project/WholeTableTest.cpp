#include "core/base/Inquiry.h"
#include "core/base/Text.h"
#include "core/checks/Independence.h"
#include "core/classifier/Classifier.h"
#include "core/data/RowDesign.h"
#include "core/discover/Suggestion.h"
#include "core/import/ImportDraft.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/tables/TableReader.h"
#include "core/kernels/Kernels.h"
#include "core/project/document/Variables.h"
#include "core/project/fitting/Restepping.h"
#include "core/study/Cohort.h"
#include "core/study/GamingAudit.h"
#include "tests/support/Checks.h"

#include <fmt/ranges.h>

using namespace icr;
using namespace icr::test;

/// Weights, clusters and censoring on their way through a project.
class WholeTableTest : public QObject {
    Q_OBJECT

    using Lines = std::vector<std::string>;

    static TextTable textWith(std::string_view header, const Lines& lines)
    {
        return must(parseTable(fmt::format("{}\n{}\n", header, fmt::join(lines, "\n"))));
    }

    /// Each of these is a cause of "ok".
    static Diagram causesOfOk(const Lines& causes)
    {
        Diagram diagram;
        const NodeId ok = must(diagram.addNode("ok"));
        for (const std::string& cause : causes) {
            must(diagram.addEdge({must(diagram.addNode(cause)), ok}));
        }
        return diagram;
    }

    static Project fitted(const TextTable& text, const Lines& causes, std::vector<TableStep> steps)
    {
        return must(fitProject(text, causesOfOk(causes),
                               {.outcome = "ok",
                                .favourable = "1",
                                .steps = std::move(steps),
                                .answers = {{Choice::IndependentRows}}}))
            .project;
    }

    /// In the population a and b are independent. The sample has too few in whom both are high.
    static Lines survey()
    {
        Random random(Seed{3});
        Lines lines;
        while (lines.size() < 1500) {
            const double a = random.uniform();
            const double b = random.uniform();
            if (const double chance = a > 0.5 && b > 0.5 ? 0.15 : 0.9; random.chance(chance)) {
                lines.push_back(fmt::format("{:.3f},{:.3f},{:d},{:.3f},s{}", a, b,
                                            random.chance(sigmoid(4 * a + 2 * b - 3)), 1 / chance,
                                            random.below(150)));
            }
        }
        return lines;
    }

    static TextTable followed()
    {
        Random random(Seed{1});
        Lines lines;
        while (lines.size() < 600) {
            const double event = -10 * std::log(random.uniform());
            const double loss = 20 * random.uniform();
            lines.push_back(fmt::format("{},{:.2f},{:d},{:.2f}", lines.size() % 2,
                                        std::min(event, loss), loss < event,
                                        std::min(event, loss)));
        }
        return textWith("drug,time,ok,study_time", lines);
    }

    static Project frequencies()
    {
        return fitted(
            textWith("course,ok,n", {"0,0,900000", "0,1,100000", "1,0,50000", "1,1,150000"}),
            {"course"}, {WeighRows{"n"}});
    }

private slots:
    void everyClassifierLearnsFromCounts()
    {
        Project project = frequencies();
        QCOMPARE(project.table->rowCount(), 4U);
        for (const ClassifierKind kind :
             {ClassifierKind::Logistic, ClassifierKind::Forest, ClassifierKind::Boosted}) {
            project.classifier.kind = kind;
            project.classifier.forest.balanced = false;
            const Scenario scenario = must(prepare(project));
            CHECK_NEAR(scenario.inRow(0)->score, 0.1, 0.01);
            CHECK_NEAR(scenario.inRow(2)->score, 0.75, 0.01);
            CHECK_NEAR(static_cast<double>(scenario.rejectedCount()), 500'000, 2000);
            CHECK_NEAR(scenario.quality.accuracy, 1050.0 / 1200, 0.002);
            QCOMPARE(refit(scenario, project.classifier, 3).size(), 3U);
        }
    }

    void aStudyAndAnAuditTakePeopleByTheirWeight()
    {
        const Project project = frequencies();
        const Scenario scenario = must(prepare(project));
        const std::vector<Person> people = chooseRejected(scenario, 100, Seed{1});
        QCOMPARE(people.size(), 100U);
        QCOMPARE(std::ranges::count(people, 0U, &Person::row), 90);
        const GamingAudit audit = must(auditGaming(project, scenario, 5));
        CHECK_NEAR(static_cast<double>(audit.rejected) / static_cast<double>(audit.heldOut),
                   10.0 / 12, 0.002);
    }

    void rulesAndTheGraphAreThoseOfThePopulation()
    {
        const TextTable text = textWith("a,b,ok,w,school", survey());
        const auto isRejected = [](const Project& project) {
            return must(testIndependences(project, must(buildModel(project)))).rejectedCount() > 0;
        };
        const auto edgeCount = [](const Project& project) {
            return must(suggestGraph(std::span(project.table->columns).first(2), {},
                                     {.resamples = 2, .weighting = project.table->weighting}))
                .edges.size();
        };
        const Project plain = fitted(text, {"a", "b"}, {});
        QVERIFY(isRejected(plain) && edgeCount(plain) == 1);
        const Project project = fitted(text, {"a", "b"}, {WeighRows{"w"}});
        QVERIFY(!isRejected(project) && edgeCount(project) == 0);
        CHECK_NEAR(must(prepare(project)).context.summaries[nodeAt(0)].mean, 0.5, 0.025);
        QVERIFY(findVariable(project, "a")->rule.max > findVariable(plain, "a")->rule.max);
    }

    void theOrderOfWeightedRowsChangesNothing()
    {
        for (const std::vector<TableStep>& steps :
             {std::vector<TableStep>{WeighRows{"w"}}, {WeighRows{"w"}, ClusterRows{"school"}}}) {
            Lines lines = survey();
            const Project first = fitted(textWith("a,b,ok,w,school", lines), {"a", "b"}, steps);
            std::ranges::sort(lines);
            const Project second = fitted(textWith("a,b,ok,w,school", lines), {"a", "b"}, steps);
            QVERIFY(first.variables == second.variables);
            CHECK_NEAR(must(prepare(first)).context.threshold,
                       must(prepare(second)).context.threshold, 1e-9);
        }
    }

    void aClusterStaysInOneHalf()
    {
        const Project project =
            fitted(textWith("a,b,ok,w,school", survey()), {"a", "b"}, {ClusterRows{"school"}});
        const Scenario scenario = must(prepare(project));
        std::map<std::size_t, bool> heldOut;
        for (const Person* person : scenario.everyone()) {
            const bool own = scenario.holdsOut(*person);
            QCOMPARE(heldOut.try_emplace(project.table->weighting.clusters[person->row], own)
                         .first->second,
                     own);
        }
        QCOMPARE(heldOut.size(), 150U);
    }

    void twoTraitsOfClustersAreNotLinkedByTheirRows()
    {
        Random random(Seed{2});
        Lines lines;
        for (int school = 0; school < 40; ++school) {
            lines.resize(lines.size() + 50, fmt::format("{:.3f},{:.3f},{},{}", random.uniform(),
                                                        random.uniform(), school % 2, school));
        }
        const Project project =
            fitted(textWith("a,b,ok,school", lines), {"a", "b"}, {ClusterRows{"school"}});
        QCOMPARE(must(testIndependences(project, must(buildModel(project)))).rejectedCount(), 0U);
        QVERIFY(must(suggestGraph(std::span(project.table->columns).first(3), {},
                                  {.resamples = 2, .weighting = project.table->weighting}))
                    .edges.empty());
    }

    void aFollowUpTimeIsAskedAboutAndIsNeverALever()
    {
        FitOptions options{.outcome = "ok", .favourable = "1"};
        const Diagram diagram = causesOfOk({"drug", "time"});
        QCOMPARE(fitProject(followed(), diagram, options).error().kind, ErrorKind::OpenQuestion);

        options.answers = {{Choice::Uncensored}};
        const Project asItIs = must(fitProject(followed(), diagram, options)).project;
        QCOMPARE(findVariable(asItIs, "time")->rule.change, Permission::Locked);

        options.answers = {{Choice::Censored, {}, {"time", "5"}}};
        for (const Project& project : {must(fitProject(followed(), diagram, options)).project,
                                       must(withSteps(asItIs, {SetHorizon{"time", 5, "ok"}}))}) {
            QVERIFY(findVariable(project, "time") == nullptr);
            const Column& ok = *project.table->find("ok");
            CHECK_NEAR(summarize(ok.values, ok.censoringWeights).mean, std::exp(-0.5), 0.05);
        }
        CHECK_CONTAINS(errorOf(withSteps(asItIs, {SetHorizon{"time", 50, "ok"}})),
                       "nobody was followed that long");
    }

    void followUpAndClustersAreKnownByTheirUsualNames()
    {
        const auto asks = [](const char* time, const char* outcome) {
            TextTable table = followed();
            table.rename(1, time);
            table.rename(2, outcome);
            const auto fitted = fitProject(
                table, Diagram(),
                {.outcome = outcome, .favourable = "1", .unconnected = {"drug", outcome}});
            return !fitted && fitted.error().kind == ErrorKind::OpenQuestion;
        };
        for (const char* time : {"fu_years", "PFS months", "days_fu", "pyears", "months_on_book"}) {
            QVERIFY2(asks(time, "ok"), time);
        }
        QVERIFY(asks("years", "died") && asks("duration", "churned"));
        QVERIFY(!asks("fuel", "died") && !asks("smoke_years", "died") && !asks("cost", "died"));

        const auto clusters = [](const char* name) {
            Lines lines(120);
            for (int row = 0; std::string & line : lines) {
                line = fmt::format("{},1", row++ / 4);
            }
            Inquiry inquiry;
            return askAboutClusters(textWith(fmt::format("{},x", name), lines), inquiry) == name;
        };
        QVERIFY(clusters("school") && clusters("Household no") && clusters("clinicid"));
        QVERIFY(!clusters("school_years") && !clusters("class size"));
    }

    void theImportListsTheQuestionAndTakesItsAnswer()
    {
        ImportDraft draft;
        draft.setTable(std::make_shared<const ImportedTable>(ImportedTable{followed()}));
        draft.setOutcome("ok");
        draft.setFavourable("1");
        draft.setReview(must(draft.reviewing()({})));
        QCOMPARE(draft.questions().size(), 1U);
        QCOMPARE(draft.questions()[0].answers.size(), 2U);
        draft.answer(draft.questions()[0].answers[0]);
        QVERIFY(!draft.obstacle() && !draft.isUsed(1));
        Inquiry inquiry;
        QVERIFY(std::holds_alternative<SetHorizon>(
            must(makeProject(draft.order("trial"), inquiry, {})).project.steps.at(0)));
    }

    void theDesignSurvivesTheFile()
    {
        for (const Project& project :
             {frequencies(),
              fitted(textWith("a,b,ok,w,school", survey()), {"a"},
                     {WeighRows{"w"}, ClusterRows{"school"}}),
              fitted(followed(), {"drug"}, {SetHorizon{"time", 5, "ok"}})}) {
            const LoadedProject read = must(parseProject(serializeProject(project)));
            QVERIFY(read.warnings.empty() && read.project.steps == project.steps);
            QVERIFY(read.project.table->weighting == project.table->weighting);
            QVERIFY(isSameColumn(*read.project.table->find("ok"), *project.table->find("ok")));
        }
        CHECK_CONTAINS(errorOf(parseProject(replaceAll(serializeProject(frequencies()),
                                                       "\"counts\": [", "\"counts\": [1,"))),
                       "for each row");
    }
};

ICR_TEST(WholeTableTest)
#include "WholeTableTest.moc"
