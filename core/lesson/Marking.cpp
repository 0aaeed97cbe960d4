#include "core/lesson/Marking.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

namespace icr {
namespace {

Result<double> limitValue(const Requirement::Limit& limit, const Readings& readings)
{
    if (const auto* figure = std::get_if<LiveFigure>(&limit)) {
        return valueOf(*figure, readings);
    }
    return std::get<double>(limit);
}

/// What a typed number is in the units of its limits.
double answerUnit(const Requirement& requirement)
{
    const auto* figure =
        std::get_if<LiveFigure>(requirement.min ? &*requirement.min : &*requirement.max);
    return figure != nullptr && isProbability(figure->quantity) ? 0.01 : 1;
}

Result<bool> holds(const Requirement& requirement, const Readings& readings,
                   std::string_view answer)
{
    const auto typed = parseNumber(trim(replaceAll(replaceAll(answer, "%", ""), ",", ".")));
    if (!requirement.figure && !typed) {
        return fail("type a number first");
    }
    const auto value = requirement.figure ? limitValue(*requirement.figure, readings)
                                          : *typed * answerUnit(requirement);
    ICR_TRY(value);
    const auto min = limitValue(requirement.min.value_or(-Domain::unbounded), readings);
    ICR_TRY(min);
    const auto max = limitValue(requirement.max.value_or(Domain::unbounded), readings);
    ICR_TRY(max);
    const double slack = requirement.slack + 1e-9;
    return *value >= *min - slack && *value <= *max + slack;
}

} // namespace

Result<const Requirement*> firstUnmet(const Exercise& exercise, const Readings& readings,
                                      std::string_view answer)
{
    for (const Requirement& requirement : exercise.requirements) {
        const auto met = holds(requirement, readings, answer);
        ICR_TRY(met);
        if (!*met) {
            return &requirement;
        }
    }
    return nullptr;
}

Result<std::optional<ModelAnswer>> modelAnswer(const Exercise& exercise, const Readings& readings)
{
    const auto typed = std::ranges::find_if(
        exercise.requirements, [](const Requirement& wanted) { return !wanted.figure; });
    if (typed == exercise.requirements.end()) {
        return std::nullopt;
    }
    const auto value = limitValue(typed->min ? *typed->min : *typed->max, readings);
    ICR_TRY(value);
    return ModelAnswer{*value, answerUnit(*typed) < 1};
}

} // namespace icr
