#include "core/sensitivity/SensitivityAnalysis.h"

#include "core/project/editing/RivalGraphs.h"

namespace icr {

Result<PlanDoubts> SensitivityAnalysis::doubt(const Project& project, const Context& context,
                                              const DoubtedPlan& plan, const FitControl& control)
{
    auto forecast = Forecast::of(context, plan.person);
    ICR_TRY(forecast);
    const auto improvement = forecast->improvement(plan.action, plan.scope);
    ICR_TRY(improvement);
    PlanDoubts doubts{forecast->abduction().chanceOf(Outcome::Favourable), improvement->value};
    if (plan.action.empty()) {
        return doubts;
    }
    const auto rejected = m_rejected.get(true, [&]() -> Result<std::vector<IndependenceTest>> {
        auto report = project.table ? testIndependences(project, context.model,
                                                        {control.threads, control.stop})
                                    : IndependenceReport();
        ICR_TRY(report);
        report->tests.resize(report->rejectedCount());
        return std::move(report->tests);
    });
    ICR_TRY(rejected);
    ICR_TRY(doubtArrows(project, context, m_graphs, plan, **rejected, control).map([&](auto own) {
        doubts.arrows = std::move(own);
    }));
    ICR_TRY(m_hidden.doubt(project, context, plan, doubts.before, control).map([&](auto own) {
        doubts.hidden = std::move(own);
    }));
    doubts.partly = followPartly(context, plan).value_or(std::vector<PartlyFollowed>());
    for (const std::string& name : rivalNames(project)) {
        doubts.rivals.push_back(
            {name, m_graphs.rival(project, context, name, control.stop)
                       .and_then([&](const auto& rival) -> Result<OtherForecast> {
                           const auto own = forecastUnder(*rival, context.model, plan);
                           return own ? Result<OtherForecast>(*own)
                                      : fail("this person or this plan is impossible under it");
                       })});
    }
    return control.stop.stop_requested() ? failAsCancelled()
                                         : Result<PlanDoubts>(std::move(doubts));
}

} // namespace icr
