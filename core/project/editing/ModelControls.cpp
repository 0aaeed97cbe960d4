#include "core/project/editing/ModelControls.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/expression/EquationEditing.h"
#include "core/model/Compiler.h"
#include "core/model/Formula.h"
#include "core/model/Mechanism.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/DefaultEquations.h"
#include "core/project/editing/KindEdits.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace icr {
namespace {

/// An arrow's terms, as `offset + weight * shape` with the cause in units of its width.
struct FittedTerm {
    Endpoint cause;
    ArrowShape shape = ArrowShape::Straight;
    double weight = 0;
    double offset = 0;
    /// The share of the terms' variance that the shape leaves unexplained.
    double misfit = 0;

    bool isExact() const { return misfit < 1e-4; }
};

std::vector<ArrowShape> shapesFor(const Endpoint& cause)
{
    using enum ArrowShape;
    if (cause.shape.kind == ValueKind::Unordered || cause.shape.levelCount == 2) {
        return {Straight};
    }
    return cause.shape.levelCount == 3 ? std::vector{Straight, Threshold, U}
                                       : std::vector{Straight, LevellingOff, Threshold, U};
}

/// Each shape moves by about `weight` where the cause moves by its width.
std::string shapedTerm(const Endpoint& cause, ArrowShape shape, double weight)
{
    const std::string name = quoteName(cause.name);
    const std::string distance = centred(name, cause.spread.centre);
    const bool levels = hasLevels(cause.shape.kind);
    const auto factor = [](double value) { return formatNumber(value, 3); };
    const auto within = [&](double width) {
        return width == 1 ? distance : fmt::format("({}/{})", distance, formatNumber(width));
    };
    if (cause.shape.kind == ValueKind::Unordered) {
        return fmt::format("{0}*(({1} == {2}) - ({1} == 0))", factor(weight), name,
                           cause.shape.levelCount - 1);
    }
    switch (shape) {
    case ArrowShape::Straight:
        return fmt::format("{}*{}", factor(weight / cause.spread.width), distance);
    case ArrowShape::LevellingOff: {
        const std::string argument = within(cause.spread.width / (levels ? 2 : 1));
        return fmt::format(fmt::runtime(argument == name ? "{}*tanh({})" : "{}*tanh{}"),
                           factor(1.5 * weight), argument);
    }
    case ArrowShape::Threshold:
        return fmt::format("{}*(({} > {}) - 0.5)", factor(2 * weight), name,
                           formatNumber(cause.spread.centre));
    case ArrowShape::U:
        break;
    }
    return fmt::format("{}*({}^2 - {})", factor(weight * (levels ? 2 : 0.75)),
                       within(cause.spread.width), levels ? 0.5 : 1);
}

/// At each of the cause's levels, or at 12 places around its centre. Gaps where it is not defined.
Result<std::vector<double>> valuesOfTerm(const std::string& term, const Endpoint& cause)
{
    constexpr std::size_t places = 12;
    const auto formula = Formula::parse(term, std::array{FormulaInput{cause.name}});
    ICR_TRY(formula);
    const bool levels = hasLevels(cause.shape.kind);
    std::vector<double> values(levels ? cause.shape.levelCount : places);
    for (std::size_t at = 0; at < values.size(); ++at) {
        const auto place = static_cast<double>(at);
        values[at] = formula->at(PerNode<double>(
            1, levels ? place : cause.spread.centre + cause.spread.width * (place - 5.5) / 3));
    }
    return values;
}

/// Least squares, over the places where the terms are defined.
FittedTerm fitShape(const std::vector<double>& terms, const Endpoint& cause, ArrowShape shape)
{
    // Scaled so that its factors are written without rounding.
    const double unit = shape == ArrowShape::Straight ? cause.spread.width : 1;
    const std::vector<double> basis = *valuesOfTerm(shapedTerm(cause, shape, unit), cause);
    double count = 0;
    double meanX = 0;
    double meanY = 0;
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (std::size_t at = 0; at < terms.size(); ++at) {
        if (!isGap(terms[at])) {
            const double dx = basis[at] - meanX;
            const double dy = terms[at] - meanY;
            meanX += dx / ++count;
            meanY += dy / count;
            xx += dx * (basis[at] - meanX);
            xy += dx * (terms[at] - meanY);
            yy += dy * (terms[at] - meanY);
        }
    }
    const double slope = xx > 0 ? xy / xx : 0;
    const double offset = meanY - slope * meanX;
    return {cause, shape, slope * unit, std::abs(offset) > 1e-9 * (1 + std::sqrt(yy)) ? offset : 0,
            yy > 0 ? 1 - slope * xy / yy : 0};
}

Result<const ProjectVariable*> typedVariable(const Project& project, VariableId id)
{
    const ProjectVariable* variable = findVariable(project, id);
    if (variable == nullptr) {
        return fail("the variable no longer exists");
    }
    if (variable->fitted || variable->definition.computed ||
        !variable->definition.category.empty()) {
        return refuse(DiagnosticCode::EquationIsFitted, {variable->definition.name});
    }
    if (!parseEquation(variable->definition.equation)) {
        return refuse(DiagnosticCode::EquationIsInvalid, {variable->definition.name});
    }
    return variable;
}

Result<FittedTerm> termOf(const Project& project, const SketchEdge& arrow)
{
    const auto effect = typedVariable(project, arrow.to);
    ICR_TRY(effect);
    const VariableDefinition& definition = (*effect)->definition;
    const ProjectVariable* from = findVariable(project, arrow.from);
    if (from == nullptr || std::ranges::count(parentsOf(project, **effect), arrow.from) == 0) {
        return fail("the arrow no longer exists");
    }
    const Endpoint cause = endpointOf(project, *from);
    const auto text = termsOfName(definition.equation, cause.name);
    if (!text) {
        return refuse(DiagnosticCode::NoTermOfItsOwn, {cause.name, definition.name});
    }
    const auto terms = valuesOfTerm(*text, cause);
    ICR_TRY(terms);
    FittedTerm best{.misfit = 2};
    for (const ArrowShape shape : shapesFor(cause)) {
        if (FittedTerm own = fitShape(*terms, cause, shape); own.misfit < best.misfit - 1e-9) {
            best = std::move(own);
        }
    }
    return best;
}

/// Of an equation whose causes are all at their centres.
Result<Baseline> baselineOf(VariableDefinition definition, const std::vector<Endpoint>& causes,
                            double offset)
{
    for (const Endpoint& cause : causes) {
        definition.equation = withoutName(definition.equation, cause.name, cause.spread.centre);
    }
    if (offset != 0) {
        definition.equation =
            withTerm(definition.equation, formatNumber(offset), definition.ordered);
    }
    definition.domain = {};
    const auto compiled =
        parseEquation(definition.equation).and_then([&](const Equation& equation) {
            return compile(equation, definition, {});
        });
    if (!compiled) {
        return refuse(DiagnosticCode::EquationIsInvalid, {definition.name});
    }
    const Mechanism& mechanism = **compiled;
    Program::Workspace workspace;
    const Parameters parameters = mechanism.program().run({}, 1, workspace);
    double room = 0;
    Baseline baseline{.shares = std::vector<double>(mechanism.levelCount())};
    for (std::size_t level = 0; level < baseline.shares.size(); ++level) {
        baseline.shares[level] =
            mechanism.chanceOf(static_cast<double>(level), nullptr, parameters, {&room, 1})[0];
    }
    if (baseline.shares.empty()) {
        constexpr double oneDeviationUp = 0.841344746069;
        const auto quantile = [&](double share) {
            return mechanism.recompute(nullptr, parameters, Lanes::of(mechanism.prepareDraw(share)),
                                       {&room, 1})[0];
        };
        baseline.spread =
            roundToDigits(std::abs(quantile(oneDeviationUp) - quantile(1 - oneDeviationUp)) / 2, 6);
        baseline.typical =
            std::abs(quantile(0.5)) > 1e-9 * baseline.spread ? roundToDigits(quantile(0.5), 9) : 0;
    }
    return baseline;
}

/// The weight of an arrow of strength 1. For a number it follows the noise, which no arrow changes.
double unitWeight(const Project& project, const ProjectVariable& effect, const Endpoint& cause)
{
    Endpoint own{effect.definition.name, shapeOf(effect.definition)};
    if (!hasLevels(own.shape.kind)) {
        std::vector<Endpoint> causes;
        for (const VariableId parent : parentsOf(project, effect)) {
            causes.push_back(endpointOf(project, *findVariable(project, parent)));
        }
        const double spread = baselineOf(effect.definition, causes, 0).value_or(Baseline()).spread;
        own.spread.width = spread > 0 ? spread : 1;
    }
    return defaultWeight(cause, own);
}

void replaceTerm(VariableDefinition& effect, const FittedTerm& term)
{
    std::string& text = effect.equation;
    text = withoutName(text, term.cause.name, term.cause.spread.centre);
    if (term.offset != 0) {
        text = withTerm(text, formatNumber(term.offset, 6), effect.ordered);
    }
    text = withTerm(text, shapedTerm(term.cause, term.shape, term.weight), effect.ordered);
}

Result<std::vector<FittedTerm>> termsInto(const Project& project, VariableId id)
{
    const auto variable = typedVariable(project, id);
    ICR_TRY(variable);
    std::vector<FittedTerm> terms;
    for (const VariableId parent : parentsOf(project, **variable)) {
        ICR_TRY(termOf(project, {parent, id}).map([&](FittedTerm term) {
            terms.push_back(std::move(term));
        }));
    }
    return terms;
}

std::string lawOf(const Baseline& baseline, ValueKind kind)
{
    if (baseline.shares.empty()) {
        return fmt::format("normal({}, {})", formatNumber(baseline.typical),
                           formatNumber(baseline.spread));
    }
    const double total = std::reduce(baseline.shares.begin(), baseline.shares.end());
    std::vector<double> percents(baseline.shares.size());
    std::ranges::transform(baseline.shares, percents.begin(), [total](double share) {
        return std::max(1.0, std::round(100 * share / total));
    });
    *std::ranges::max_element(percents) += 100 - std::reduce(percents.begin(), percents.end());
    std::vector<std::string> shares(percents.size());
    std::ranges::transform(percents, shares.begin(),
                           [](double percent) { return formatNumber(percent / 100); });
    return kind == ValueKind::Binary ? fmt::format("bernoulli({})", shares.back())
                                     : fmt::format("categorical({})", fmt::join(shares, ", "));
}

Result<void> checkBaseline(const Baseline& baseline, ValueKind kind)
{
    const std::size_t count = baseline.shares.size();
    if (!hasLevels(kind)) {
        if (count > 0 || !std::isfinite(baseline.typical) ||
            !(baseline.spread > 0 && std::isfinite(baseline.spread))) {
            return fail("a number needs a typical value, and a spread above 0");
        }
    } else if (kind == ValueKind::Binary ? count != 2 : count < 2 || count > mostControlledLevels) {
        return fail(
            "the controls take 2 levels for a binary variable, and up to {} for another, not {}",
            mostControlledLevels, count);
    } else if (!std::ranges::all_of(baseline.shares,
                                    [](double share) { return share >= 0 && share <= 1; }) ||
               std::ranges::max(baseline.shares) == 0) {
        return fail("each level needs a share from 0 to 1");
    }
    return {};
}

} // namespace

Result<ArrowReading> readArrow(const Project& project, const SketchEdge& arrow)
{
    const auto term = termOf(project, arrow);
    ICR_TRY(term);
    const double unit = unitWeight(project, *findVariable(project, arrow.to), term->cause);
    return ArrowReading{
        {term->shape, term->weight / unit}, term->isExact(), shapesFor(term->cause)};
}

Result<Project> setArrow(Project project, const SketchEdge& arrow, ArrowSetting setting)
{
    auto term = termOf(project, arrow);
    ICR_TRY(term);
    if (std::ranges::count(shapesFor(term->cause), setting.shape) == 0) {
        return fail("{} has too few values for this shape", quote(term->cause.name));
    }
    ProjectVariable& effect = *findVariable(project, arrow.to);
    term->shape = setting.shape;
    term->weight = setting.strength * unitWeight(project, effect, term->cause);
    replaceTerm(effect.definition, *term);
    return project;
}

Result<Baseline> readBaseline(const Project& project, VariableId id)
{
    const auto terms = termsInto(project, id);
    ICR_TRY(terms);
    std::vector<Endpoint> causes;
    double offset = 0;
    for (const FittedTerm& term : *terms) {
        causes.push_back(term.cause);
        offset += term.offset;
    }
    return baselineOf(findVariable(project, id)->definition, causes, offset);
}

Result<Project> setBaseline(Project project, VariableId id, const Baseline& baseline)
{
    const auto before = readBaseline(project, id);
    ICR_TRY(before);
    const VariableDefinition definition = findVariable(project, id)->definition;
    const ValueKind kind = shapeOf(definition).kind;
    ICR_TRY(checkBaseline(baseline, kind));

    std::map<VariableId, FittedTerm> outgoing;
    for (const ProjectVariable& child : project.variables) {
        if (const auto term = termOf(project, {id, child.id}); term && term->isExact()) {
            outgoing[child.id] = *term;
        }
    }
    const double widening =
        hasLevels(kind) || before->spread == 0 ? 1 : baseline.spread / before->spread;
    std::string equation = lawOf(baseline, kind);
    const auto incoming = termsInto(project, id);
    for (const FittedTerm& term : *incoming) {
        equation = withTerm(equation, shapedTerm(term.cause, term.shape, term.weight * widening),
                            definition.ordered);
    }
    project = setEquation(std::move(project), id, std::move(equation));

    const Endpoint own = endpointOf(project, *findVariable(project, id));
    for (auto& [child, term] : outgoing) {
        if (own.spread != term.cause.spread) {
            term.cause = own;
            term.shape = std::ranges::count(shapesFor(own), term.shape) > 0 ? term.shape
                                                                            : ArrowShape::Straight;
            replaceTerm(findVariable(project, child)->definition, term);
        }
    }
    return project;
}

std::vector<double> withShare(std::vector<double> shares, std::size_t level, double share)
{
    const double others = std::reduce(shares.begin(), shares.end()) - shares[level];
    const auto count = static_cast<double>(shares.size() - 1);
    for (double& other : shares) {
        other = (1 - share) * (others > 0 ? other / others : 1 / count);
    }
    shares[level] = share;
    return shares;
}

} // namespace icr
