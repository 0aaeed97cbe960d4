#include "core/trust/Doubts.h"

#include "core/base/Text.h"
#include "core/model/Intervention.h"

#include <algorithm>

namespace icr {

Result<ModelFaults> findFaults(const Project& project, const Model& model,
                               const FitControl& control)
{
    auto misfits = challengeEquations(project, model, {control.threads, control.stop});
    ICR_TRY(misfits);
    auto report = testIndependences(project, model, control);
    ICR_TRY(report);
    report->tests.resize(report->rejectedCount());
    return ModelFaults{std::move(report->tests), *std::move(misfits)};
}

std::string_view nameOf(Doubt::Kind kind)
{
    constexpr std::array<std::string_view, 3> names{"graph", "equation", "gain"};
    return names[static_cast<std::size_t>(kind)];
}

std::optional<Doubt> doubtGain(const Action& action, Scope scope, Interval interval, Forecast& own,
                               RefitForecasts& others)
{
    if (others.mayHarm(action, scope)) {
        return Doubt{
            Doubt::Kind::UnsureGain,
            "The table does not show that this plan helps: it may be worse than doing nothing."};
    }
    const auto improvementOf = [&](const Action& tried) {
        return own.improvement(tried, scope, Precision::Search).value_or(Estimate{1}).value;
    };
    const Model& model = own.context().model;
    const bool slight = improvementOf(action) - improvementOf({}) <= interval.high - interval.low;
    for (std::size_t at = 0; at < action.size() && slight; ++at) {
        const auto [node, value] = action[at];
        Action further = action;
        further[at].value = model.domain(node).nearest(
            value +
            std::copysign(own.context().summaries[node].scale() / 2, value - own.person()[node]));
        if (!hasLevels(model.kind(node)) && improvementOf(further) < improvementOf(action)) {
            return Doubt{Doubt::Kind::UnsureGain,
                         fmt::format("The gain is small, and the effect of {} turns round nearby: "
                                     "this plan may be no better than doing nothing.",
                                     quote(model.name(node)))};
        }
    }
    return std::nullopt;
}

std::vector<Doubt> doubtsAbout(const Action& action, const ModelFaults& faults, const Model& model)
{
    const Intervention intervention(model, action);
    const auto leadsToOutcome = [&](NodeId node) {
        return node == model.outcome() || model.role(node) == CausalRole::Cause;
    };
    const auto carries = [&](NodeId node) {
        return intervention.follows(node) && leadsToOutcome(node);
    };
    const auto bears = [&](const IndependenceTest& test) {
        const NodeSet& altered = intervention.altered();
        return carries(test.first) || carries(test.second) ||
               (altered[test.first] && leadsToOutcome(test.second)) ||
               (altered[test.second] && leadsToOutcome(test.first));
    };

    std::vector<Doubt> doubts;
    if (const auto clearest = std::ranges::find_if(faults.rejected, bears);
        clearest != faults.rejected.end()) {
        const auto others = std::ranges::count_if(faults.rejected, bears) - 1;
        doubts.push_back(
            {Doubt::Kind::RejectedGraph,
             fmt::format(
                 "The table contradicts the graph along this plan's path: {} and {} are linked "
                 "(partial correlation {:.2f}) in a way that the graph does not explain{}.",
                 quote(model.name(clearest->first)), quote(model.name(clearest->second)),
                 clearest->correlation,
                 others == 0   ? ""
                 : others == 1 ? ", as is one other pair"
                               : fmt::format(", as are {} other pairs", others))});
    }
    for (const Misfit& misfit : faults.misfits) {
        if (carries(misfit.node)) {
            doubts.push_back({Doubt::Kind::BeatenEquation, describe(misfit, model), misfit.node});
        }
    }
    return doubts;
}

} // namespace icr
