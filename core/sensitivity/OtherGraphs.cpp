#include "core/sensitivity/OtherGraphs.h"

#include "core/base/Text.h"
#include "core/project/document/OtherModels.h"
#include "core/project/editing/RivalGraphs.h"

namespace icr {

namespace {

Result<Context> contextOfVariant(const Project& variant, const Context& context)
{
    ICR_TRY(checkResolved(variant));
    auto model = buildModel(variant);
    ICR_TRY(model);
    for (const NodeId node : model->graph().nodes()) {
        if (model->levels(node).size() != context.model.levels(node).size()) {
            return fail("{} is another kind of variable there", quote(model->name(node)));
        }
    }
    return withModel(context, *std::move(model), context.seed);
}

} // namespace

std::optional<double> improvementUnder(const Context& context, const DoubtedPlan& plan,
                                       Precision precision)
{
    Values person = plan.person;
    while (person.size() < context.model.size()) {
        person.append(0);
    }
    auto forecast = Forecast::of(context, std::move(person));
    const auto estimate = forecast ? forecast->improvement(plan.action, plan.scope, precision)
                                   : fail(forecast.error());
    return estimate ? std::optional(estimate->value) : std::nullopt;
}

OtherGraphs::Shared OtherGraphs::rewired(const Project& project, const Context& context,
                                         const NewCauses& causes, const std::stop_token& stop)
{
    return m_rewired.get(causes, [&] {
        return rewire(project, causes, stop).and_then([&](const Project& variant) {
            return contextOfVariant(variant, context);
        });
    });
}

OtherGraphs::Shared OtherGraphs::rival(const Project& project, const Context& context,
                                       const std::string& name, const std::stop_token& stop)
{
    const auto switched = switchToRival(project, name);
    ICR_TRY(switched);
    std::vector<std::string> equations(switched->variables.size());
    std::ranges::transform(
        switched->variables, equations.begin(),
        [](const ProjectVariable& variable) { return variable.definition.equation; });
    const auto made = m_rivals.get(equations, [&] {
        return refitOutdated(project, *switched, stop).and_then([&](const Project& variant) {
            return contextOfVariant(variant, context);
        });
    });
    return made ? made : failAt("the graph " + quote(name), made.error());
}

} // namespace icr
