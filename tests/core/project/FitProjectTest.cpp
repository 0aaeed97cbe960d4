#include "core/io/files/Files.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/tables/TableReader.h"
#include "core/model/Sampling.h"
#include "core/project/document/Scenario.h"
#include "core/project/editing/DiagramProject.h"
#include "core/project/editing/Obstacles.h"
#include "core/project/fitting/TableGaps.h"
#include "core/recourse/confidence/Forecast.h"
#include "tests/support/Checks.h"
#include "tests/support/Diagrams.h"
#include "tests/support/KnownTruth.h"

using namespace icr;
using namespace icr::test;

namespace {

Diagram diagram(std::string_view code)
{
    return must(importGraph(code)).diagram;
}

const ProjectVariable& variable(const Project& project, std::string_view name)
{
    return *std::ranges::find(project.variables, name,
                              [](const ProjectVariable& one) { return one.definition.name; });
}

TextTable smallTable()
{
    std::string text = "id,Hours per week,size,grade,passed\n";
    for (int row = 0; row < 60; ++row) {
        text +=
            fmt::format("{},{},{},{},{}\n", row + 1, row * 7 % 41,
                        std::array{"short", "middling", "tall"}[static_cast<std::size_t>(row % 3)],
                        row * 3 % 5 + 1, row * 7 % 41 + row % 11 > 24 ? "yes" : "no");
    }
    return must(parseTable(text));
}

} // namespace

class FitProjectTest : public QObject {
    Q_OBJECT

    TextTable m_table;
    FittedProject m_wcgs;

private slots:
    void initTestCase()
    {
        m_table = must(readTable(sourcePath("datasets/sources/wcgs.csv")));
        m_wcgs = must(fitProject(m_table,
                                 must(readDiagram(sourcePath("datasets/sources/wcgs.edges.csv"))),
                                 {"CHD69", "0", {"age0"}}));
    }

    void givesSensibleRules()
    {
        std::vector<double> values = m_wcgs.project.table->find("chol0")->values;
        std::erase_if(values, isGap);
        std::ranges::sort(values);
        const ActionRule& rule = variable(m_wcgs.project, "chol0").rule;
        // The standard deviation of this column.
        CHECK_NEAR(rule.cost, 1 / 43.42, 1e-5);
        QCOMPARE(rule.step, 1.0);
        CHECK_NEAR(*rule.min, values[values.size() / 20], 1);
        CHECK_NEAR(*rule.max, values[values.size() * 19 / 20], 1);
        QCOMPARE(rule.smallestMove, 11.0);
        QCOMPARE(variable(m_wcgs.project, "age0").rule.change, Permission::Locked);
        QCOMPARE(variable(fitSample(healthModel(), 500, Seed{1}), "sleep").rule.step, 0.1);
    }

    void rejectsAsManyAsFallIll()
    {
        const Scenario scenario = must(prepare(m_wcgs.project));
        CHECK_NEAR(static_cast<double>(scenario.rejected().size()) /
                       static_cast<double>(scenario.heldOut.size()),
                   257.0 / 3154, 0.015);
    }

    void countsGapsAndUnusedColumns()
    {
        QCOMPARE(m_wcgs.rowsWithGaps, 14U);
        QCOMPARE(m_wcgs.project.table->rowCount() - m_wcgs.rowsWithGaps, 3140U);
        CHECK_CONTAINS(QString::fromStdString(describeGaps(m_wcgs.project)),
                       R"(12 in "chol0", 2 in "arcus0")");
        QVERIFY(m_wcgs.unusedColumns ==
                (std::vector<std::string>{"id", "behpat0", "typechd", "time169"}));
    }

    void valuesStayInTheirDomainAndDoingNothingChangesNothing()
    {
        const Scenario scenario = must(prepare(m_wcgs.project));
        const Model& model = scenario.context.model;
        const NodeId cigarettes = *model.graph().find("ncigs0");
        for (const Values& person : must(sample(model, 2000, Seed{1}))) {
            QVERIFY(person[cigarettes] >= 0 &&
                    person[cigarettes] == std::floor(person[cigarettes]));
        }
        const NodeId behaviour = *model.graph().find("dibpat0");
        for (const Person& person : std::span(scenario.heldOut).first(100)) {
            Forecast forecast = must(Forecast::of(scenario.context, person.values));
            for (const Consequence& same :
                 must(forecast.consequences({{behaviour, person.values[behaviour]}}))) {
                QVERIFY(same.value == person.values[same.node] && same.chanceOfChange == 0);
            }
            for (const Consequence& after : must(forecast.consequences({{behaviour, 0}}))) {
                QVERIFY(after.value >= -1e-9);
            }
        }
    }

    void neitherThreadsNorEdgeOrderChangeAByte()
    {
        const auto saved = [&](std::string_view code, Threads threads) {
            return serializeProject(
                must(fitProject(m_table, diagram(code), {"chd69", "0"}, {threads})).project);
        };
        QVERIFY(saved("dag { age0 -> sbp0 -> chd69 age0 -> chd69 }", Threads::All) ==
                saved("dag { chd69 <- sbp0 chd69 <- age0 sbp0 <- age0 }", Threads::One));
    }

    void listsEveryNodeWithoutAColumn()
    {
        const Diagram graph = diagram("dag { hours_per_week -> passed sise -> passed luck }");
        const QString message = errorOf(fitProject(smallTable(), graph, {"passed", "yes"}));
        QVERIFY2(message.contains(R"("hours_per_week" (did you mean "Hours per week"?))"),
                 qPrintable(message));
        QVERIFY2(message.contains(R"("sise" (did you mean "size"?), "luck";)"),
                 qPrintable(message));
        QVERIFY2(message.contains(R"(without a node: "id")"), qPrintable(message));
        const Project project = must(fitProject(smallTable(), graph,
                                                {.outcome = "passed",
                                                 .favourable = "yes",
                                                 .matches = {{"hours_per_week", "hours per week"},
                                                             {"sise", "size"},
                                                             {"luck", ""}}}))
                                    .project;
        QVERIFY(variable(project, "luck").latent);
        QVERIFY(variable(project, "passed").definition.equation.find("`Hours per week`") !=
                std::string::npos);
    }

    void keepsEveryEdgeOfAGraphThatCannotRun()
    {
        const Diagram graph =
            diagram("dag { U [latent] U -> size U -> passed size -> grade -> size grade <-> passed "
                    "id -- passed grade -> grade }");
        const Project project = must(fitProject(smallTable(), graph, {"passed", "yes"})).project;
        const Diagram kept = must(diagramOf(project));
        QCOMPARE(kept.edges().size(), graph.edges().size());
        QCOMPARE(kept.nonDirectedEdges().size(), 2U);
        CHECK_CONTAINS(errorOf(prepare(project)), "no hidden common causes");

        const std::vector<Obstacle> found = obstaclesOf(project, Sketch(project), 50);
        const auto hidden =
            std::ranges::find(found, std::vector{variable(project, "U").id}, &Obstacle::variables);
        QVERIFY(hidden != found.end());
        QCOMPARE(hidden->remedies.size(), 1U);
        QCOMPARE(hidden->remedies[0].label, "Remove it");
    }

    void aTableWithoutAGraphGivesUnconnectedVariables()
    {
        const FittedProject fitted = must(fitProject(
            smallTable(), Diagram(),
            {.outcome = "passed", .favourable = "yes", .unconnected = {"passed", "id", "size"}}));
        QCOMPARE(fitted.project.variables.size(), 3U);
        QVERIFY(must(prepare(fitted.project)).context.model.graph().edges().empty());
        QCOMPARE(fitted.warnings.size(), 1U);
        QCOMPARE(fitted.warnings[0].concern, ColumnConcern::Identifier);
    }

    void takesTheUsersKindsAndOrder()
    {
        const auto fitWith = [](std::vector<ColumnChoice> choices) {
            return fitProject(
                smallTable(), diagram("dag { size -> grade -> passed }"),
                {.outcome = "passed", .favourable = "yes", .columns = std::move(choices)});
        };
        const Project project = must(fitWith({{"size", {}, {"Short", "Middling", "Tall"}},
                                              {"grade", ValueKind::Ordered}}))
                                    .project;
        QCOMPARE(project.table->find("size")->values[2], 2.0);
        QVERIFY(variable(project, "grade").definition.equation.starts_with("ordered_logit("));
        QCOMPARE(variable(project, "grade").definition.levels.back(), "5");
        CHECK_CONTAINS(errorOf(fitWith({{"size", {}, {"short", "tall"}}})), "row 2");
        CHECK_CONTAINS(errorOf(fitWith({{"size", ValueKind::Binary}})), "a binary column has 2");
        CHECK_CONTAINS(errorOf(fitWith({{"size", ValueKind::Whole}})), "row 1");
    }

    void refitsOnTheParentsThatTheEquationNames()
    {
        Project project = m_wcgs.project;
        project.variables[3].definition.equation = "height0 + (";
        project.variables[3].fitted = false;
        project.outcome.clear();
        const Project refitted = must(refitVariables(project, std::array{project.variables[3].id}));
        QVERIFY(parseEquation(refitted.variables[3].definition.equation)->names() ==
                std::vector<std::string>{"height0"});
        QVERIFY(refitted.variables[3].fitted);
        QVERIFY(refitted.variables[3].rule == project.variables[3].rule);
        QVERIFY(refitted.variables[4] == project.variables[4]);
    }

    void reportsProgressAndCanBeCancelled()
    {
        const std::stop_source source;
        std::size_t calls = 0;
        const auto cancel = [&](std::size_t, std::size_t) {
            ++calls;
            source.request_stop();
        };
        QCOMPARE(errorOf(fitProject(m_table, diagram("dag { age0 -> sbp0 -> chd69 }"),
                                    {"chd69", "0"}, {Threads::One, source.get_token(), cancel})),
                 "cancelled");
        QCOMPARE(calls, 1U);
    }

    void reportedConfidenceIsTheTrueOne()
    {
        const Project truth = healthModel();
        const Promises promises = tryRecommendations(truth, fitSample(truth, 5000, Seed{1}), 40);
        QVERIFY(promises.kept.size() >= 30);
        CHECK_NEAR(promises.meanAbsoluteGap(), 0, 0.02);
    }

    void publicTablesYieldRecommendations_data()
    {
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("favourable");
        QTest::newRow("student-mat.csv") << "G3"
                                         << ">=10";
        QTest::newRow("processed.cleveland.data") << "(num) (the predicted attribute)"
                                                  << "0";
        QTest::newRow("brfss2015_diabetes_subset.csv") << "Diabetes_binary"
                                                       << "0";
    }

    void publicTablesYieldRecommendations()
    {
        QFETCH(QString, outcome);
        QFETCH(QString, favourable);
        std::filesystem::path path = sharedPath("data/public") / QTest::currentDataTag();
        if (!std::filesystem::exists(path)) {
            QSKIP("The shared folder is absent.");
        }
        const TextTable table = must(readTable(path));
        FitOptions options{outcome.toStdString(), favourable.toStdString()};
        options.assume = true;
        Project project =
            must(
                fitProject(table, must(readDiagram(path.replace_extension(".edges.csv"))), options))
                .project;
        // Each lever of the Cleveland table has an interval that includes 0.
        project.provenSteps = table.rowCount() > 303;
        const Scenario scenario = must(prepare(project));
        const std::vector<Person> rejected = scenario.rejected();
        QVERIFY(std::ranges::any_of(std::span(rejected).first(10), [&](const Person& person) {
            return must(findRecourse(scenario.context, person.values,
                                     {.aim = Aim{Aim::Kind::RiskCut, 0.1}}))
                       .recommendations.front()
                       .status == Status::Found;
        }));
    }
};

ICR_TEST(FitProjectTest)
#include "FitProjectTest.moc"
