#include "core/checks/Independence.h"

#include "core/checks/ResidualTest.h"
#include "core/fit/FitRows.h"
#include "core/fit/RowPredictor.h"
#include "core/project/document/ModelColumns.h"

#include "core/project/document/GapFilling.h"
#include "core/project/document/Variables.h"
#include <algorithm>

namespace icr {

namespace {

constexpr std::size_t mostTestedRows = 5000;
/// With more variables before it, a variable is tested against the distant ones in a quicker way
/// first.
constexpr std::size_t fewEarlier = 40;
constexpr std::size_t mostReversalsSought = 20;
constexpr double passingP = 0.01;

class Tester {
public:
    Tester(const Model& model, const PerNode<const Column*>& all, std::vector<std::size_t> rows,
           Weighting weighting)
        : m_model(model), m_all(all), m_rows(std::move(rows)), m_weighting(std::move(weighting))
    {
        for (const Column* column : all) {
            Column own = column != nullptr ? gather(*column, m_rows)
                                           : Column{.values = std::vector<double>(m_rows.size())};
            m_features.append(testedFeatures(own, m_weighting));
            m_columns.append(std::move(own));
        }
    }

    std::vector<IndependenceTest> testAgainst(NodeId second, std::span<const NodeId> earlier,
                                              const std::stop_token& stop) const
    {
        std::vector<NodeId> given = m_model.graph().parents(second);
        std::ranges::sort(given);
        const auto projection = earlier.size() == given.size()
                                    ? std::nullopt
                                    : projectionOn(given, conditionalMeans(second));
        const Matrix own =
            projection ? projection->residuals(testedResponse(m_columns[second], m_weighting))
                       : Matrix();
        std::vector<IndependenceTest> tests;
        for (const NodeId first : earlier) {
            if (own.columns() == 0 || m_features[first].columns() == 0 || stop.stop_requested() ||
                std::ranges::count(given, first) > 0) {
                continue;
            }
            // Without the projection of the first, the test is as valid, and only weaker where the
            // given explain it.
            std::optional<Dependence> found;
            if (earlier.size() > fewEarlier && std::ranges::none_of(given, [&](NodeId node) {
                    return areAdjacent(node, first);
                })) {
                found = testProducts(m_features[first], own, projection->rank(), m_weighting);
            }
            if (!found || found->pValue < 0.02) {
                found = test(first, own, *projection);
            }
            if (found) {
                tests.push_back({first, second, given, found->correlation, found->pValue});
            }
        }
        return tests;
    }

    /// Reversing an arrow between the second and an effect of the first makes that effect a common
    /// one, or ends that. The test must then pass without it, or with it.
    std::optional<Edge> reversalFor(const IndependenceTest& failed) const
    {
        const CausalGraph& graph = m_model.graph();
        std::optional<Edge> best;
        double highest = passingP;
        for (const NodeId middle : graph.children(failed.first)) {
            std::vector<NodeId> given = failed.given;
            const Edge edge = std::erase(given, middle) > 0
                                  ? Edge{middle, failed.second}
                                  : Edge{failed.second, given.emplace_back(middle)};
            if (!graph.hasEdge(edge) || m_model.hasHiddenCause(middle) ||
                graph.descendants(graph.children(edge.cause))[edge.effect]) {
                continue;
            }
            const auto projection = projectionOn(given, Matrix(m_rows.size(), 0));
            const Matrix own =
                projection
                    ? projection->residuals(testedResponse(m_columns[failed.second], m_weighting))
                    : Matrix();
            if (const auto found =
                    own.columns() > 0 ? test(failed.first, own, *projection) : std::nullopt;
                found && found->pValue > highest) {
                highest = found->pValue;
                best = edge;
            }
        }
        return best;
    }

private:
    bool areAdjacent(NodeId a, NodeId b) const
    {
        return m_model.graph().hasEdge({a, b}) || m_model.graph().hasEdge({b, a});
    }

    std::optional<Dependence> test(NodeId first, const Matrix& own,
                                   const Projection& projection) const
    {
        const Matrix other = projection.residuals(m_features[first]);
        return other.columns() > 0
                   ? std::optional(testProducts(other, own, projection.rank(), m_weighting))
                   : std::nullopt;
    }

    std::optional<Projection> projectionOn(const std::vector<NodeId>& given,
                                           const Matrix& more) const
    {
        std::vector<const Column*> columns(given.size());
        std::ranges::transform(given, columns.begin(),
                               [&](NodeId node) { return &m_columns[node]; });
        return Projection::on(columns, more, m_weighting);
    }

    /// What the variable's equation expects, which brings in the curve of a logistic law and the
    /// interactions.
    Matrix conditionalMeans(NodeId node) const
    {
        const Matrix expected =
            RowPredictor(m_model, node, m_all, m_rows).expected().value_or(Matrix());
        const Column& column = m_columns[node];
        if (expected.columns() != std::max<std::size_t>(column.levels.size(), 1)) {
            return {m_rows.size(), 0};
        }
        const std::vector<std::size_t> levels = testedLevels(column, m_weighting);
        Matrix weights(expected.columns(), std::max<std::size_t>(levels.size(), 1));
        for (std::size_t at = 0; at < levels.size(); ++at) {
            weights(levels[at], at) = 1;
        }
        for (std::size_t level = 0; level < weights.rows() && levels.empty(); ++level) {
            weights(level, 0) = static_cast<double>(level + 1);
        }
        return product(expected, weights);
    }

    const Model& m_model;
    const PerNode<const Column*>& m_all;
    std::vector<std::size_t> m_rows;
    Weighting m_weighting;
    PerNode<Column> m_columns;
    PerNode<Matrix> m_features;
};

/// Causes first, and otherwise by name. A test is not symmetric, so the order of the table's
/// columns must not decide which of two variables is the second.
std::vector<NodeId> orderOfTests(const Model& model)
{
    std::vector<NodeId> order = model.order();
    PerNode<std::size_t> depths(order.size());
    for (const NodeId node : order) {
        for (const NodeId parent : model.graph().parents(node)) {
            depths[node] = std::max(depths[node], depths[parent] + 1);
        }
    }
    std::ranges::sort(order, {},
                      [&](NodeId node) { return std::pair(depths[node], model.name(node)); });
    return order;
}

} // namespace

std::size_t IndependenceReport::rejectedCount() const
{
    return static_cast<std::size_t>(std::ranges::count_if(tests, &IndependenceTest::rejected));
}

Result<IndependenceReport> testIndependences(const Project& project, const Model& model,
                                             const FitControl& control)
{
    const auto filled =
        FilledColumns::of(project, model, control.stop, FilledColumns::NotApplicable::Code);
    ICR_TRY(filled);
    const PerNode<const Column*>& columns = **filled;
    std::vector<const Column*> measured(columns.begin(), columns.end());
    std::erase(measured, nullptr);
    const Weighting& weighting = project.table->weighting;
    const std::vector<std::size_t> rows =
        atMost(mostTestedRows, usableRows(measured), measured, weighting);
    IndependenceReport report{.rows = rows.size()};
    if (rows.empty()) {
        return report;
    }
    const Tester tester(model, columns, rows, weightingOfRows(weighting, rows, measured));
    std::vector<NodeId> claimed = orderOfTests(model);
    for (const NodeId held : heldInputs(project, model)) {
        std::erase(claimed, held);
    }
    std::erase_if(claimed, [&](NodeId node) { return model.isHidden(node); });
    const std::span<const NodeId> order = claimed;
    std::vector<std::vector<IndependenceTest>> parts(order.size());
    forEachCounted(order.size(), control, [&](std::size_t at) {
        // What is left of a formula is rounding, and no test can hold a hidden cause still.
        if (!model.definition(order[at]).computed && !model.hasHiddenCause(order[at])) {
            parts[at] = tester.testAgainst(order[at], order.first(at), control.stop);
        }
    });
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    for (std::vector<IndependenceTest>& part : parts) {
        std::ranges::move(part, std::back_inserter(report.tests));
    }
    std::ranges::stable_sort(report.tests, {}, [](const IndependenceTest& test) {
        return std::pair(test.pValue, -test.correlation);
    });
    double highest = 0;
    for (std::size_t at = 0; at < report.tests.size(); ++at) {
        const auto left = static_cast<double>(report.tests.size() - at);
        highest = std::clamp(left * report.tests[at].pValue, highest, 1.0);
        report.tests[at].adjustedP = highest;
        if (report.tests[at].rejected() && at < mostReversalsSought) {
            report.tests[at].reversal = tester.reversalFor(report.tests[at]);
        }
    }
    return report;
}

std::string claimOf(const IndependenceTest& test, const Model& model, const VariableNames& names)
{
    std::vector<std::string> given(test.given.size());
    std::ranges::transform(test.given, given.begin(),
                           [&](NodeId node) { return model.name(node); });
    return fmt::format("{} and {} are independent{}", names(model.name(test.first)),
                       names(model.name(test.second)),
                       given.empty() ? "" : " given " + names.list(given));
}

std::string remedyFor(const IndependenceTest& test, const Model& model, const VariableNames& names)
{
    const auto name = [&](NodeId node) { return names(model.name(node)); };
    std::string text =
        fmt::format("add an arrow between {} and {}", name(test.first), name(test.second));
    if (test.reversal) {
        text += fmt::format(", or reverse the one from {} to {}", name(test.reversal->cause),
                            name(test.reversal->effect));
    }
    return text;
}

std::string verdictOf(const IndependenceReport& report)
{
    if (report.tests.empty()) {
        return "The graph implies no independence that this table can test.";
    }
    if (report.tests.size() == 1) {
        return report.rejectedCount() == 0
                   ? "The graph is not rejected by its one test. Other graphs may fit the table as "
                     "well."
                   : "The table rejects the one independence that the graph implies. An edge may "
                     "be missing or reversed, or a common cause hidden.";
    }
    if (report.rejectedCount() == 0) {
        return fmt::format("The graph is not rejected: no test of the {} fails. Other graphs may "
                           "fit the table as well.",
                           report.tests.size());
    }
    return fmt::format("The table rejects {} of the {} independences that the graph implies. An "
                       "edge may be missing or reversed, or a common cause hidden.",
                       report.rejectedCount(), report.tests.size());
}

} // namespace icr
