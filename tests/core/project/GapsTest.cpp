#include "core/advice/Advise.h"
#include "core/base/DiagnosticWords.h"
#include "core/base/Inquiry.h"
#include "core/checks/ArrowEffects.h"
#include "core/checks/Independence.h"
#include "core/classifier/Classifier.h"
#include "core/discover/Suggestion.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/tables/TableReader.h"
#include "core/project/document/Variables.h"
#include "core/project/fitting/FitProject.h"
#include "core/study/Cohort.h"
#include "tests/support/Checks.h"
#include "tests/support/TrueModel.h"

#include "tests/support/PlainModels.h"
#include <fmt/ranges.h>

using namespace icr;
using namespace icr::test;

/// Missing values, from the table to a person's plan.
class GapsTest : public QObject {
    Q_OBJECT

    using Lines = std::vector<std::string>;

    static Lines linesOf(std::size_t count, const std::function<TrueRow(Dice&)>& row)
    {
        Dice dice{Random(Seed{5})};
        Lines lines(count);
        for (std::string& line : lines) {
            for (const double value : row(dice)) {
                line += (isGap(value) ? "" : fmt::format("{:.4g}", value)) + ',';
            }
            line.pop_back();
        }
        return lines;
    }

    static Result<FittedProject> fit(std::string_view header, const Lines& lines,
                                     const std::string& edges, std::vector<Answer> answers = {})
    {
        return fitProject(must(parseTable(fmt::format("{}\n{}\n", header, fmt::join(lines, "\n")))),
                          must(importGraph("from,to\n" + edges)).diagram,
                          {.outcome = "y", .favourable = "1", .answers = std::move(answers)});
    }

    static double chanceOf(const Model& model, std::vector<double> values)
    {
        return must(Abduction::of(model, Values(std::move(values)))).chanceOf(Outcome::Favourable);
    }

    /// Half of those who fare badly lack x, and a tenth of the others.
    static Lines missingByOutcome(std::size_t count)
    {
        return linesOf(count, [](Dice& d) {
            const double a = d.normal();
            const double x = 0.5 * a + d.normal();
            const double y = d.flip(logistic(0.3 + x - 0.5 * a));
            return TrueRow{a, d.flip(y == 1 ? 0.1 : 0.5) == 1 ? gap : x, y};
        });
    }

    static Scenario typed(const Lines& equations)
    {
        Project project{.outcome = "y"};
        for (const std::string& line : equations) {
            project.variables.push_back(
                {VariableId(project.variables.size() + 1), {line.substr(0, 1), line.substr(4)}});
        }
        return must(prepare(project));
    }

private slots:
    void gapsThatGoWithTheOutcomeDoNotBiasTheFit()
    {
        const Model model = must(
            buildModel(must(fit("a,x,y", missingByOutcome(20000), "a,x\na,y\nx,y\n")).project));
        // The complete rows alone would give 0.71, 0.87 and 0.35.
        CHECK_NEAR(chanceOf(model, {0, 0, 0}), logistic(0.3), 0.02);
        CHECK_NEAR(chanceOf(model, {0, 1, 0}), logistic(1.3), 0.02);
        CHECK_NEAR(chanceOf(model, {1, -1, 0}), logistic(-1.2), 0.02);
    }

    void anOutcomeThatIsMissingByItsEffectIsFilledIn()
    {
        const Lines lines = linesOf(6000, [](Dice& d) {
            const double x = d.normal();
            const double y = d.flip(logistic(x));
            const double z = 2 * y + d.normal();
            return TrueRow{x, d.flip(z < 1 ? 0.7 : 0.05) == 1 ? gap : y, z};
        });
        const Model model = must(buildModel(must(fit("x,y,z", lines, "x,y\ny,z\n")).project));
        CHECK_NEAR(chanceOf(model, {0, 0, gap}), 0.5, 0.025);
    }

    void filledRowsTellNoMoreThanTheirKnownValues()
    {
        const auto widthWith = [](std::size_t blanks) {
            std::size_t row = 0;
            const Lines lines = linesOf(1000 + blanks, [&](Dice& d) {
                const double x = d.normal();
                const double y = d.flip(logistic(0.5 * x));
                return TrueRow{row++ < 1000 ? x : gap, y};
            });
            const Project project = must(fit("x,y", lines, "x,y\n")).project;
            const Model model = must(buildModel(project));
            const Interval interval =
                *must(measureArrows(project, model, model.outcome()))[0].interval;
            return interval.high - interval.low;
        };
        // Taken as known, as many rows again would make it 0.71.
        CHECK_NEAR(widthWith(1000) / widthWith(0), 1, 0.2);
    }

    void theOrderOfRowsAndColumnsChangesNoEquation()
    {
        Lines lines = missingByOutcome(600);
        const Model model = must(buildModel(must(fit("a,x,y", lines, "a,x\na,y\nx,y\n")).project));
        std::ranges::reverse(lines);
        for (std::string& line : lines) {
            line = fmt::format("{},{}", line.substr(line.find(',') + 1),
                               line.substr(0, line.find(',')));
        }
        const Model other = must(buildModel(must(fit("x,y,a", lines, "a,x\na,y\nx,y\n")).project));
        CHECK_NEAR(chanceOf(other, {-1, 0, 0.5}), chanceOf(model, {0.5, -1, 0}), 1e-3);
    }

    void aPersonsGapsAreIntegratedOut()
    {
        const Scenario scenario =
            typed({"a = normal(0, 1)", "b = bernoulli(0.03)", "x = normal(0, 1)",
                   "y = bernoulli(sigmoid(a - 2*b + x))", "z = y + a + 3*b + normal(0, 0.5)"});
        for (const double z : {-1.0, 1.0, 3.5}) {
            std::array<double, 4> sums{};
            for (int cell = 0; cell < 4 * 400; ++cell) {
                const double a = (std::floor(cell / 4.0) - 200) / 40;
                const double b = cell % 2;
                const bool good = cell % 4 >= 2;
                const double before = logistic(a - 2 * b - 0.5);
                const double after = logistic(a - 2 * b + 1);
                const double prior = std::exp(-a * a / 2) * (b == 1 ? 0.03 : 0.97);
                const double weight =
                    prior * std::exp(-2 * std::pow(z - (good ? 1 : 0) - a - 3 * b, 2));
                sums = {sums[0] + weight * (good ? before : 1 - before),
                        sums[1] + weight * (good ? before : after - before), sums[2] + prior,
                        sums[3] + prior * after};
            }
            Forecast forecast =
                must(Forecast::of(scenario.context, Values({gap, gap, -0.5, 0, z})));
            const Action action{{nodeAt(2), 1}};
            CHECK_NEAR(must(forecast.improvement(action, Scope::Individual)).value,
                       sums[1] / sums[0], 0.02);
            CHECK_NEAR(must(forecast.improvement(action, Scope::Subpopulation)).value,
                       sums[3] / sums[2], 0.01);
            CHECK_CONTAINS(errorOf(forecast.improvement({{nodeAt(0), 1}}, Scope::Individual)),
                           "no value for \"a\"");
        }
    }

    void aMissingMediatorFollowsItsCause()
    {
        const Scenario scenario =
            typed({"x = normal(0, 1)", "m = x + normal(0, 1)", "n = bernoulli(sigmoid(m))",
                   "y = bernoulli(0.1 + 0.8*n)"});
        double expected = 0;
        for (int cell = -200; cell <= 200; ++cell) {
            expected += std::exp(-cell * cell / 3200.0) / 40 / std::sqrt(2 * std::numbers::pi) *
                        (0.1 + 0.8 * logistic(2 + cell / 40.0));
        }
        Forecast forecast = must(Forecast::of(scenario.context, Values({0, gap, gap, 0})));
        CHECK_NEAR(must(forecast.improvement({{nodeAt(0), 2}}, Scope::Individual)).value, expected,
                   0.02);
    }

    /// The chance as things are says little about what the step brings, which turns on b.
    void twoGapsAreIntegratedOutInBothDirections()
    {
        const Context context =
            must(prepare(typedProject({{"a", "normal(0, 1)"},
                                       {"b", "0.6*a + normal(0, 0.8)"},
                                       {"x", "normal(0, 1)"},
                                       {"y", "bernoulli(sigmoid(a - 0.8*b + (1 + 0.5*b)*x))"},
                                       {"z", "1.5*y + 0.7*a + normal(0, 0.6)"}})))
                .context;
        for (const double x : {-2.0, -1.0, 0.0}) {
            for (const double z : {-1.5, -0.5, 0.5}) {
                double sum = 0;
                double total = 0;
                for (int cell = 0; cell < 100 * 100; ++cell) {
                    const double a = (cell % 100 - 50) / 10.0;
                    const double b = (std::floor(cell / 100.0) - 50) / 10;
                    const auto chanceAt = [&](double own) {
                        return 1 / (1 + std::exp(0.8 * b - a - (1 + 0.5 * b) * own));
                    };
                    const auto density = [&](double y) {
                        return std::exp(-(a * a + std::pow((b - 0.6 * a) / 0.8, 2) +
                                          std::pow((z - 1.5 * y - 0.7 * a) / 0.6, 2)) /
                                        2);
                    };
                    total += density(1) * chanceAt(x) + density(0) * (1 - chanceAt(x));
                    sum += density(1) * std::min(chanceAt(x), chanceAt(1)) +
                           density(0) * std::max(0.0, chanceAt(1) - chanceAt(x));
                }
                Forecast forecast =
                    must(Forecast::of(context, Values(std::vector{gap, gap, x, 0.0, z})));
                CHECK_NEAR(must(forecast.improvement({{nodeAt(2), 1}}, Scope::Individual)).value,
                           sum / total, 0.02);
            }
        }
    }

    void gapsAreIntegratedOutFarInTheTailOfTheirCauses()
    {
        const Context context = must(prepare(typedProject({{"a", "normal(0, 1)"},
                                                           {"b", "normal(0, 1)"},
                                                           {"y", "bernoulli(sigmoid(a - 3))"},
                                                           {"z", "a + b + normal(0, 1)"}})))
                                    .context;
        // Given z, a is normal around z / 3.
        Forecast forecast = must(Forecast::of(context, Values(std::vector{gap, gap, 0.0, 9.0})));
        CHECK_NEAR(forecast.abduction().chanceOf(Outcome::Favourable), 0.5, 0.02);
    }

    void aPlanLeavesGapsAloneAndSaysWhichToMeasure()
    {
        const Scenario scenario =
            typed({"a = normal(0, 1)", "b = normal(0, 1)", "x = normal(0, 1)", "u = normal(0, 1)",
                   "y = bernoulli(sigmoid(0.2*a + 2*b + 0.5*x))"});
        for (const Method method : allMethods) {
            const auto [best, trust] =
                must(advise(Values({gap, gap, -2, gap, 0}), scenario.context, {},
                            {.search = {.method = method, .targets = {0.7}}}))
                    .plans.front();
            QCOMPARE(best.status, Status::Found);
            QVERIFY(best.plan.action.size() == 1 && best.plan.action[0].node == nodeAt(2));
            QCOMPARE(trust.measuring.value().variables, Lines{"b"});
        }
        // A gap that nothing follows from costs not even the proof.
        QCOMPARE(must(findRecourse(scenario.context, Values({0, 0, -2, gap, 0}), {}))
                     .recommendations[0]
                     .proof.kind,
                 Proof::Kind::Complete);
    }

    void everyoneIsScoredAndStudied()
    {
        Project project = must(fit("a,x,y", missingByOutcome(2000), "a,x\na,y\nx,y\n")).project;
        for (const ClassifierKind kind : {ClassifierKind::Boosted, ClassifierKind::Logistic}) {
            project.classifier.kind = kind;
            const Scenario scenario = must(prepare(project));
            QCOMPARE(scenario.everyone().size(), 2000U);
            // A gap tells of a bad outcome: 0.57 * 0.1 against 0.43 * 0.5.
            CHECK_NEAR(scenario.context.classifier->scoreOf(Values({0, gap, 0})), 0.21, 0.08);
            CHECK_CONTAINS(scenario.basis.c_str(), "rest on 2000 people");
        }
        const Cohort cohort =
            must(Cohort::gather(project, {.targets = {0.7}, .individuals = 12}, {}));
        QVERIFY(std::ranges::any_of(
            cohort.people(), [](const Person& own) { return isGap(own.values[nodeAt(1)]); }));
        for (const Person& person : cohort.people()) {
            QVERIFY(!cohort.treat(person, {}).fault);
        }
    }

    void theGraphIsTestedAndFoundOnEveryRow()
    {
        // Among the complete rows, a and x would seem linked through the outcome.
        const Lines lines = linesOf(4000, [](Dice& d) {
            const double a = d.normal();
            const double x = d.normal();
            const double y = d.flip(logistic(2 * a + 2 * x));
            return TrueRow{a, d.flip(y == 1 ? 0.05 : 0.7) == 1 ? gap : x, y};
        });
        const Project project = must(fit("a,x,y", lines, "a,y\nx,y\n")).project;
        const IndependenceReport report =
            must(testIndependences(project, must(buildModel(project))));
        QCOMPARE(report.rows, 4000U);
        QCOMPARE(report.rejectedCount(), 0U);
        const GraphSuggestion found =
            must(suggestGraph(project.table->columns, {}, {.resamples = 0}));
        QCOMPARE(found.edges.size(), 2U);
        QVERIFY(std::ranges::all_of(
            found.edges, [](const SuggestedEdge& own) { return own.edge.to == nodeAt(2); }));
    }

    void whatDoesNotApplyIsAStateOfItsOwn()
    {
        const Lines lines = linesOf(5000, [](Dice& d) {
            const double months = d.flip(0.6) == 1 ? gap : std::floor(d.uniform(0, 60));
            const double x = d.normal();
            return TrueRow{months, x,
                           d.flip(logistic(x + (isGap(months) ? 1.5 : months / 30 - 2)))};
        });
        const std::string edges = "months_since,y\nx,y\n";
        CHECK_CONTAINS(errorOf(fit("months_since,x,y", lines, edges)), "does it not apply");
        const Project fitted =
            must(fit("months_since,x,y", lines, edges, {{Choice::GapsDoNotApply, "months_since"}}))
                .project;
        const Project project = must(parseProject(serializeProject(fitted))).project;
        const Scenario scenario = must(prepare(project));
        QVERIFY(scenario.rowsWithGaps == 0 && scenario.basis.find("gap") == std::string::npos);
        const Model& model = scenario.context.model;
        CHECK_NEAR(chanceOf(model, {gap, 0, 0}), logistic(1.5), 0.02);
        CHECK_NEAR(chanceOf(model, {0, 0, 0}), logistic(-2), 0.03);
        CHECK_NEAR(chanceOf(model, {59, 0, 0}), 0.5, 0.07);
        const auto [best, trust] = must(advise(Values({gap, -2, 0}), project)).plans.front();
        QVERIFY(best.plan.action.size() == 1 && best.plan.action[0].node == nodeAt(1));
        QVERIFY(!trust.measuring && best.proof.kind == Proof::Kind::Complete);
    }
};

ICR_TEST(GapsTest)

#include "GapsTest.moc"
