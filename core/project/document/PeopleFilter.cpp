#include "core/project/document/PeopleFilter.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

namespace icr {

Result<PeopleFilter> PeopleFilter::parse(std::string_view text, const Model& model)
{
    std::vector<FormulaInput> inputs = formulaInputsOf(model);
    for (const std::string name : {"row", "score"}) {
        // A variable of that name comes first.
        inputs.push_back({model.graph().find(name) ? "the " + name : name});
    }
    PeopleFilter filter;
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        if (text[at] == ',' && isDigit(text[at - 1]) && isDigit(text[at + 1])) {
            return fail("{} is not a number; write a point, or a space after the comma",
                        quote(text.substr(at - 1, 3)));
        }
    }
    for (const std::string& part : splitFormulas(text, ",")) {
        auto condition = Formula::parse(
            parseNumber(trim(part)) ? fmt::format("`{}` = {}", inputs[model.size()].name, part)
                                    : part,
            inputs);
        ICR_TRY(condition);
        if (!condition->isCondition()) {
            return fail("{} needs a comparison, such as > 3.5", quote(part));
        }
        for (const NodeId node : condition->named()) {
            if (node == model.outcome() || model.isHidden(node)) {
                return fail("there is no feature {}", quote(model.name(node)));
            }
        }
        filter.m_conditions.push_back(*std::move(condition));
    }
    return filter;
}

bool PeopleFilter::matches(const Person& person) const
{
    if (m_conditions.empty()) {
        return true;
    }
    Values values = person.values;
    values.append(static_cast<double>(person.row + 1));
    values.append(person.score);
    return std::ranges::all_of(m_conditions,
                               [&](const Formula& condition) { return condition.at(values) == 1; });
}

} // namespace icr
