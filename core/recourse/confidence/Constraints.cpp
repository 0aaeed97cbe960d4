#include "core/recourse/confidence/Constraints.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/model/Formula.h"
#include "core/recourse/confidence/Support.h"

#include <algorithm>

namespace icr {

Result<std::vector<std::shared_ptr<const Formula>>>
parseConstraints(std::span<const std::string> texts, const Model& model)
{
    const std::vector<FormulaInput> inputs = formulaInputsOf(model);
    std::vector<std::shared_ptr<const Formula>> constraints;
    for (const std::string& text : texts) {
        auto formula = atPlace("the constraint " + quote(text), Formula::parse(text, inputs));
        ICR_TRY(formula);
        if (const auto hidden = std::ranges::find_first_of(formula->named(), model.hidden());
            hidden != formula->named().end()) {
            return fail("the constraint {} names {}, which is hidden", quote(text),
                        quote(model.name(*hidden)));
        }
        if (!formula->isCondition() || formula->named().empty()) {
            return fail("the constraint {} must compare variables, as in a <= b + 10", quote(text));
        }
        if (std::ranges::count(formula->named(), model.outcome()) > 0) {
            return fail("the constraint {} names the outcome, which a plan does not set",
                        quote(text));
        }
        constraints.push_back(std::make_shared<const Formula>(*std::move(formula)));
    }
    return constraints;
}

bool breaks(const Values& person, const Formula& constraint)
{
    return constraint.at(person) != 1 && std::ranges::none_of(constraint.named(), [&](NodeId node) {
               return isGap(person[node]);
           });
}

Values valuesAfter(Forecast& forecast, const Action& action)
{
    const Context& context = forecast.context();
    Values after = forecast.person();
    for (const Change& change : action) {
        // A sum of steps may miss a round value by a little.
        after[change.node] = roundToDigits(change.value, 12);
    }
    for (const Consequence& follows :
         forecast.consequences(action, Precision::Search).value_or(std::vector<Consequence>())) {
        if (follows.chanceOfChange > 0) {
            after[follows.node] = context.model.domain(follows.node).nearest(follows.value);
        }
    }
    return after;
}

std::vector<Diagnostic> rulesBrokenAfter(Forecast& forecast, const Action& action)
{
    const Context& context = forecast.context();
    if (action.empty() || !hasRulesAfter(context)) {
        return {};
    }
    const Values after = valuesAfter(forecast, action);
    std::vector<Diagnostic> broken;
    for (const auto& constraint : context.constraints) {
        if (breaks(after, *constraint)) {
            broken.push_back(warning(DiagnosticCode::RuleConstraint, {}, {constraint->text()}));
        }
    }
    if (context.support && context.support->departure(forecast.person(), action, after)) {
        broken.push_back(warning(DiagnosticCode::RuleWithinData));
    }
    return broken;
}

} // namespace icr
