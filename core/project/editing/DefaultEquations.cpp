#include "core/project/editing/DefaultEquations.h"

#include "core/base/Numbers.h"
#include "core/expression/EquationEditing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr {
namespace {

constexpr std::size_t sampleRows = 200;
constexpr std::size_t defaultLevelCount = 3;

std::string equationWithParents(const Endpoint& effect, const std::vector<Endpoint>& causes,
                                std::string equation)
{
    for (const Endpoint& cause : causes) {
        if (std::ranges::count(namesIn(equation), cause.name) == 0) {
            equation = withTerm(equation, defaultTerm(cause, effect),
                                effect.shape.kind != ValueKind::Unordered);
        }
    }
    return equation;
}

/// A number's score may be in the thousands, which as log-odds would leave only one level.
std::string standardized(Project project, VariableId id, const std::string& score)
{
    project.table.reset();
    ProjectVariable& variable = *findVariable(project, id);
    variable.definition = {.name = variable.definition.name, .equation = score + " + normal(0, 1)"};
    const Extent spread = endpointOf(project, variable).spread;
    if (spread == Extent()) {
        return score;
    }
    const std::string shifted =
        spread.centre == 0 ? fmt::format("({})", score) : centred(score, spread.centre);
    return spread.width == 1 ? shifted : fmt::format("{}/{}", shifted, formatNumber(spread.width));
}

} // namespace

std::string centred(std::string_view text, double centre)
{
    return centre == 0 ? std::string(text)
                       : fmt::format("({} {} {})", text, centre < 0 ? '+' : '-',
                                     formatNumber(std::abs(centre)));
}

Extent roundExtent(double mean, double deviation)
{
    if (!std::isfinite(mean) || !std::isfinite(deviation)) {
        return {};
    }
    const bool standard = deviation == 0 || (deviation >= 0.5 && deviation <= 3);
    const double width = standard ? 1 : roundStep(deviation);
    if (std::abs(mean) < std::max(deviation, width) / 2) {
        return {0, width};
    }
    const double unit = std::pow(10, std::floor(std::log10(width)));
    return {std::round(mean / unit) * unit, width};
}

Endpoint endpointOf(const Project& project, const ProjectVariable& variable)
{
    Endpoint endpoint{variable.definition.name, shapeOf(variable.definition)};
    if (hasLevels(endpoint.shape.kind)) {
        const double half = static_cast<double>(endpoint.shape.levelCount - 1) / 2;
        endpoint.spread = {half, half};
    } else if (auto values = valuesOf(project, variable.id, sampleRows);
               values && !values->empty()) {
        const Summary summary = summarize(*std::move(values));
        endpoint.spread = roundExtent(summary.mean, summary.deviation);
    }
    return endpoint;
}

std::string defaultEquation(ValueShape shape)
{
    std::vector<std::string> arguments(shape.levelCount, "0");
    switch (shape.kind) {
    case ValueKind::Binary:
        return "bernoulli(0.5)";
    case ValueKind::Ordered:
        for (std::size_t cut = 1; cut < shape.levelCount; ++cut) {
            const auto odds =
                static_cast<double>(cut) / static_cast<double>(shape.levelCount - cut);
            arguments[cut] = formatNumber(std::log(odds), 2);
        }
        return fmt::format("ordered_logit({})", fmt::join(arguments, ", "));
    case ValueKind::Unordered:
        return fmt::format("categorical_logit({})", fmt::join(arguments, ", "));
    default:
        return "normal(0, 1)";
    }
}

double defaultWeight(const Endpoint& cause, const Endpoint& effect)
{
    if (!hasLevels(effect.shape.kind)) {
        return 0.8 * effect.spread.width;
    }
    // A cause with levels ends one width from its centre, and sigmoid(3) is just over 0.95.
    return hasLevels(cause.shape.kind) ? 3 : 2;
}

std::string defaultTerm(const Endpoint& cause, const Endpoint& effect)
{
    const std::string name = quoteName(cause.name);
    const double weight = defaultWeight(cause, effect);
    if (cause.shape.kind == ValueKind::Unordered) {
        return fmt::format("{0}*(({1} == {2}) - ({1} == 0))", formatNumber(weight), name,
                           cause.shape.levelCount - 1);
    }
    return fmt::format("{}*{}", formatNumber(weight / cause.spread.width, 2),
                       centred(name, cause.spread.centre));
}

VariableDefinition definitionAs(const Project& project, const ProjectVariable& variable,
                                ValueKind kind)
{
    VariableDefinition result = variable.definition;
    const ValueShape old = shapeOf(result);
    if (!hasLevels(old.kind) && !hasLevels(kind)) {
        result.domain.whole = kind == ValueKind::Whole;
        if (result.domain.whole) {
            result.domain = {true, std::floor(result.domain.min), std::ceil(result.domain.max)};
        }
        return result;
    }
    result.ordered = kind != ValueKind::Unordered;
    if (shapeOf(result).kind == kind) {
        return result;
    }
    Endpoint target{result.name, {kind}};
    if (hasLevels(kind)) {
        const std::size_t categories = old.levelCount > 2 ? old.levelCount : defaultLevelCount;
        target.shape.levelCount = kind == ValueKind::Binary ? 2 : categories;
    }
    std::vector<Endpoint> causes;
    for (const VariableId parent : parentsOf(project, variable)) {
        causes.push_back(endpointOf(project, *findVariable(project, parent)));
    }
    const bool typed =
        result.equation != equationWithParents({result.name, old}, causes, defaultEquation(old));
    std::string equation = defaultEquation(target.shape);
    if (const auto score = scoreIn(result.equation); typed && score && !namesIn(*score).empty()) {
        equation = withTerm(
            equation, hasLevels(old.kind) ? *score : standardized(project, variable.id, *score),
            result.ordered);
    }
    result.equation = equationWithParents(target, causes, std::move(equation));
    result.domain = {.whole = kind == ValueKind::Whole};
    if (result.levels.size() != target.shape.levelCount) {
        result.levels.clear();
    }
    return result;
}

} // namespace icr
