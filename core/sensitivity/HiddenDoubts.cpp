#include "core/sensitivity/HiddenDoubts.h"

#include "core/fit/FitRows.h"
#include "core/model/LinkedValues.h"
#include "core/project/document/HiddenEffects.h"
#include "core/project/document/OtherModels.h"
#include "core/project/document/Variables.h"
#include "core/sensitivity/MeasuredCauses.h"

#include <numbers>
#include <numeric>

namespace icr {

namespace {

constexpr std::size_t gridSide = HiddenDoubt::side;
constexpr std::size_t mostGridRows = 600;
constexpr double gridCorrelation = 0.9;
constexpr double gridLogOdds = 3.6;

double logOddsOfCorrelation(double correlation)
{
    return correlation * std::numbers::pi / std::sqrt(3 * (1 - correlation * correlation));
}

/// Lagrange's cubic through the four nearest points. `place` runs from 0 to 1.
double cubicAt(const std::array<double, gridSide>& values, double place)
{
    const double x = std::clamp(place, 0.0, 1.0) * (gridSide - 1);
    const double first = std::clamp<double>(std::floor(x) - 1, 0, gridSide - 4);
    double sum = 0;
    for (int i = 0; i < 4; ++i) {
        double term = values[static_cast<std::size_t>(first + i)];
        for (int j = 0; j < 4; ++j) {
            term *= i == j ? 1 : (x - first - j) / (i - j);
        }
        sum += term;
    }
    return sum;
}

std::optional<StrengthPair> tippingPointOf(const HiddenDoubt& doubt, bool levels, double before)
{
    const double halfway = std::midpoint(before, doubt.improvements[0][0]);
    for (int hundredths = 1; hundredths < 100 && halfway > before; ++hundredths) {
        const double logOdds = logOddsOfCorrelation(hundredths / 100.0);
        const StrengthPair own{
            std::copysign(levels ? logOdds : hundredths / 100.0, doubt.strongest.onStep), logOdds};
        if (logOdds <= gridLogOdds && doubt.improvementAt(own) <= halfway) {
            return own;
        }
    }
    return std::nullopt;
}

/// The equations of a project with a table, under each strength of one more hidden cause.
class StrengthGrid {
public:
    StrengthGrid(Project ordinary, NodeId step, NodeId outcome, std::size_t reference)
        : m_project(std::move(ordinary)), m_step(step), m_outcome(outcome), m_reference(reference)
    {
        for (const ProjectVariable& variable : m_project.variables) {
            if (variable.latent) {
                m_causes.push_back(variable.id);
                m_names.push_back(variable.definition.name);
            }
        }
        // No variable's name starts with a space.
        m_names.emplace_back(" doubted cause");
        for (const NodeId node : {step, outcome}) {
            m_project.variables[indexOf(node)].fitted = true;
            m_project.variables[indexOf(node)].strengths[VariableId{}] = 0;
        }
        m_order = hiddenEffectsInOrder(m_project);
    }

    /// For each strength on the outcome, all the variables and then the new cause.
    Result<std::vector<std::vector<VariableDefinition>>>
    definitionsFor(double onStep, const std::stop_token& stop) const
    {
        std::vector<VariableDefinition> own(m_project.variables.size());
        std::ranges::transform(m_project.variables, own.begin(), &ProjectVariable::definition);
        own.push_back({m_names.back(), "normal(0, 1)"});
        std::vector<std::vector<VariableDefinition>> all(gridSide, own);
        std::vector<std::size_t> rows(m_project.table->rowCount());
        std::iota(rows.begin(), rows.end(), std::size_t{0});
        HiddenBelief belief(
            m_names, typicalRows(mostGridRows, std::move(rows), {}, m_project.table->weighting));
        for (const VariableId id : m_order) {
            const ProjectVariable& variable = *findVariable(m_project, id);
            const auto place = static_cast<std::size_t>(&variable - m_project.variables.data());
            HiddenEffect effect = hiddenEffectOf(m_project, variable);
            effect.reference = nodeAt(place) == m_step ? m_reference : 0;
            const auto equation = belief.equationOf(effect, stop);
            ICR_TRY(equation);
            const bool isOutcome = nodeAt(place) == m_outcome;
            std::vector<std::optional<double>> strengths = strengthsOf(
                variable, nodeAt(place) == m_step ? std::optional(onStep) : std::nullopt);
            // The few effects of the outcome that have hidden causes are fitted beside its middle
            // strength.
            for (const std::size_t at : isOutcome ? std::vector<std::size_t>{0, 1, 2, 4, 5, 6, 3}
                                                  : std::vector<std::size_t>{3}) {
                strengths.back() =
                    isOutcome
                        ? std::optional(gridLogOdds * static_cast<double>(at) / (gridSide - 1))
                        : strengths.back();
                const auto text = equation->adjustment(strengths).and_then(
                    [&](const HiddenAdjustment& adjustment) {
                        return adjustment.appliedToText(effect.ordinary.equation);
                    });
                ICR_TRY(text);
                for (std::size_t other = 0; other < gridSide; ++other) {
                    all[other][place].equation =
                        other == at || !isOutcome ? *text : all[other][place].equation;
                }
            }
            if (id != m_order.back()) {
                ICR_TRY(belief.observe(effect, all[3][place].equation, strengths));
            }
        }
        return all;
    }

    const std::string& newName() const { return m_names.back(); }

private:
    std::vector<std::optional<double>> strengthsOf(const ProjectVariable& variable,
                                                   std::optional<double> ofNew) const
    {
        std::vector<std::optional<double>> strengths;
        double squares = 0;
        for (const VariableId cause : m_causes) {
            strengths.push_back(variable.strengths.contains(cause)
                                    ? std::optional(variable.strengths.at(cause))
                                    : std::nullopt);
            squares += std::pow(strengths.back().value_or(0), 2);
        }
        // A correlation is one with what the other hidden causes leave of the residual.
        const bool isNumber = !hasLevels(columnOf(m_project, variable)->kind);
        strengths.push_back(
            ofNew && isNumber ? *ofNew * std::sqrt(1 - squares / std::pow(strongestCorrelation, 2))
                              : ofNew);
        return strengths;
    }

    Project m_project;
    NodeId m_step;
    NodeId m_outcome;
    std::size_t m_reference;
    std::vector<VariableId> m_causes;
    std::vector<std::string> m_names;
    std::vector<VariableId> m_order;
};

/// With a table, and the step's equation in the form that a fit writes.
Result<Project> ordinaryProjectFor(const Project& project, NodeId step, const std::stop_token& stop)
{
    auto ordinary = withTable(project, stop).and_then([&](Project own) {
        return withOrdinaryFits(std::move(own), stop);
    });
    ICR_TRY(ordinary);
    if (ProjectVariable& variable = ordinary->variables[indexOf(step)];
        !variable.fitted && !hasLevels(shapeOf(variable.definition).kind)) {
        ICR_TRY(ordinaryFitOf(*ordinary, variable, stop).map([&](VariableDefinition own) {
            variable.definition = std::move(own);
        }));
    }
    return ordinary;
}

Result<std::vector<Context>> contextsOn(const StrengthGrid& grid, const Context& context,
                                        double strongest, const FitControl& control)
{
    std::vector<std::string> hidden{grid.newName()};
    std::ranges::transform(context.model.hidden(), std::back_inserter(hidden),
                           [&](NodeId node) { return context.model.name(node); });
    std::vector<Result<Context>> made(gridSide * gridSide, failAsCancelled());
    forEachCounted(gridSide, {control.threads, control.stop}, [&](std::size_t across) {
        const auto all = grid.definitionsFor(
            strongest * static_cast<double>(across) / (gridSide - 1), control.stop);
        for (std::size_t up = 0; up < gridSide; ++up) {
            made[up * gridSide + across] =
                all.and_then([&](const auto& own) {
                       return Model::build(own[up], context.model.name(context.model.outcome()),
                                           hidden);
                   })
                    .map([&](Model model) {
                        return withModel(context, std::move(model), context.seed);
                    });
            // The laws of the noise are the same throughout, so their draws are made once.
            if (up > 0 && made[across] && made[up * gridSide + across]) {
                made[up * gridSide + across]->draws = made[across]->draws;
            }
        }
    });
    std::vector<Context> contexts;
    for (Result<Context>& own : made) {
        ICR_TRY(own);
        contexts.push_back(*std::move(own));
    }
    return contexts;
}

} // namespace

double HiddenDoubt::improvementAt(StrengthPair strengths) const
{
    std::array<double, side> column{};
    std::ranges::transform(improvements, column.begin(), [&](const auto& row) {
        return cubicAt(row, std::abs(strengths.onStep / strongest.onStep));
    });
    return std::clamp(cubicAt(column, strengths.onOutcome / strongest.onOutcome), 0.0, 1.0);
}

Result<std::vector<HiddenDoubt>>
HiddenCauseSensitivity::doubt(const Project& project, const Context& context,
                              const DoubtedPlan& plan, double before, const FitControl& control)
{
    const Model& model = context.model;
    std::vector<HiddenDoubt> doubts;
    for (const Change& step : stepsOf(model, plan.action)) {
        const NodeId node = step.node;
        const bool levels = hasLevels(model.kind(node));
        const bool unordered = model.kind(node) == ValueKind::Unordered;
        const bool raises = unordered || step.value > plan.person[node];
        const auto reference = static_cast<std::size_t>(unordered ? plan.person[node] : 0);
        HiddenDoubt doubt{
            node, {(raises ? 1 : -1) * (levels ? gridLogOdds : gridCorrelation), gridLogOdds}};
        const auto grid =
            model.role(node) != CausalRole::Cause
                ? fail("it has no gain")
                : m_grids.get({node, raises, reference}, [&]() -> Result<Grid> {
                      const auto ordinary = ordinaryProjectFor(project, node, control.stop);
                      ICR_TRY(ordinary);
                      return contextsOn(StrengthGrid(*ordinary, node, model.outcome(), reference),
                                        context, doubt.strongest.onStep, control)
                          .map([&](std::vector<Context> contexts) {
                              std::vector<MeasuredCause> measured = measuredCauses(*ordinary, node);
                              std::erase_if(measured, [&](const MeasuredCause& own) {
                                  return model.isHidden(own.node);
                              });
                              return Grid{std::move(contexts), std::move(measured)};
                          });
                  });
        if (!grid) {
            continue;
        }
        forEachCounted(gridSide * gridSide, {control.threads, control.stop}, [&](std::size_t at) {
            doubt.improvements[at / gridSide][at % gridSide] =
                improvementUnder((*grid)->contexts[at], plan, Precision::Search).value_or(gap);
        });
        if (std::ranges::none_of(doubt.improvements,
                                 [](const auto& row) { return std::ranges::any_of(row, isGap); })) {
            doubt.tippingPoint = tippingPointOf(doubt, levels, before);
            doubt.measured = (*grid)->measured;
            doubts.push_back(std::move(doubt));
        }
    }
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    std::ranges::stable_sort(doubts, {}, [](const HiddenDoubt& doubt) {
        return std::pair(doubt.tippingPoint ? doubt.tippingPoint->onOutcome : Domain::unbounded,
                         doubt.improvements.back().back());
    });
    return doubts;
}

} // namespace icr
