#include "core/checks/MechanismCheck.h"

#include "core/expression/EquationTraits.h"
#include "core/fit/FitRows.h"
#include "core/fit/MechanismFit.h"
#include "core/fit/NumericResponse.h"
#include "core/fit/RowPredictor.h"
#include "core/project/document/GapFilling.h"
#include "core/project/document/HiddenEffects.h"
#include "core/project/document/ModelColumns.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr {
namespace {

/// Smooth if the equation has a spline, and otherwise Linear.
MechanismChoice formOf(std::string_view equation)
{
    return traitsOf(equation).curves ? MechanismChoice::Smooth : MechanismChoice::Linear;
}

constexpr std::size_t mostCheckedRows = 20'000;
constexpr std::size_t mostResiduals = 2000;
/// A curve is a mean over this many rows, at this many places.
constexpr std::size_t curveRows = 60;
constexpr std::size_t curvePlaces = 41;

double valueOnLine(const EffectCurve& curve, double x)
{
    const std::vector<double>& places = curve.places;
    const std::vector<double>& line = curve.lines.front();
    if (places.size() == 1) {
        return line.front();
    }
    const auto at = static_cast<std::size_t>(
        std::upper_bound(places.begin() + 1, places.end() - 1, x) - places.begin());
    return std::lerp(line[at - 1], line[at], (x - places[at - 1]) / (places[at] - places[at - 1]));
}

class Checker {
public:
    /// It judges the values that are known, by their causes with the gaps filled in.
    Checker(const Model& model, const PerNode<const Column*>& columns,
            const PerNode<const Column*>& filled, NodeId node, const Weighting& weighting)
        : m_model(model), m_raw(columns), m_filled(filled), m_columns(filled), m_node(node),
          m_column(*columns[node]), m_levelCount(model.levels(node).size())
    {
        m_columns[node] = &m_column;
        const std::vector<const Column*> needed = columnsOfEquation(m_columns, model, node);
        m_rows = usableRows(needed);
        m_check.rows = m_rows.size();
        m_rows = atMost(mostCheckedRows, std::move(m_rows), needed, weighting);
        m_weights = rowWeights(weightingOfRows(weighting, m_rows, needed));
        m_curveRows = typicalRows(curveRows, m_rows, needed, weighting);
    }

    Result<MechanismCheck> run(const Project& project, const std::stop_token& stop)
    {
        const ProjectVariable& variable = project.variables[indexOf(m_node)];
        ICR_TRY(predictRows(*project.table));
        std::vector<NodeId> parents = m_model.graph().parents(m_node);
        std::ranges::sort(parents);
        for (const NodeId parent : parents) {
            if (m_columns[parent] != nullptr && !m_rows.empty() && !stop.stop_requested()) {
                m_check.curves.push_back(curveOf(parent));
            }
        }
        m_check.heldOut = !variable.fitted;
        if (variable.fitted && !parents.empty()) {
            ICR_TRY(crossValidate(fitOptionsOf(project, m_model, m_node, stop)));
        }
        auto effects = measureArrows(project, m_model, m_node, stop);
        ICR_TRY(effects);
        m_check.effects = *std::move(effects);
        if (isOnTheWay(m_model, m_node)) {
            m_check.misfit = findMisfit(m_model, m_node, m_filled, project.table->weighting, stop);
        }
        std::vector<Observation> pairs = std::move(m_pooled);
        for (std::size_t at = 0; at < m_expected.size(); ++at) {
            pairs.push_back({m_expected[at], m_column.values[m_rows[at]], weightIn(m_weights, at)});
        }
        if (m_levelCount > 0) {
            m_check.calibration = calibrationOf(std::move(pairs));
        } else {
            for (std::size_t at = 0; at < pairs.size(); at += pairs.size() / mostResiduals + 1) {
                m_check.residuals.push_back({pairs[at].x, pairs[at].y - pairs[at].x});
            }
        }
        return std::move(m_check);
    }

private:
    Result<Matrix> predict(std::span<const std::size_t> rows) const
    {
        return RowPredictor(m_model, m_node, m_columns, rows).expected();
    }

    Result<void> predictRows(const Table& table)
    {
        const auto expected = predict(m_rows);
        std::vector<double> observed;
        double loss = 0;
        for (const std::size_t& row : m_rows) {
            const double value = observed.emplace_back(m_column.values[row]);
            Result<void> fits = m_model.checkValue(m_node, value);
            if (fits && !expected) {
                fits = predict({&row, 1}).map([](const Matrix&) {});
            }
            if (!fits) {
                return failAt(fmt::format("table, row {}", table.fileRow(row) + 1), fits.error());
            }
        }
        ICR_TRY(expected);
        for (std::size_t at = 0; at < m_rows.size(); ++at) {
            const double value = observed[at];
            if (m_levelCount > 0) {
                loss -= weightIn(m_weights, at) *
                        std::log(std::max((*expected)(at, static_cast<std::size_t>(value)), 1e-12));
            }
            if (m_levelCount <= 2) {
                m_expected.push_back((*expected)(at, expected->columns() - 1));
                continue;
            }
            for (std::size_t level = 0; level < m_levelCount; ++level) {
                m_pooled.push_back({(*expected)(at, level),
                                    value == static_cast<double>(level) ? 1.0 : 0.0,
                                    weightIn(m_weights, at)});
            }
        }
        if (m_levelCount == 0) {
            m_check.score =
                observed.empty() ? 0 : explainedVariance(observed, m_expected, m_weights);
        } else if (const double baseline = logLossOfShares(observed, m_levelCount, m_weights);
                   baseline > 0) {
            m_check.score = 1 - loss / baseline;
        }
        return {};
    }

    Result<void> crossValidate(MechanismOptions options)
    {
        const std::string& equation = m_model.definition(m_node).equation;
        options.choice =
            traitsOf(equation).isPlainSum() ? formOf(equation) : MechanismChoice::Automatic;
        options.scored = true;
        const auto fitted = fitMechanism(m_column, parentColumns(m_raw, m_model, m_node), options);
        ICR_TRY(fitted);
        m_check.linearScore = fitted->linearScore;
        m_check.smoothScore = fitted->smoothScore;
        m_check.score = fitted->score;
        m_check.heldOut = !fitted->heldOut.empty();
        for (std::size_t at = 0; m_check.heldOut && at < m_expected.size(); ++at) {
            m_expected[at] = fitted->heldOut[m_rows[at]];
        }
        return {};
    }

    std::vector<double> placesFor(NodeId parent) const
    {
        std::vector<double> values;
        values.reserve(m_rows.size());
        for (const std::size_t row : m_rows) {
            values.push_back(m_columns[parent]->values[row]);
        }
        std::ranges::sort(values);
        const double low = values[values.size() / 200];
        const double high = values[values.size() - 1 - values.size() / 200];
        values.erase(std::ranges::unique(values).begin(), values.end());
        if (hasLevels(m_model.kind(parent)) || values.size() <= curvePlaces || low == high) {
            return values;
        }
        values.clear();
        for (std::size_t at = 0; at < curvePlaces; ++at) {
            values.push_back(std::lerp(low, high, static_cast<double>(at) / (curvePlaces - 1)));
        }
        return values;
    }

    /// A place at which the equation is not defined for some row is left out.
    EffectCurve curveOf(NodeId parent)
    {
        EffectCurve curve{.parent = parent};
        curve.lines.resize(m_levelCount > 2 ? m_levelCount : 1);
        RowPredictor predictor(m_model, m_node, m_columns, m_curveRows);
        for (const double place : placesFor(parent)) {
            const auto expected = predictor.expected(Change{parent, place});
            if (!expected) {
                continue;
            }
            curve.places.push_back(place);
            for (std::size_t line = 0; line < curve.lines.size(); ++line) {
                double sum = 0;
                for (std::size_t row = 0; row < expected->rows(); ++row) {
                    sum += (*expected)(row, expected->columns() - curve.lines.size() + line);
                }
                curve.lines[line].push_back(sum / static_cast<double>(expected->rows()));
            }
        }
        if (curve.lines.size() == 1 && !curve.places.empty()) {
            addData(curve);
        }
        return curve;
    }

    void addData(EffectCurve& curve) const
    {
        std::vector<Observation> residuals;
        for (std::size_t at = 0; at < m_rows.size(); ++at) {
            residuals.push_back({m_columns[curve.parent]->values[m_rows[at]],
                                 m_column.values[m_rows[at]] - m_expected[at],
                                 weightIn(m_weights, at)});
        }
        const std::size_t groups = hasLevels(m_model.kind(curve.parent))
                                       ? maxLevels
                                       : std::clamp<std::size_t>(m_rows.size() / 30, 4, 14);
        curve.data = binMeans(std::move(residuals), groups);
        for (BinMean& group : curve.data) {
            group.y += valueOnLine(curve, group.x);
        }
    }

    const Model& m_model;
    const PerNode<const Column*>& m_raw;
    const PerNode<const Column*>& m_filled;
    PerNode<const Column*> m_columns;
    NodeId m_node;
    const Column& m_column;
    std::size_t m_levelCount;
    std::vector<std::size_t> m_rows;
    std::vector<double> m_weights;
    std::vector<std::size_t> m_curveRows;
    /// For each of those rows, unless there are more than two levels.
    std::vector<double> m_expected;
    std::vector<Observation> m_pooled;
    MechanismCheck m_check;
};

} // namespace

Result<PerNode<MechanismCheck>> checkMechanisms(const Project& project, const Model& model,
                                                const FitControl& control)
{
    const auto columns = columnsOf(project, model);
    ICR_TRY(columns);
    const auto filled = FilledColumns::of(project, model, control.stop);
    ICR_TRY(filled);
    // A table sees the equations with their hidden causes integrated out.
    const auto ordinary = withOrdinaryFits(project, control.stop);
    ICR_TRY(ordinary);
    const auto seen = *ordinary == project ? Result<Model>(model) : buildModel(*ordinary);
    ICR_TRY(seen);
    std::vector<Result<MechanismCheck>> results(model.size());
    forEachCounted(model.size(), control, [&](std::size_t at) {
        if ((*columns)[nodeAt(at)] != nullptr) {
            results[at] = Checker(*seen, *columns, **filled, nodeAt(at), project.table->weighting)
                              .run(*ordinary, control.stop);
        }
        if (results[at] && hasStrengths(project.variables[at])) {
            results[at]->effects = measureArrows(project, model, nodeAt(at), control.stop)
                                       .value_or(std::vector<ArrowEffect>());
        }
    });
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    PerNode<MechanismCheck> checks;
    for (Result<MechanismCheck>& result : results) {
        ICR_TRY(result);
        checks.append(*std::move(result));
    }
    return checks;
}

std::string describeMechanism(const ProjectVariable& variable, ValueKind kind, bool hasParents)
{
    if (variable.latent || hasStrengths(variable)) {
        return variable.latent ? "hidden" : "fitted with a supposed hidden cause";
    }
    if (variable.definition.computed || !variable.definition.category.empty()) {
        return variable.definition.computed ? "computed" : "one of a category";
    }
    if (!variable.fitted || !hasParents) {
        return variable.fitted ? "no causes" : "typed";
    }
    const EquationTraits traits = traitsOf(variable.definition.equation);
    if (traits.table) {
        return "probability table";
    }
    std::vector<std::string_view> extras;
    for (const auto& [present, words] : {std::pair{traits.interactions, "interactions"},
                                         {traits.steps, "steps"},
                                         {traits.scaledNoise, "changing spread"}}) {
        if (present) {
            extras.emplace_back(words);
        }
    }
    const char* law = kind == ValueKind::Binary      ? "logistic"
                      : kind == ValueKind::Ordered   ? "ordered logit"
                      : kind == ValueKind::Unordered ? "multinomial"
                      : traits.logScale              ? "on a log scale"
                                                     : "additive";
    const bool named = !traits.interactions || std::string_view(law) != "additive";
    return fmt::format("{}{}{}{}{}", traits.curves ? "smooth" : "linear", named ? " " : "",
                       named ? law : "", extras.empty() ? "" : " with ",
                       fmt::join(extras, " and "));
}

} // namespace icr
