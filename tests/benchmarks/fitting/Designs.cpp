#include "tests/benchmarks/fitting/Designs.h"

#include "core/advice/Advise.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/tables/TableReader.h"
#include "core/project/fitting/FitProject.h"
#include "core/recourse/confidence/Forecast.h"
#include "core/recourse/confidence/StepEvidence.h"
#include "tests/support/Checks.h"
#include "tests/support/TrueModel.h"

#include <fmt/ranges.h>

#include <ctime>
#include <ranges>

namespace icr::test {
namespace {

/// How people come into a table.
struct Recording {
    std::string name;
    TrueModel truth;
    /// It may blank values or add some. A person whom it empties is not sampled.
    std::function<void(TrueRow&, std::size_t row, Seed table, Dice&)> record;
    std::vector<std::string> moreColumns;
    std::string moreEdges;
    std::vector<TableStep> steps;
};

TrueModel threeLevers()
{
    return leversModel("", {0.7, -0.5, 0.4});
}

/// A curve, an interaction and a mediator, with a binary and a skewed cause.
TrueModel curvedModel()
{
    return {
        .variables = {{"age", {}, [](auto&, Dice& d) { return d.normal(); }, true},
                      {"habit",
                       {0},
                       [](auto& x, Dice& d) { return d.flip(logistic(0.5 * x[0] - 0.4)); }},
                      {"dose", {}, [](auto&, Dice& d) { return d.gamma(3) / 1.7; }},
                      {"marker",
                       {0, 2},
                       [](auto& x, Dice& d) { return 0.5 * x[0] - 0.6 * x[2] + d.normal(0.7); }},
                      {"y",
                       {0, 1, 2, 3},
                       [](auto& x, Dice&) {
                           return logistic(-0.9 - 0.3 * x[0] - 0.8 * x[1] +
                                           1.6 * std::tanh(x[2] - 1) - (0.6 + 0.3 * x[0]) * x[3]);
                       }}},
        .hasWideRules = false};
}

std::vector<Recording> recordings()
{
    const auto byOutcome = [](std::size_t at) {
        return [at](TrueRow& x, std::size_t, Seed, Dice& d) {
            x[at] = d.flip(x.back() == 1 ? 0.1 : 0.5) == 1 ? gap : x[at];
        };
    };
    const auto bySymptom = [](std::size_t at) {
        return [at](TrueRow& x, std::size_t, Seed, Dice& d) {
            x.push_back(1.5 * x.back() + 0.5 * x[2] + d.normal());
            x[at] = d.flip(logistic(-1.5 * x.back())) == 1 ? gap : x[at];
        };
    };
    const auto scattered = [](TrueRow& x, std::size_t, Seed, Dice& d) {
        std::for_each(x.begin(), x.end() - 1,
                      [&](double& own) { own = d.flip(0.3) == 1 ? gap : own; });
    };
    const auto sampled = [](TrueRow& x, std::size_t, Seed, Dice& d) {
        const double chance = (x.back() == 1 ? 0.3 : 0.9) * (x[2] > 0 ? 1 : 0.5);
        x.push_back(1 / chance);
        x.resize(d.flip(chance) == 1 ? x.size() : 0);
    };
    // People of a cluster share a cause's value and half of the outcome's luck.
    const auto clustered = [](TrueRow& x, std::size_t row, Seed table, Dice& d) {
        Dice shared{Random(derive(derive(table, 77), row / 20))};
        x[2] = shared.normal();
        const double luck = (shared.normal() + d.normal()) / std::sqrt(2.0);
        x.back() = std::erfc(luck / std::sqrt(2.0)) / 2 < threeLevers().variables.back().value(x, d)
                       ? 1
                       : 0;
        x.push_back(std::floor(static_cast<double>(row) / 20));
    };
    // The truth is the outcome at time 1. Those with more of a cause leave sooner.
    const auto censored = [](TrueRow& x, std::size_t, Seed, Dice& d) {
        const double event = x.back() == 1 ? d.uniform(1, 3) : d.uniform();
        const double leaves = d.gamma(1) * 2.5 * std::exp(-0.5 * x[2]);
        x.back() = leaves < event ? 1 : 0;
        x.push_back(std::min(event, leaves));
    };
    const TrueModel levers = threeLevers();
    const std::string symptom = "y,symptom\n" + levers.variables[2].name + ",symptom\n";
    return {{"no gaps", levers, [](auto&&...) {}},
            {"a cause is missing by the outcome", levers, byOutcome(2)},
            {"a cause is missing by an effect", levers, bySymptom(2), {"symptom"}, symptom},
            {"the outcome is missing by an effect", levers, bySymptom(5), {"symptom"}, symptom},
            {"30% of all causes are missing", levers, scattered},
            {"curved, no gaps", curvedModel(), [](auto&&...) {}},
            {"curved, the dose is missing by the outcome", curvedModel(), byOutcome(2)},
            {"curved, the mediator is missing by the outcome", curvedModel(), byOutcome(3)},
            {"curved, the habit is missing by the outcome", curvedModel(), byOutcome(1)},
            {"sampling weights", levers, sampled, {"w"}, {}, {WeighRows{"w"}}},
            {"clusters", levers, clustered, {"site"}, {}, {ClusterRows{"site"}}},
            {"censoring", levers, censored, {"t"}, {}, {SetHorizon{"t", 1, "y"}}}};
}

TextTable tableOf(const Recording& design, Seed table, std::size_t rows)
{
    std::vector<std::string> names;
    std::ranges::transform(design.truth.variables, std::back_inserter(names), &TrueVariable::name);
    std::ranges::copy(design.moreColumns, std::back_inserter(names));
    std::string text = fmt::format("{}\n", fmt::join(names, ","));
    for (std::size_t row = 0, kept = 0; kept < rows; ++row) {
        TrueRow values = design.truth.person(table, row);
        Dice dice{Random(derive(derive(table, 99), row))};
        design.record(values, row, table, dice);
        for (std::size_t at = 0; at < values.size(); ++at) {
            text += (isGap(values[at]) ? "" : fmt::format("{:.6g}", values[at])) +
                    (at + 1 < values.size() ? "," : "\n");
        }
        kept += values.empty() ? 0 : 1;
    }
    return must(parseTable(text));
}

Project fitOf(const Recording& design, const TextTable& text)
{
    FitOptions options{.outcome = "y", .favourable = "1", .steps = design.steps, .assume = true};
    for (const TrueVariable& variable : design.truth.variables) {
        options.locked.insert(options.locked.end(), variable.locked ? 1 : 0, variable.name);
    }
    return must(fitProject(text,
                           must(importGraph(design.truth.edgesCsv() + design.moreEdges)).diagram,
                           options, {Threads::One}))
        .project;
}

/// Of someone who is not in the table. Nothing but the true model's variables is known.
Values newPerson(const Recording& design, const Model& model, Seed table, std::size_t row)
{
    Values values(model.size(), gap);
    const TrueRow truth = design.truth.person(table, row);
    for (std::size_t at = 0; at < truth.size(); ++at) {
        values[*model.graph().find(design.truth.variables[at].name)] = truth[at];
    }
    return values;
}

/// Halves the risk of six new people who are at risk. With `lacking`, each lacks a value.
std::vector<ScoredPlan> plansOn(const Recording& design, Seed table, std::size_t rows, bool lacking)
{
    const Project project = fitOf(design, tableOf(design, table, rows));
    const Scenario scenario = must(prepare(project));
    const Model& model = scenario.context.model;
    const Safeguards safeguards{.draws = scenario.context.evidence->posterior()};
    std::vector<ScoredPlan> plans;
    for (std::size_t row = 1'000'000, tried = 0; tried < 6; ++row) {
        if (design.truth.improvement(table, row, {}, model, Scope::Individual) > 0.7) {
            continue;
        }
        Values person = newPerson(design, model, table, row);
        if (const NodeId node = model.features()[tried++ % 4]; lacking) {
            person[node] = gap;
        }
        const auto [best, trust] = must(advise(person, scenario.context, safeguards,
                                               {.search = {.aim = Aim{Aim::Kind::RiskCut, 0.5}}}))
                                       .plans.front();
        if (!best.plan.action.empty()) {
            plans.push_back(
                {best.plan.confidence.value, trust.intervals.value().improvement,
                 design.truth.improvement(table, row, best.plan.action, model, Scope::Individual)});
        }
    }
    return plans;
}

void measureRecording(const Recording& design, bool lacking)
{
    constexpr std::size_t rows = 2000;
    std::vector<std::vector<ScoredPlan>> tables(50);
    forEachInParallel(tables.size(), Threads::All, [&](std::size_t at) {
        tables[at] = plansOn(design, Seed{at + 1}, rows, lacking);
    });
    double count = 0;
    double excess = 0;
    double covered = 0;
    for (const ScoredPlan& plan : tables | std::views::join) {
        ++count;
        excess += plan.reported - plan.actual;
        covered += plan.interval.low <= plan.actual && plan.actual <= plan.interval.high ? 1 : 0;
    }
    fmt::print("\"{}{}\",{},{:.3f},{:.3f}\n", design.name, lacking ? ", and people with a gap" : "",
               count, excess / count, covered / count);
    std::fflush(stdout);
}

/// Classrooms differ, and half of them get something that does nothing.
void measurePlacebo()
{
    TrueModel truth = leversModel("", {0});
    truth.variables[2].value = [](auto&, Dice& d) { return d.flip(0.5); };
    const Recording design{"",
                           truth,
                           [](TrueRow& x, std::size_t row, Seed table, Dice& d) {
                               Dice shared{Random(derive(derive(table, 77), row / 20))};
                               x[2] = shared.flip(0.5);
                               x.back() = d.flip(logistic(0.5 + 0.5 * x[0] + shared.normal()));
                               x.push_back(std::floor(static_cast<double>(row) / 20));
                           },
                           {"room"},
                           {},
                           {ClusterRows{"room"}}};
    std::vector<int> advises(200);
    forEachInParallel(advises.size(), Threads::All, [&](std::size_t at) {
        advises[at] = plansOn(design, Seed{at + 1}, 1200, false).empty() ? 0 : 1;
    });
    fmt::print("a placebo within 60 clusters is advised in {} of {} tables\n",
               std::ranges::count(advises, 1), advises.size());
}

double secondsToFit(const Recording& design, std::size_t rows)
{
    const TextTable text = tableOf(design, Seed{1}, rows);
    double least = HUGE_VAL;
    for (int turn = 0; turn < 3; ++turn) {
        const std::clock_t start = std::clock();
        fitOf(design, text);
        least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
}

/// Against the mean over a fine grid of the missing values, each weighed by its density.
std::vector<double> errorsWithOneOrTwoGaps()
{
    Project typed{
        .variables = {{VariableId{1}, {"a", "normal(0, 1)"}},
                      {VariableId{2}, {"b", "0.6*a + normal(0, 0.8)"}},
                      {VariableId{3}, {"x", "normal(0, 1)"}},
                      {VariableId{4}, {"y", "bernoulli(sigmoid(a - 0.8*b + (1 + 0.5*b)*x))"}},
                      {VariableId{5}, {"z", "1.5*y + 0.7*a + normal(0, 0.6)"}}},
        .outcome = "y"};
    const Scenario scenario = must(prepare(typed));
    std::vector<double> errors;
    for (const Person& known : std::span(scenario.heldOut).first(300)) {
        Values person = known.values;
        const bool lacksA = known.row % 3 != 0;
        const bool lacksB = known.row % 3 != 1;
        const double x = person[nodeAt(2)];
        double sum = 0;
        double total = 0;
        for (int cell = 0; cell < 200 * 200; ++cell) {
            const double a = lacksA ? (cell % 200 - 100) / 20.0 : person[nodeAt(0)];
            const double b = lacksB ? (std::floor(cell / 200.0) - 100) / 20.0 : person[nodeAt(1)];
            const double before = logistic(a - 0.8 * b + (1 + 0.5 * b) * x);
            const double after = logistic(a - 0.8 * b + (1 + 0.5 * b) * (x + 1.5));
            for (const double y : {0.0, 1.0}) {
                const double weight =
                    std::exp(-(a * a + std::pow((b - 0.6 * a) / 0.8, 2) +
                               std::pow((person[nodeAt(4)] - 1.5 * y - 0.7 * a) / 0.6, 2)) /
                             2);
                total += weight * (y == 1 ? before : 1 - before);
                sum += weight * (y == 1 ? std::min(before, after) : std::max(0.0, after - before));
            }
        }
        person[nodeAt(0)] = lacksA ? gap : person[nodeAt(0)];
        person[nodeAt(1)] = lacksB ? gap : person[nodeAt(1)];
        errors.push_back(std::abs(must(must(Forecast::of(scenario.context, person))
                                           .improvement({{nodeAt(2), x + 1.5}}, Scope::Individual))
                                      .value -
                                  sum / total));
    }
    return errors;
}

/// The same with three gaps: a number with a curved effect, a binary variable and a mediator.
std::vector<double> errorsWithThreeGaps()
{
    const Project typed{
        .variables = {{VariableId{1}, {"u", "normal(0, 1)"}},
                      {VariableId{2}, {"s", "bernoulli(sigmoid(u))"}},
                      {VariableId{3}, {"x", "normal(0, 1)"}},
                      {VariableId{4}, {"m", "0.8*x*s + normal(0, 0.7)"}},
                      {VariableId{5}, {"y", "bernoulli(sigmoid(1.5*m - 0.5*u^2 + 0.4*x - s))"}},
                      {VariableId{6}, {"w", "m - u + normal(0, 1)"}}},
        .outcome = "y"};
    const Scenario scenario = must(prepare(typed));
    std::vector<double> errors;
    for (const Person& known : std::span(scenario.heldOut).first(300)) {
        Values person = known.values;
        const double x = person[nodeAt(2)];
        double sum = 0;
        double total = 0;
        for (int cell = 0; cell < 2 * 100 * 100; ++cell) {
            const double u = (cell % 100 - 50) / 10.0;
            const double noise = (cell / 100 % 100 - 50) / 14.0;
            const double s = cell < 100 * 100 ? 0 : 1;
            const double m = 0.8 * x * s + noise;
            const double weight =
                logistic(s == 1 ? u : -u) * std::exp(-(u * u + std::pow(noise / 0.7, 2) +
                                                       std::pow(person[nodeAt(5)] - m + u, 2)) /
                                                     2);
            total += weight;
            sum += weight * logistic(1.5 * (m + 1.6 * s) - 0.5 * u * u + 0.4 * (x + 2) - s);
        }
        person[nodeAt(0)] = person[nodeAt(1)] = person[nodeAt(3)] = gap;
        Forecast forecast = must(Forecast::of(scenario.context, person));
        errors.push_back(
            std::abs(must(forecast.improvement({{nodeAt(2), x + 2}}, Scope::Individual)).value -
                     sum / total));
    }
    return errors;
}

} // namespace

void measureDesigns()
{
    fmt::print("\ndesign,plans,promise_minus_truth,coverage\n");
    const std::vector<Recording> all = recordings();
    for (const Recording& design : all) {
        measureRecording(design, false);
    }
    measureRecording(all[4], true);
    measureRecording(all[6], true);
    measurePlacebo();
}

void measureGaps()
{
    for (std::vector<double> errors : {errorsWithOneOrTwoGaps(), errorsWithThreeGaps()}) {
        std::ranges::sort(errors);
        fmt::print(
            "error for {} people with gaps: mean {:.4f}, 95th percentile {:.4f}, largest {:.4f}\n",
            errors.size(), summarize(errors).mean, errors[errors.size() * 95 / 100], errors.back());
    }
    fmt::print("\nmodel,rows,seconds,times_as_long_with_gaps_in_30%_of_rows,in_30%_of_cells\n");
    const auto blanking = [](bool byRow) {
        return [byRow](TrueRow& x, std::size_t, Seed, Dice& d) {
            const std::size_t only = d.random.below(x.size() - 1);
            for (std::size_t at = 0; at + 1 < x.size(); ++at) {
                x[at] = (!byRow || at == only) && d.flip(0.3) == 1 ? gap : x[at];
            }
        };
    };
    for (const auto& [name, truth] : {std::pair{"ten causes", leversModel("", std::vector(8, 0.3))},
                                      {"curved", curvedModel()},
                                      {"loan", loanModel()}}) {
        for (const std::size_t rows : {1000U, 5000U, 50'000U}) {
            const double plain = secondsToFit({"", truth, [](auto&&...) {}}, rows);
            fmt::print("{},{},{:.3f},{:.1f},{:.1f}\n", name, rows, plain,
                       secondsToFit({"", truth, blanking(true)}, rows) / plain,
                       secondsToFit({"", truth, blanking(false)}, rows) / plain);
        }
    }
}

} // namespace icr::test
