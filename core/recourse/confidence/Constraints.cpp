#include "core/recourse/confidence/Constraints.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/model/Formula.h"
#include "core/model/Intervention.h"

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

std::vector<std::string> unmetConstraints(Forecast& forecast, const Action& action)
{
    const Context& context = forecast.context();
    if (action.empty() || context.constraints.empty()) {
        return {};
    }
    Values after = forecast.person();
    for (const Change& change : action) {
        // A sum of steps may miss a round value by a little.
        after[change.node] = roundToDigits(change.value, 12);
    }
    const Intervention intervention(context.model, action);
    const auto namesFollower = [&](const auto& constraint) {
        return std::ranges::any_of(constraint->named(),
                                   [&](NodeId node) { return intervention.follows(node); });
    };
    if (std::ranges::any_of(context.constraints, namesFollower)) {
        for (const Consequence& follows :
             forecast.consequences(action).value_or(std::vector<Consequence>())) {
            after[follows.node] = follows.value;
        }
    }
    std::vector<std::string> unmet;
    for (const auto& constraint : context.constraints) {
        if (breaks(after, *constraint)) {
            unmet.push_back(constraint->text());
        }
    }
    return unmet;
}

} // namespace icr
