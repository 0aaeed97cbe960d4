#include "tests/support/TrueModel.h"

#include "core/advice/Advise.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/tables/TableReader.h"
#include "core/project/fitting/FitProject.h"
#include "core/recourse/confidence/PosteriorDraws.h"
#include "tests/support/Checks.h"

#include <numbers>
#include <numeric>

namespace icr::test {

namespace {

constexpr std::size_t trueDraws = 20'000;
constexpr std::size_t noisesKept = 500;

Seed noiseOfCell(Seed table, std::size_t row, std::size_t variable)
{
    return derive(derive(table, row), variable);
}

double valueUnder(const TrueVariable& variable, const TrueRow& row, Seed noise)
{
    Dice dice{Random(noise)};
    return variable.value(row, dice);
}

/// The person's own, and others that give the same value.
std::vector<Seed> noisesGiving(const TrueVariable& variable, const TrueRow& row, double value,
                               Seed own)
{
    std::vector<Seed> noises{own};
    for (std::size_t tried = 0; noises.size() < noisesKept && tried < 2000 * noises.size();
         ++tried) {
        if (valueUnder(variable, row, derive(own, tried)) == value) {
            noises.push_back(derive(own, tried));
        }
    }
    return noises;
}

} // namespace

double Dice::normal(double deviation)
{
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return deviation * radius * std::cos(2 * std::numbers::pi * uniform());
}

double Dice::gamma(int shape)
{
    double sum = 0;
    for (int part = 0; part < shape; ++part) {
        sum -= std::log(uniform());
    }
    return sum;
}

double logistic(double x)
{
    return 1 / (1 + std::exp(-x));
}

TrueRow TrueModel::person(Seed table, std::size_t row) const
{
    TrueRow values(variables.size());
    for (std::size_t at = 0; at < variables.size(); ++at) {
        values[at] = valueUnder(variables[at], values, noiseOfCell(table, row, at));
    }
    values.back() = Dice{Random(noiseOfCell(table, row, variables.size()))}.flip(values.back());
    return values;
}

std::string TrueModel::tableCsv(Seed table, std::size_t rows) const
{
    std::string text;
    for (const TrueVariable& variable : variables) {
        text += variable.name + ',';
    }
    for (std::size_t row = 0; row < rows; ++row) {
        text.back() = '\n';
        const TrueRow values = person(table, row);
        for (std::size_t at = 0; at < values.size(); ++at) {
            const std::vector<std::string>& levels = variables[at].levels;
            text += (levels.empty() ? fmt::format("{:.7g}", values[at])
                                    : levels[static_cast<std::size_t>(values[at])]) +
                    ',';
        }
    }
    text.back() = '\n';
    return text;
}

std::string TrueModel::edgesCsv() const
{
    std::string text = "from,to\n";
    for (const TrueVariable& variable : variables) {
        for (const std::size_t parent : variable.parents) {
            text += fmt::format("{},{}\n", variables[parent].name, variable.name);
        }
    }
    return text;
}

Project TrueModel::fit(Seed table, std::size_t rows) const
{
    FitOptions options{.outcome = variables.back().name,
                       .favourable = "1",
                       .rules = hasWideRules ? RuleStyle::Wide : RuleStyle::Realistic};
    options.assume = true;
    for (const TrueVariable& variable : variables) {
        if (variable.locked) {
            options.locked.push_back(variable.name);
        }
    }
    return must(fitProject(must(parseTable(tableCsv(table, rows))),
                           must(importGraph(edgesCsv())).diagram, options))
        .project;
}

double TrueModel::improvement(Seed table, std::size_t row, const Action& action,
                              const Model& fitted, Scope scope) const
{
    const TrueRow before = person(table, row);
    TrueRow after = before;
    std::vector<bool> altered(variables.size(), false);
    for (const auto& [node, value] : action) {
        const auto variable = std::ranges::find(variables, fitted.name(node), &TrueVariable::name);
        const auto at = static_cast<std::size_t>(variable - variables.begin());
        const std::string text = fitted.format(node, value);
        altered[at] = true;
        after[at] = variable->levels.empty()
                        ? std::stod(text)
                        : static_cast<double>(std::ranges::find(variable->levels, text) -
                                              variable->levels.begin());
    }
    std::map<std::size_t, std::vector<Seed>> following;
    bool varies = scope == Scope::Subpopulation;
    for (std::size_t at = 0; at + 1 < variables.size(); ++at) {
        if (!altered[at] && std::ranges::any_of(variables[at].parents, [&](std::size_t parent) {
                return altered[parent];
            })) {
            altered[at] = true;
            following[at] =
                scope == Scope::Individual
                    ? noisesGiving(variables[at], before, before[at], noiseOfCell(table, row, at))
                    : std::vector<Seed>();
            varies = varies || following[at].size() > 1;
        }
    }
    const std::size_t count = varies && !following.empty() ? trueDraws : 1;
    Random random(Seed{row});
    double sum = 0;
    for (std::size_t draw = 0; draw < count; ++draw) {
        for (const auto& [at, noises] : following) {
            after[at] = valueUnder(variables[at], after,
                                   noises.empty() ? Seed{random.bits()}
                                                  : noises[random.below(noises.size())]);
        }
        sum += valueUnder(variables.back(), after, {});
    }
    return sum / static_cast<double>(count);
}

std::vector<ScoredPlan> scorePlans(const TrueModel& truth, Seed table, std::size_t rows,
                                   Method method, std::size_t people, std::optional<Aim> aim)
{
    const Project project = truth.fit(table, rows);
    const Scenario scenario = must(prepare(project));
    const Model& model = scenario.context.model;
    const Safeguards safeguards = makeSafeguards(project, scenario);
    const std::vector<Person> rejected = scenario.rejected();
    std::vector<std::optional<ScoredPlan>> results(std::min(rejected.size(), people));
    forEachInParallel(results.size(), Threads::All, [&](std::size_t at) {
        const Person& person = rejected[at];
        const PersonAdvice advice = must(advise(person.values, scenario.context, safeguards,
                                                {.search = {.method = method, .aim = aim}}));
        const auto& [recommendation, trust] = advice.plans.front();
        const Plan& plan = recommendation.plan;
        const Scope scope = scopeOfImprovement(method);
        if (!plan.action.empty()) {
            results[at] = {plan.confidence.value,
                           trust.intervals.value().confidence.value(),
                           truth.improvement(table, person.row, plan.action, model, scope),
                           truth.improvement(table, person.row, {}, model, scope),
                           trust.extrapolation || !trust.doubts.empty(),
                           trust.extrapolation.has_value()};
        }
    });
    std::vector<ScoredPlan> plans;
    for (const std::optional<ScoredPlan>& result : results) {
        if (result) {
            plans.push_back(*result);
        }
    }
    return plans;
}

TrueModel leversModel(std::string name, const std::vector<double>& slopes)
{
    std::vector<double> all{0.5, -0.5};
    all.insert(all.end(), slopes.begin(), slopes.end());
    TrueModel model{.name = std::move(name), .hasWideRules = false};
    TrueVariable outcome{"y", {}, [all](const TrueRow& x, Dice&) {
                             return logistic(
                                 std::inner_product(all.begin(), all.end(), x.begin(), 0.9));
                         }};
    for (std::size_t at = 0; at < all.size(); ++at) {
        model.variables.push_back(
            {fmt::format("x{}", at), {}, [](auto&, Dice& d) { return d.normal(); }, at < 2});
        outcome.parents.push_back(at);
    }
    model.variables.push_back(std::move(outcome));
    return model;
}

TrueModel loanModel()
{
    enum : std::size_t { Gender, Age, Education, Amount, Duration, Income, Savings };
    return {"loan",
            {{"gender", {}, [](auto&, Dice& d) { return d.flip(0.5); }, true},
             {"age", {}, [](auto&, Dice& d) { return 3.5 * d.gamma(10) - 35; }, true},
             {"education",
              {Gender, Age},
              [](auto& x, Dice& d) {
                  return logistic(-1 + 0.5 * x[Gender] + logistic(0.1 * x[Age]) + d.normal(0.5)) -
                         0.5;
              }},
             {"amount",
              {Gender, Age},
              [](auto& x, Dice& d) {
                  return 1 - 0.01 * std::pow(x[Age] - 5, 2) + x[Gender] + d.normal(2);
              }},
             {"duration",
              {Gender, Age, Amount},
              [](auto& x, Dice& d) {
                  return -1 + 0.1 * x[Age] + 2 * x[Gender] + x[Amount] + d.normal(3);
              },
              true},
             {"income",
              {Gender, Age, Education},
              [](auto& x, Dice& d) {
                  return -4 + 0.1 * (x[Age] + 35) + (2 + x[Education]) * x[Gender] + d.normal(2);
              }},
             {"savings",
              {Income},
              [](auto& x, Dice& d) { return -4 + 1.5 * std::max(x[Income], 0.0) + d.normal(5); }},
             {"y", {Amount, Duration, Income, Savings}, [](auto& x, Dice&) {
                  return logistic(0.3 * (x[Income] + x[Savings] + x[Income] * x[Savings] -
                                         x[Amount] - x[Duration]));
              }}}};
}

TrueModel nonAdditiveModel()
{
    TrueModel model{"non-additive",
                    {{"x1",
                      {},
                      [](auto&, Dice& d) {
                          const double side = 5 * d.flip(0.5) - 2.5;
                          return side + d.normal();
                      }},
                     {"x2",
                      {0},
                      [](auto& x, Dice& d) {
                          const double u = d.normal(0.5);
                          return std::copysign(0.25 * x[0] * x[0] * (1 + u * u), u);
                      }},
                     {"x3",
                      {0, 1},
                      [](auto& x, Dice& d) {
                          const double u = d.normal(0.25);
                          return -1 + std::copysign(0.1 * (x[0] * x[0] + x[1] * x[1]), u) + u;
                      }},
                     {"y", {0, 1, 2}, [](auto&, Dice&) { return 0.0; }}}};
    double meanSize = 0;
    for (std::size_t row = 0; row < trueDraws; ++row) {
        const TrueRow x = model.person(Seed{0}, row);
        meanSize += std::abs(x[0] + x[1] + x[2]) / trueDraws;
    }
    model.variables.back().value = [meanSize](auto& x, Dice&) {
        return logistic(2.5 * (x[0] + x[1] + x[2]) / meanSize);
    };
    return model;
}

} // namespace icr::test
