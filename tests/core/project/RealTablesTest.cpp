#include "core/advice/Advise.h"
#include "core/advice/BindingConstraints.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/Dates.h"
#include "core/data/MissingCodes.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/tables/TableReader.h"
#include "core/project/document/Unchangeable.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/BanText.h"
#include "core/project/editing/DefaultRules.h"
#include "core/project/fitting/FitProject.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/confidence/Constraints.h"
#include "core/recourse/confidence/Forecast.h"
#include "tests/support/Checks.h"
#include "tests/support/Diagrams.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

Result<FittedProject> fitCase(const std::string& name, const FitOptions& options = {"ok", "1"})
{
    const std::filesystem::path folder = sourcePath("tests/data/tables");
    return fitProject(must(readTable(folder / (name + ".csv"))),
                      must(readGraph(folder / (name + ".edges.csv"))).diagram, options);
}

FitOptions saying(const Answer& answer)
{
    return {.outcome = "ok", .favourable = "1", .answers = {answer}};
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

using NamedValues = std::map<std::string, double>;

/// Of a favourable outcome, for someone whose other features are 0.
double logOddsOf(const Project& project, const NamedValues& features)
{
    const Context context = must(prepare(project)).context;
    Values person(context.model.size());
    for (const auto& [name, value] : features) {
        person[*context.model.graph().find(name)] = value;
    }
    const double chance =
        must(Forecast::of(context, person)).abduction().chanceOf(Outcome::Favourable);
    return std::log(chance / (1 - chance));
}

/// The first rejected people, before and after their plans.
std::vector<std::pair<NamedValues, NamedValues>> valuesAfterPlans(const Project& project,
                                                                  Method method)
{
    const Scenario scenario = must(prepare(project));
    const Model& model = scenario.context.model;
    const std::vector<Person> rejected = scenario.rejected();
    std::vector<std::pair<NamedValues, NamedValues>> people;
    for (const Person& person : std::span(rejected).first(15)) {
        auto& [before, after] = people.emplace_back();
        for (const NodeId node : model.features()) {
            before[model.name(node)] = after[model.name(node)] = person.values[node];
        }
        const Action action = must(findRecourse(scenario.context, person.values, {method}))
                                  .recommendations[0]
                                  .plan.action;
        for (const auto& [node, value] : action) {
            after[model.name(node)] = value;
        }
        for (const Consequence& follows :
             must(must(Forecast::of(scenario.context, person.values)).consequences(action))) {
            after[model.name(follows.node)] = follows.value;
        }
    }
    return people;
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
            CHECK_CONTAINS(errorOf(fitCase(name)), "Is that a code for a missing value?");
            const FittedProject undeclared =
                must(fitCase(name, saying({Choice::NotMissing, column, {code}})));
            QVERIFY(undeclared.rowsWithGaps == 0 && undeclared.warnings.empty());
            const FittedProject declared =
                must(fitCase(name, saying({Choice::Missing, column, {code}})));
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

    void theBoundsAreTheUsualRangeAndNoMoveIsTooLarge()
    {
        const ActionRule rule = ruleForColumn(numbersWith({}, 100, 100), RuleStyle::Realistic);
        QVERIFY(rule.min == 105.0 && rule.max == 194.0 && rule.hasSoftMin() && rule.hasSoftMax());
        QVERIFY(!rule.largestMove);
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

    void aCauseIsNotChangedForAnEffectThatThePlanSetsAnyway()
    {
        // Beside its path through "m", the slope of "cause" is too slight for the table to show.
        const Project truth = typedProject({{"cause", "normal(0, 1)"},
                                            {"m", "cause + normal(0, 1)"},
                                            {"y", "bernoulli(sigmoid(0.4*m + 0.08*cause))"}});
        Project project =
            must(fitProject(sampleTable(truth, 1500, Seed{1}),
                            must(toDiagram(must(buildModel(truth)).graph())), {"y", "1"}))
                .project;
        const auto plansWithBoth = [&] {
            const Scenario scenario = must(prepare(project));
            return std::ranges::count_if(
                std::span(scenario.heldOut).first(15), [&](const Person& person) {
                    return must(findRecourse(scenario.context, person.values, {}))
                               .recommendations[0]
                               .plan.action.size() == 2;
                });
        };
        QCOMPARE(plansWithBoth(), 0);

        // What is left is one change or the other, and the search finds the cheapest of them all.
        const Scenario scenario = must(prepare(project));
        for (const Person& person : std::span(scenario.heldOut).first(15)) {
            Forecast forecast = must(Forecast::of(scenario.context, person.values));
            const ActionSpace space(scenario.context, person.values, Method::IcrIndividual);
            const auto reaches = [&](const Action& action) {
                return must(forecast.improvement(action, Scope::Individual)).value >= 0.7 &&
                       rulesBrokenAfter(forecast, action).empty();
            };
            double cheapest = reaches({}) ? 0 : Domain::unbounded;
            for (const Axis& axis : space.axes()) {
                for (Move move = axis.lowest(); move <= axis.highest(); ++move) {
                    cheapest = reaches({{axis.node(), axis.value(move)}})
                                   ? std::min(cheapest, axis.cost(move))
                                   : cheapest;
                }
            }
            const Recommendation best =
                must(findRecourse(scenario.context, person.values, {.targets = {0.7}}))
                    .recommendations[0];
            QCOMPARE(best.status == Status::Unreachable ? Domain::unbounded : best.plan.cost,
                     cheapest);
        }
        project.provenSteps = false;
        QVERIFY(plansWithBoth() > 0);
    }

    void aCodeThatTheLabelCallsMissingIsAGap()
    {
        TextTable table({"pressure", "ok"});
        table.declare(0, {.label = "HIGH PRESSURE 1971? 0:NO, 1:YES, 2:MISSING"});
        for (int row = 0; row < 300; ++row) {
            table.appendRow(std::array<std::string_view, 2>{std::array{"0", "1", "2"}[row % 3],
                                                            row % 7 <= 2 * (row % 3) ? "1" : "0"});
        }
        const FittedProject fitted = must(
            fitProject(table, Diagram(),
                       {.outcome = "ok", .favourable = "1", .unconnected = {"pressure", "ok"}}));
        QCOMPARE(fitted.rowsWithGaps, 100U);
        QCOMPARE(fitted.project.table->columns[0].kind, ValueKind::Binary);
        QCOMPARE(codesInLabel("Income (-9 = don't know; 99=refused; 1 = low)"),
                 (std::vector<double>{-9, 99}));
    }

    void aLabelThatListsCodesIsNoName()
    {
        ProjectVariable variable{.definition = {.name = "hbp"}};
        for (const auto& [label, name] : {std::pair("hbp 0:no 1:yes", "hbp"),
                                          {"Pressure (1 = high, 2 = low)", "hbp"},
                                          {"Q7: high pressure", "Q7: high pressure"}}) {
            variable.label = label;
            QCOMPARE(readableName(variable), name);
        }
    }

    void readsMonthsAndShortYearsAsDates()
    {
        for (const char* cell : {"2023-01", "01/2023", "Jan 2023", "01Jan2023", "01-Jan-23"}) {
            QVERIFY2(readDates(must(parseTable(std::string("id,day\n1,") + cell)), 1) ==
                         std::vector{2023.0},
                     cell);
        }
        QVERIFY(!readDates(must(parseTable("id,x\n1,2023.01")), 1));
    }

    void readsDatesCodesAndSeveralFavourableLevels()
    {
        for (const char* name : {"date", "date8"}) {
            const Project project = must(fitCase(name)).project;
            QCOMPARE(findVariable(project, "opened")->rule.change, Permission::Locked);
            CHECK_NEAR(project.table->find("opened")->values[0], 2022 + 218.0 / 365, 1e-4);
        }
        CHECK_CONTAINS(errorOf(fitCase("codes")), "Are they codes for categories?");
        QCOMPARE(must(fitCase("codes", saying({Choice::Unordered, "region"})))
                     .project.table->find("region")
                     ->levels.size(),
                 6U);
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

    void oneExtremeValueIsNamedAndChangesLittle()
    {
        const FittedProject with = must(fitCase("outlier"));
        QCOMPARE(with.warnings.at(0).concern, ColumnConcern::ExtremeValue);
        CHECK_CONTAINS(QString::fromStdString(with.warnings[0].message), "row 1");
        const Project without = must(fitCase("outlier", {.outcome = "ok",
                                                         .favourable = "1",
                                                         .steps = {KeepRows{"income < 9999"}}}))
                                    .project;
        const ActionRule& rule = findVariable(without, "income")->rule;
        QCOMPARE(findVariable(with.project, "income")->rule.step, rule.step);
        CHECK_NEAR(findVariable(with.project, "income")->rule.cost, rule.cost, 0.02 * rule.cost);
        for (const double income : {25.0, 50.0}) {
            CHECK_NEAR(logOddsOf(with.project, {{"income", income}, {"age", 45}}),
                       logOddsOf(without, {{"income", income}, {"age", 45}}), 0.05);
        }
    }

    void aCodeAtRandomDoesNotHideTheEffect()
    {
        const auto [coded, clean] = std::pair(
            must(fitCase("code999_random", saying({Choice::NotMissing, {}, {"999"}}))).project,
            must(fitCase("code999_random", saying({Choice::Missing, {}, {"999"}}))).project);
        const auto effectIn = [](const Project& project) {
            return logOddsOf(project, {{"exercise", 6}, {"age", 45}}) -
                   logOddsOf(project, {{"exercise", 2}, {"age", 45}});
        };
        QVERIFY(effectIn(clean) > 1);
        CHECK_NEAR(effectIn(coded), effectIn(clean), 0.25 * effectIn(clean));
    }

    void countsGiveTheSlopesOfThePeopleCounted()
    {
        const Project project =
            must(fitCase("weights",
                         {.outcome = "ok", .favourable = "1", .steps = {WeighRows{"count"}}}))
                .project;
        const double base = logOddsOf(project, {});
        CHECK_NEAR(logOddsOf(project, {{"course", 1}}) - base, 2, 0.02);
        CHECK_NEAR(logOddsOf(project, {{"hours", 1}}) - base, 0.4, 0.01);
    }

    void linkedColumnsStayConsistent()
    {
        for (const Method method : allMethods) {
            std::size_t moves = 0;
            for (const auto& [before, after] :
                 valuesAfterPlans(must(fitCase("onehot")).project, method)) {
                QCOMPARE(after.at("home_rent") + after.at("home_own") + after.at("home_family"),
                         1.0);
                moves += before.at("home_own") != after.at("home_own") ? 1 : 0;
            }
            QVERIFY(moves > 0);
        }
        const FittedProject derived = must(fitCase("derived"));
        CHECK_CONTAINS(QString::fromStdString(derived.notes.at(0)), R"("ratio" is debt / income)");
        for (const auto& [before, after] :
             valuesAfterPlans(derived.project, Method::IcrIndividual)) {
            CHECK_NEAR(after.at("ratio"), after.at("debt") / after.at("income"), 0.002);
        }
        QVERIFY(must(fitCase("unsure")).notes.empty());
    }

    void readsHeadersThatLookLikeSomethingElse()
    {
        QCOMPARE(must(readTable(sourcePath("tests/data/tables/r-row-names.txt"))).names(),
                 (std::vector<std::string>{"hours", "smokes", "ok"}));
        QCOMPARE(must(readTable(sourcePath("tests/data/tables/numbered-header.csv"))).rowCount(),
                 200U);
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
        const Project project =
            typedProject({{"age", "normal(0, 1)", {.change = Permission::Locked}},
                          {"dose", "normal(0, 1)", {.change = Permission::Locked}},
                          {"rest", "normal(0, 1)", {.max = 0}},
                          {"y", "bernoulli(sigmoid(dose - age + 0.01*rest))"}});
        const auto bindings = findBindingConstraints(must(prepare(project)).context,
                                                     Values({0, 0, 0, 0}), {}, {}, 0.5);
        QCOMPARE(std::ranges::count(bindings, nodeAt(0), &BindingConstraint::node), 0);
        QCOMPARE(bindings.at(0).node, nodeAt(1));

        for (const char* name : {"age0", "Sex", "patientAge", "date_of_birth"}) {
            QVERIFY2(soundsUnchangeable(name), name);
        }
        for (const char* name : {"wage", "mortgage", "dosage", "weight"}) {
            QVERIFY2(!soundsUnchangeable(name), name);
        }
        const std::vector<double> ages{20, 25, 31, 38, 42, 47, 53, 59, 64, 70};
        QVERIFY(looksUnchangeable({"AGEP", ValueKind::Whole, {}, ages}, ""));
        QVERIFY(!looksUnchangeable({"wage", ValueKind::Whole, {}, ages}, ""));
        QVERIFY(looksUnchangeable({"RIAGENDR", ValueKind::Whole, {}, {1, 2}}, ""));
        QVERIFY(looksUnchangeable({"x", ValueKind::Binary, {"männlich", "weiblich"}}, ""));
        QVERIFY(!looksUnchangeable({"x", ValueKind::Binary, {"monthly", "weekly"}}, ""));
        QVERIFY(looksUnchangeable({"ever_smoked"}, "") && looksUnchangeable({"Marital"}, ""));
        QVERIFY(looksUnchangeable({"x"}, "the most that was owed to the bank, ever"));
        QVERIFY(!looksUnchangeable({"fever"}, "often, or hardly ever at all"));
    }

    void newRulesSurviveTheFile()
    {
        Project project =
            must(fitCase("refused", saying({Choice::Missing, "age", {"-1"}}))).project;
        ProjectVariable& smokes = *findVariable(project, findVariable(project, "smokes")->id);
        smokes.rule.never.push_back(must(parseBan("no -> YES", smokes.definition.levels)));
        smokes.rule.largestMove = 2;
        smokes.answers = {{Choice::CountsAs, {}, {"y", "yes"}}, {Choice::DayFirst}};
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
