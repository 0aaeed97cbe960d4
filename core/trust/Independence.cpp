#include "core/trust/Independence.h"

#include "core/base/Text.h"
#include "core/learn/Basis.h"
#include "core/learn/Matrix.h"
#include "core/model/Distribution.h"
#include "core/trust/ModelColumns.h"
#include "core/trust/Predictor.h"

#include <numeric>

namespace icr {
namespace {

constexpr std::size_t mostTestedRows = 5000;
/// Only the commonest levels are tested, and none with fewer rows than this on either side.
constexpr std::size_t mostLevelsTested = 4;
constexpr double fewestOfLevel = 10;

using Vector = std::vector<double>;

Matrix asMatrix(const std::vector<Vector>& columns, std::size_t rows)
{
    Matrix result(rows, columns.size());
    for (std::size_t at = 0; at < columns.size(); ++at) {
        std::ranges::copy(columns[at], &result(0, at));
    }
    return result;
}

std::vector<std::size_t> levelsToTest(const Column& column)
{
    Vector counts(column.levels.size(), 0);
    for (const double code : column.values) {
        counts[static_cast<std::size_t>(code)] += 1;
    }
    std::vector<std::size_t> levels(counts.size());
    std::iota(levels.begin(), levels.end(), std::size_t{0});
    std::ranges::stable_sort(levels, std::greater(), [&](std::size_t at) { return counts[at]; });
    // The commonest follows from the others.
    levels.erase(levels.begin());
    std::erase_if(levels, [&](std::size_t at) { return counts[at] < fewestOfLevel; });
    levels.resize(std::min(levels.size(), mostLevelsTested));
    return levels;
}

bool isNominal(const Column& column)
{
    return column.kind == ValueKind::Binary || column.kind == ValueKind::Unordered;
}

std::vector<Vector> indicators(const Column& column)
{
    std::vector<Vector> result;
    for (const std::size_t level : levelsToTest(column)) {
        std::ranges::transform(
            column.values, std::back_inserter(result.emplace_back()),
            [&](double code) { return code == static_cast<double>(level) ? 1.0 : 0.0; });
    }
    return result;
}

/// The centred rank and its square, which no outlier can dominate.
std::vector<Vector> rankFeatures(const Column& column)
{
    Vector sorted = column.values;
    std::ranges::sort(sorted);
    std::vector<Vector> result(2);
    for (const double value : column.values) {
        const auto ties = std::ranges::equal_range(sorted, value);
        const auto twice = (ties.begin() - sorted.begin()) + (ties.end() - sorted.begin());
        const double rank = static_cast<double>(twice) / static_cast<double>(sorted.size()) - 1;
        result[0].push_back(rank);
        result[1].push_back(rank * rank);
    }
    return result;
}

/// Centred, with a mean square of 1. A constant becomes 0.
void standardise(Vector& values)
{
    const Summary summary = summarize(values);
    for (double& value : values) {
        value = summary.min == summary.max ? 0 : (value - summary.mean) / summary.scale();
    }
}

double meanLevel(std::span<const double> chances)
{
    double mean = 0;
    for (std::size_t level = 0; level < chances.size(); ++level) {
        mean += static_cast<double>(level) * chances[level];
    }
    return mean;
}

/// Takes out of any column what a design explains.
class Projection {
public:
    explicit Projection(Matrix design) : m_design(std::move(design))
    {
        Matrix products = gram(m_design);
        Vector diagonal;
        for (std::size_t at = 0; at < products.rows(); ++at) {
            diagonal.push_back(1e-9 * products(at, at) + 1e-12);
            products(at, at) += diagonal.back();
        }
        m_inverse = inverse(products);
        for (std::size_t at = 0; at < products.rows(); ++at) {
            m_rank += 1 - diagonal[at] * m_inverse(at, at);
        }
    }

    double rank() const { return m_rank; }

    /// Leaves out the columns, which are standardised, of which next to nothing is left.
    std::vector<Vector> residuals(Matrix columns) const
    {
        columns.addBlock(
            0, 0, product(m_design, product(m_inverse, crossProduct(m_design, columns))), -1);
        std::vector<Vector> result;
        for (std::size_t at = 0; at < columns.columns(); ++at) {
            Vector left(&columns(0, at), &columns(0, at) + columns.rows());
            const double squares = std::inner_product(left.begin(), left.end(), left.begin(), 0.0);
            if (squares > 1e-8 * static_cast<double>(left.size())) {
                const double scale = std::sqrt(static_cast<double>(left.size()) / squares);
                std::ranges::for_each(left, [&](double& value) { value *= scale; });
                result.push_back(std::move(left));
            }
        }
        return result;
    }

private:
    Matrix m_design;
    Matrix m_inverse;
    double m_rank = 0;
};

/// Hotelling's test that the products of the residuals have mean 0. Their uncentred covariance
/// keeps the level when the noise's spread varies.
void testProducts(const std::vector<Vector>& first, const std::vector<Vector>& second, double rank,
                  IndependenceTest& test)
{
    const std::size_t rows = first.front().size();
    const auto count = static_cast<double>(rows);
    Matrix products(rows, first.size() * second.size());
    Matrix sums(products.columns(), 1);
    for (std::size_t at = 0; at < products.columns(); ++at) {
        const Vector& a = first[at % first.size()];
        const Vector& b = second[at / first.size()];
        for (std::size_t row = 0; row < rows; ++row) {
            sums(at, 0) += products(row, at) = a[row] * b[row];
        }
        test.correlation = std::max(test.correlation, std::abs(sums(at, 0)) / count);
    }
    Matrix covariance = gram(products);
    for (std::size_t at = 0; at < covariance.rows(); ++at) {
        // Two rare levels that never meet have tiny products, whose spread says nothing. It is
        // then taken from that of the two factors, which is 1.
        covariance(at, at) = std::max(covariance(at, at), count) * (1 + 1e-9);
    }
    const double statistic = crossProduct(sums, solve(covariance, sums))(0, 0) * (1 - rank / count);
    const Distribution chiSquare{NoiseLaw::Gamma, static_cast<double>(sums.rows()) / 2};
    test.pValue = std::max(1 - chiSquare.cumulative(statistic / 2), 1e-16);
}

class Tester {
public:
    Tester(const Model& model, const PerNode<const Column*>& all, std::vector<std::size_t> rows)
        : m_model(model), m_all(all), m_rows(std::move(rows))
    {
        for (const Column* column : all) {
            Column own{column->name, column->kind, column->levels};
            for (const std::size_t row : m_rows) {
                own.values.push_back(column->values[row]);
            }
            std::vector<Vector> features = isNominal(own) ? indicators(own) : rankFeatures(own);
            std::ranges::for_each(features, standardise);
            m_features.append(asMatrix(features, m_rows.size()));
            m_columns.append(std::move(own));
        }
    }

    std::vector<IndependenceTest> testAgainst(NodeId second, std::span<const NodeId> earlier,
                                              const std::stop_token& stop) const
    {
        std::vector<NodeId> given = m_model.graph().parents(second);
        std::ranges::sort(given);
        const Column& column = m_columns[second];
        std::vector<Vector> own =
            isNominal(column) ? indicators(column) : std::vector<Vector>{column.values};
        std::optional<Matrix> design = designFor(second, given);
        if (own.empty() || earlier.size() == given.size() || !design) {
            return {};
        }
        std::ranges::for_each(own, standardise);
        const Projection projection(*std::move(design));
        own = projection.residuals(asMatrix(own, m_rows.size()));
        std::vector<IndependenceTest> tests;
        for (const NodeId first : earlier) {
            if (own.empty() || stop.stop_requested() || std::ranges::count(given, first) > 0) {
                continue;
            }
            if (const auto other = projection.residuals(m_features[first]); !other.empty()) {
                tests.push_back({first, second, given});
                testProducts(other, own, projection.rank(), tests.back());
            }
        }
        return tests;
    }

private:
    /// Splines of the parents, and what the variable's equation expects, which brings in the curve
    /// of a logistic law and whatever interactions were typed.
    std::optional<Matrix> designFor(NodeId node, const std::vector<NodeId>& given) const
    {
        const std::size_t rows = m_rows.size();
        Basis basis(rows);
        for (const NodeId parent : given) {
            basis.add(m_columns[parent], rows < 150 ? 3 : rows < 1000 ? 5 : 9);
        }
        if (2 * basis.width() > rows) {
            return std::nullopt;
        }
        std::vector<Vector> expected = conditionalMeans(node);
        std::ranges::for_each(expected, standardise);
        Matrix design(rows, basis.width() + expected.size());
        basis.fill(0, rows, design.data());
        design.addBlock(0, basis.width(), asMatrix(expected, rows));
        return design;
    }

    std::vector<Vector> conditionalMeans(NodeId node) const
    {
        const Column& column = m_columns[node];
        const std::vector<std::size_t> levels =
            isNominal(column) ? levelsToTest(column) : std::vector<std::size_t>{0};
        std::vector<Vector> result(levels.size());
        Predictor predictor(m_model, node);
        for (const std::size_t row : m_rows) {
            predictor.load(m_all, row);
            const auto prediction = predictor.predict();
            if (!prediction ||
                prediction->size() != std::max<std::size_t>(column.levels.size(), 1)) {
                return {};
            }
            for (std::size_t at = 0; at < levels.size(); ++at) {
                result[at].push_back(column.kind == ValueKind::Ordered ? meanLevel(*prediction)
                                                                       : (*prediction)[levels[at]]);
            }
        }
        return result;
    }

    const Model& m_model;
    const PerNode<const Column*>& m_all;
    std::vector<std::size_t> m_rows;
    PerNode<Column> m_columns;
    PerNode<Matrix> m_features;
};

} // namespace

std::size_t IndependenceReport::rejectedCount() const
{
    return static_cast<std::size_t>(std::ranges::count_if(tests, &IndependenceTest::rejected));
}

Result<IndependenceReport> testIndependences(const Project& project, const Model& model,
                                             const FitControl& control)
{
    const auto columns = columnsOf(project, model);
    ICR_TRY(columns);
    std::vector<std::size_t> rows =
        completeRows({columns->begin(), columns->end()}, mostTestedRows);
    IndependenceReport report{.rows = rows.size()};
    if (rows.empty()) {
        return report;
    }
    const Tester tester(model, *columns, std::move(rows));
    const std::span<const NodeId> order = model.order();
    std::vector<std::vector<IndependenceTest>> parts(order.size());
    forEachCounted(order.size(), control, [&](std::size_t at) {
        parts[at] = tester.testAgainst(order[at], order.first(at), control.stop);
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
    }
    return report;
}

std::string claimOf(const IndependenceTest& test, const Model& model)
{
    std::vector<std::string> given(test.given.size());
    std::ranges::transform(test.given, given.begin(),
                           [&](NodeId node) { return model.name(node); });
    return fmt::format("{} and {} are independent{}", quote(model.name(test.first)),
                       quote(model.name(test.second)),
                       given.empty() ? "" : " given " + quoteList(given));
}

std::string verdictOf(const IndependenceReport& report)
{
    if (report.tests.empty()) {
        return "The graph implies no independence that this table can test.";
    }
    if (report.rejectedCount() == 0) {
        return fmt::format("The graph is not rejected: no test of the {} fails. Other graphs may "
                           "fit the table as well.",
                           report.tests.size());
    }
    return fmt::format("The table rejects {} of the {} independences that the graph implies. An "
                       "edge may be missing, or a common cause hidden.",
                       report.rejectedCount(), report.tests.size());
}

} // namespace icr
