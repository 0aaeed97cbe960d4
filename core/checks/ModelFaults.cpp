#include "core/checks/ModelFaults.h"

#include "core/model/Intervention.h"

#include <algorithm>

namespace icr {

Result<ModelFaults> findFaults(const Project& project, const Model& model,
                               const FitControl& control)
{
    auto misfits = findMisfits(project, model, {control.threads, control.stop});
    ICR_TRY(misfits);
    auto report = testIndependences(project, model, control);
    ICR_TRY(report);
    report->tests.resize(report->rejectedCount());
    return ModelFaults{std::move(report->tests), *std::move(misfits)};
}

std::optional<Diagnostic> doubtGain(const Action& action, Scope scope, Interval interval,
                                    Forecast& own, PosteriorForecasts& others)
{
    // That a cause matters is decided once for the table. In a far tail many draws always turn
    // round, so only harm that is more likely than not speaks against a step on such a cause.
    if (others.chanceOfHarm(action, scope) >
        (own.context().evidence ? 0.5 : (1 - intervalLevel) / 2)) {
        return warning(DiagnosticCode::MayHarm);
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
            return warning(DiagnosticCode::EffectTurnsRound, {model.name(node)});
        }
    }
    return std::nullopt;
}

std::vector<Diagnostic> doubtsAbout(const Action& action, const ModelFaults& faults,
                                    const Model& model)
{
    const Intervention intervention(model, action);
    std::vector<Diagnostic> doubts;
    for (const Misfit& misfit : faults.misfits) {
        if (intervention.follows(misfit.node)) {
            doubts.push_back(misfit.finding);
        }
    }
    return doubts;
}

} // namespace icr
