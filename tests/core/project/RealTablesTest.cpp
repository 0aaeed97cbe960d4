#include "core/advice/Advise.h"
#include "core/data/MissingCodes.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/tables/TableReader.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/BanText.h"
#include "core/project/fitting/FitProject.h"
#include "core/recourse/ActionSpace.h"
#include "tests/support/Checks.h"

using namespace icr;
using namespace icr::test;

namespace {

Result<FittedProject> fitCase(const std::string& name, const FitOptions& options = {"ok", "1"})
{
    const std::filesystem::path folder = sourcePath("tests/data/tables");
    return fitProject(must(readTable(folder / (name + ".csv"))),
                      must(readGraph(folder / (name + ".edges.csv"))).diagram, options);
}

/// The values that the plans of the first rejected people give each variable.
std::map<std::string, std::set<std::string>> advisedValues(const Project& project)
{
    const Scenario scenario = must(prepare(project));
    const Model& model = scenario.context.model;
    const std::vector<Person> rejected = scenario.rejected();
    std::map<std::string, std::set<std::string>> values;
    for (const Person& person : std::span(rejected).first(25)) {
        const Action action =
            must(findRecourse(scenario.context, person.values, {})).recommendations[0].plan.action;
        for (const auto& [node, value] : action) {
            values[model.name(node)].insert(model.format(node, value));
        }
    }
    return values;
}

Column numbersWith(std::initializer_list<std::pair<double, int>> extra, double first, int distinct)
{
    Column column{.kind = ValueKind::Whole};
    for (int row = 0; row < 300; ++row) {
        column.values.push_back(first + row % distinct);
    }
    for (const auto& [value, count] : extra) {
        column.values.insert(column.values.end(), static_cast<std::size_t>(count), value);
    }
    return column;
}

} // namespace

class RealTablesTest : public QObject {
    Q_OBJECT

private slots:
    void suspectsCodesAndNothingElse()
    {
        using Codes = std::vector<double>;
        QCOMPARE(suspectCodes(numbersWith({{-9, 20}, {-8, 2}}, 0, 6)), (Codes{-9, -8}));
        QCOMPARE(suspectCodes(numbersWith({{998, 3}, {999, 9}}, 0, 40)), (Codes{998, 999}));
        QCOMPARE(suspectCodes(numbersWith({{0, 5}}, 70, 90)), Codes{0});
        // A scale from -1, scores up to 99, and the many who do not smoke.
        for (const Column& plain : {numbersWith({}, -1, 3), numbersWith({}, 40, 60),
                                    numbersWith({{0, 200}}, 1, 40), numbersWith({}, -9, 19)}) {
            QVERIFY(suspectCodes(plain).empty());
        }
    }

    void noPlanGoesTowardsAMissingCode()
    {
        for (const auto& [name, column, code] :
             {std::tuple{"code999", "exercise", "999"}, {"code-9", "late", "-9"}}) {
            const FittedProject undeclared = must(fitCase(name));
            QCOMPARE(undeclared.warnings.at(0).concern, ColumnConcern::MissingCode);
            QCOMPARE(undeclared.rowsWithGaps, 0U);
            const FittedProject declared =
                must(fitCase(name, {.outcome = "ok",
                                    .favourable = "1",
                                    .columns = {{.column = column, .missing = {code}}}}));
            QVERIFY(declared.rowsWithGaps > 20 && declared.warnings.empty());
            const Summary real = summarize(declared.project.table->find(column)->values);
            for (const Project& project : {undeclared.project, declared.project}) {
                const std::set<std::string> values = advisedValues(project).at(column);
                QVERIFY(std::ranges::all_of(values, [&](const std::string& value) {
                    return std::stod(value) >= real.min && std::stod(value) <= real.max;
                }));
            }
        }
    }

    void neverAdvisesANonAnswerOrARareLevel()
    {
        QVERIFY(advisedValues(must(fitCase("refused")).project).at("smokes") ==
                std::set<std::string>{"no"});
        const FitOptions wide{.outcome = "ok", .favourable = "1", .rules = RuleStyle::Wide};
        QVERIFY(
            advisedValues(must(fitCase("refused", wide)).project).at("smokes").contains("Refused"));

        Project rare = must(fitCase("rare")).project;
        rare.provenSteps = false;
        const ProjectVariable& job = *findVariable(rare, "job");
        QCOMPARE(job.rule.never.size(), 1U);
        QCOMPARE(std::ranges::count(rare.table->find("job")->values, job.rule.never[0].to), 3);
        QVERIFY(!advisedValues(rare)["job"].contains(
            job.definition.levels[static_cast<std::size_t>(*job.rule.never[0].to)]));
    }

    void usesOnlyStepsThatTheTableShowsToHelp()
    {
        Project project = must(fitCase("unsure")).project;
        const auto proven = advisedValues(project);
        QVERIFY(proven.size() == 1 && proven.contains("practice"));
        project.provenSteps = false;
        QVERIFY(advisedValues(project).size() > 1);
    }

    void readsDatesCodesAndSeveralFavourableLevels()
    {
        for (const char* name : {"date", "date8"}) {
            const Project project = must(fitCase(name)).project;
            QCOMPARE(findVariable(project, "opened")->rule.change, Permission::Locked);
            CHECK_NEAR(project.table->find("opened")->values[0], 2022 + 218.0 / 365, 1e-4);
        }
        QCOMPARE(must(fitCase("codes")).warnings.at(0).concern, ColumnConcern::CategoryCodes);
        QCOMPARE(std::ranges::count(must(fitCase("multi", {"status", "paid or current"}))
                                        .project.table->find("status")
                                        ->values,
                                    1.0),
                 313);
        for (const char* name : {"stata", "null"}) {
            QCOMPARE(must(fitCase(name)).rowsWithGaps, 24U);
        }
        QCOMPARE(must(fitCase("dupe")).unusedColumns.back(), "note (2)");
    }

    void flagsGapsThatGiveTheOutcomeAway()
    {
        Table table{{{"year of death"}, {"dead", ValueKind::Binary, {"0", "1"}}}};
        for (int row = 0; row < 100; ++row) {
            table.columns[0].values.push_back(row % 4 == 0 ? 80.5 + row % 9 : gap);
            table.columns[1].values.push_back(row % 4 == 0 ? 1 : 0);
        }
        QCOMPARE(columnWarnings(table, "dead").at(0).concern, ColumnConcern::RevealsOutcome);
    }

    void tellsWhatNobodyCanChangeByItsName()
    {
        for (const char* name : {"age0", "Sex", "patientAge", "date_of_birth"}) {
            QVERIFY2(soundsUnchangeable(name), name);
        }
        for (const char* name : {"wage", "mortgage", "dosage", "weight"}) {
            QVERIFY2(!soundsUnchangeable(name), name);
        }
    }

    void newRulesSurviveTheFile()
    {
        Project project =
            must(fitCase("refused", {.outcome = "ok",
                                     .favourable = "1",
                                     .columns = {{.column = "age", .missing = {"-1"}}}}))
                .project;
        ProjectVariable& smokes = *findVariable(project, findVariable(project, "smokes")->id);
        smokes.rule.never.push_back(must(parseBan("no -> YES", smokes.definition.levels)));
        smokes.rule.largestMove = 2;
        LoadedProject read = must(parseProject(serializeProject(project)));
        QVERIFY(read.warnings.empty());
        read.project.table = project.table;
        QVERIFY(read.project == project);
    }

    void heartCohortGetsModeratePlansThatReachTheTarget()
    {
        const Project project = must(openProject("wcgs")).project;
        const Scenario scenario = must(prepare(project));
        const std::vector<Person> rejected = scenario.rejected();
        std::size_t found = 0;
        for (const Person& person : std::span(rejected).first(40)) {
            const Recommendation best =
                must(findRecourse(scenario.context, person.values, {})).recommendations[0];
            found += best.status == Status::Found ? 1 : 0;
            for (const Change& change : best.plan.action) {
                const std::vector<double>& all =
                    project.table->find(scenario.context.model.name(change.node))->values;
                QVERIFY(std::ranges::count_if(all, [&](double x) { return x <= change.value; }) >=
                        std::ssize(all) / 21);
                QVERIFY(std::abs(change.value - person.values[change.node]) >=
                        0.24 * summarize(all).deviation);
            }
        }
        QVERIFY(found >= 36);
    }
};

ICR_TEST(RealTablesTest)
#include "RealTablesTest.moc"
