#include "tests/benchmarks/fitting/Selection.h"

#include "tests/support/TrueModel.h"

#include <fmt/format.h>

namespace icr::test {
namespace {

/// Nothing was tuned on this one or the next. Six levers share a locked cause of the outcome.
TrueModel confoundedModel(std::string name, const std::vector<double>& slopes)
{
    TrueModel model = leversModel(std::move(name), slopes);
    for (std::size_t at = 2; at < 2 + slopes.size(); ++at) {
        model.variables[at].parents = {0};
        model.variables[at].value = [](auto& x, Dice& d) { return 0.6 * x[0] + d.normal(0.8); };
    }
    return model;
}

/// Habits that a third of people have, and skewed amounts.
TrueModel habitsModel(std::string name, const std::vector<double>& slopes)
{
    TrueModel model = leversModel(std::move(name), slopes);
    for (std::size_t at = 2; at < 2 + slopes.size(); ++at) {
        model.variables[at].value = [at](auto&, Dice& d) {
            return at % 2 == 0 ? d.flip(1.0 / 3) : d.gamma(4) / 2 - 2;
        };
    }
    return model;
}

void measureTables(const TrueModel& truth, std::size_t rows, std::uint64_t tables)
{
    constexpr std::size_t people = 6;
    std::size_t advising = 0;
    double count = 0;
    double excess = 0;
    double covered = 0;
    for (std::uint64_t table = 1; table <= tables; ++table) {
        const std::vector<ScoredPlan> plans = scorePlans(
            truth, Seed{table}, rows, Method::IcrIndividual, people, Aim{Aim::Kind::RiskCut, 0.5});
        advising += plans.empty() ? 0 : 1;
        for (const ScoredPlan& plan : plans) {
            ++count;
            excess += plan.reported - plan.actual;
            covered +=
                plan.interval.low <= plan.actual && plan.actual <= plan.interval.high ? 1 : 0;
        }
    }
    fmt::print("{},{},{},{},{},{:.3f},{:.3f}\n", truth.name, rows, tables, advising, count,
               excess / count, covered / count);
    std::fflush(stdout);
}

} // namespace

void measureSelection()
{
    fmt::print("\nmodel,rows,tables,tables_advising,plans,promise_minus_truth,coverage\n");
    for (const TrueModel& truth : {leversModel("all 0.2", std::vector(8, 0.2)),
                                   leversModel("mixed", {0.6, 0.3, 0.15, 0.1, 0.05, 0, 0, 0}),
                                   leversModel("one of 0.7", {0.7, 0, 0, 0, 0, 0, 0, 0}),
                                   confoundedModel("confounded", {0.45, -0.3, 0.25, 0.1, 0, 0}),
                                   habitsModel("habits", {-0.8, 0.35, -0.4, 0.15, 0, 0, 0})}) {
        for (const std::size_t rows : {300U, 1000U}) {
            measureTables(truth, rows, 50);
        }
    }
    for (const std::size_t rows : {300U, 1000U, 5000U}) {
        measureTables(leversModel("null", std::vector(8, 0.0)), rows, 400);
        measureTables(confoundedModel("confounded null", std::vector(6, 0.0)), rows, 400);
    }
}

} // namespace icr::test
