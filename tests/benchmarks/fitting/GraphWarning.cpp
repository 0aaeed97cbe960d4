#include "tests/benchmarks/fitting/GraphWarning.h"

#include "core/advice/Advise.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/sensitivity/OtherGraphs.h"
#include "tests/benchmarks/fitting/Shapes.h"
#include "tests/support/Checks.h"

namespace icr::test {
namespace {

struct WarningTally {
    std::size_t plans = 0;
    std::size_t moved = 0;
    std::size_t warned = 0;
    std::size_t needless = 0;
};

/// In a context whose variables may be in another order.
double promiseUnder(const Context& other, const Model& own, const Values& person, Action action)
{
    const auto same = [&](NodeId node) { return other.model.graph().find(own.name(node)).value(); };
    Values values(other.model.size());
    for (const NodeId node : own.features()) {
        values[same(node)] = person[node];
    }
    std::ranges::for_each(action, [&](Change& change) { change.node = same(change.node); });
    std::ranges::sort(action, {}, &Change::node);
    return improvementUnder(other, {values, action, Scope::Individual}).value();
}

void tallyWarnings(const Project& project, const Context& mended, WarningTally& tally)
{
    const Scenario scenario = must(prepare(project));
    if (!checkActionable(scenario.context, Method::IcrIndividual)) {
        return;
    }
    const Safeguards safeguards = makeSafeguards(project, scenario);
    const std::vector<Person> rejected = scenario.rejected();
    for (const Person& person : std::span(rejected).first(20)) {
        const auto [best, trust] = must(advise(person.values, scenario.context, safeguards,
                                               {.search = {.aim = Aim{Aim::Kind::RiskCut, 0.3}}}))
                                       .plans.front();
        if (best.plan.action.empty()) {
            continue;
        }
        const bool moves =
            std::abs(promiseUnder(mended, scenario.context.model, person.values, best.plan.action) -
                     best.plan.improvement.value) >= 0.02;
        const bool warns = std::ranges::count(trust.diagnostics(), DiagnosticCode::RejectedGraph,
                                              &Diagnostic::code) > 0;
        ++tally.plans;
        tally.moved += moves ? 1 : 0;
        tally.warned += warns ? 1 : 0;
        tally.needless += warns && !moves ? 1 : 0;
    }
}

/// One for each arrow, unless leaving it out would leave a variable without any.
std::vector<TrueModel> withoutOneArrow(const TrueModel& truth)
{
    const auto arrowsAt = [&](std::size_t at) {
        return std::ssize(truth.variables[at].parents) +
               std::ranges::count_if(truth.variables, [&](const TrueVariable& other) {
                   return std::ranges::count(other.parents, at) > 0;
               });
    };
    std::vector<TrueModel> models;
    for (std::size_t effect = 0; effect < truth.variables.size(); ++effect) {
        for (const std::size_t cause : truth.variables[effect].parents) {
            if (arrowsAt(cause) > 1 && arrowsAt(effect) > 1) {
                std::erase(models.emplace_back(truth).variables[effect].parents, cause);
            }
        }
    }
    return models;
}

} // namespace

void measureGraphWarning()
{
    constexpr std::size_t rows = 3000;
    fmt::print("\nmodel,plans,moved_by_0.02,warned,warned_though_not_moved\n");
    std::vector<TrueModel> models = unseenShapes();
    models.push_back(loanModel());
    for (const TrueModel& truth : models) {
        WarningTally tally;
        for (std::uint64_t table = 1; const TrueModel& lacking : withoutOneArrow(truth)) {
            tallyWarnings(lacking.fit(Seed{table}, rows),
                          must(prepare(truth.fit(Seed{table}, rows))).context, tally);
            ++table;
        }
        fmt::print("{},{},{},{},{}\n", truth.name, tally.plans, tally.moved, tally.warned,
                   tally.needless);
    }
}

} // namespace icr::test
