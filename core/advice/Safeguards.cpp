#include "core/advice/Safeguards.h"

#include "core/trust/Support.h"

namespace icr {

Safeguards makeSafeguards(const Project& project, const Scenario& scenario, std::size_t refits,
                          const FitControl& control)
{
    Safeguards safeguards;
    if (project.table) {
        safeguards.support = std::make_shared<const Support>(scenario);
    }
    if (refits > 0 && canRefit(project, scenario.context.model)) {
        if (auto made = refitModel(project, scenario.context, control, refits)) {
            safeguards.refits = std::make_shared<const ModelRefits>(*std::move(made));
        } else {
            safeguards.refitFailure = made.error();
        }
    }
    return safeguards;
}

Result<std::vector<PlanTrust>> trustIn(std::span<const Plan> plans, Method method,
                                       const Values& person, const Context& context,
                                       const Safeguards& safeguards)
{
    std::vector<PlanTrust> trust(plans.size());
    if (safeguards.refits) {
        RefitForecasts forecasts(*safeguards.refits, person);
        for (std::size_t at = 0; at < plans.size(); ++at) {
            trust[at].intervals = forecasts.intervals(plans[at], method);
        }
    }
    if (safeguards.support) {
        auto forecast = Forecast::of(context, person);
        ICR_TRY(forecast);
        for (std::size_t at = 0; at < plans.size(); ++at) {
            trust[at].extrapolation = safeguards.support->warning(*forecast, plans[at].action);
        }
    }
    return trust;
}

std::optional<std::string> missingIntervals(const Safeguards& safeguards)
{
    if (!safeguards.refitFailure) {
        return std::nullopt;
    }
    return "there are no intervals: " + safeguards.refitFailure->message;
}

} // namespace icr
