#include "core/checks/ResidualTest.h"

#include "core/data/Summary.h"
#include "core/data/Weighting.h"
#include "core/fit/Basis.h"
#include "core/model/Distribution.h"

#include "core/data/Sorting.h"
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace icr {

namespace {

/// Only the commonest levels are tested, and none with fewer rows than this on either side.
constexpr std::size_t mostLevelsTested = 4;
constexpr double fewestOfLevel = 10;
constexpr std::size_t leastRowsOfCell = 10;

std::span<double> valuesIn(Matrix& matrix, std::size_t column)
{
    return {matrix.data() + column * matrix.rows(), matrix.rows()};
}

/// Centred, with a mean square of 1. A constant becomes 0.
Matrix standardised(Matrix columns)
{
    for (std::size_t at = 0; at < columns.columns(); ++at) {
        const std::span<double> values = valuesIn(columns, at);
        const Summary summary = summarize({values.begin(), values.end()});
        for (double& value : values) {
            value = summary.min == summary.max ? 0 : (value - summary.mean) / summary.scale();
        }
    }
    return columns;
}

Matrix weighted(Matrix columns, std::span<const double> weights)
{
    for (std::size_t at = 0; at < columns.columns(); ++at) {
        std::ranges::transform(weights, valuesIn(columns, at), valuesIn(columns, at).begin(),
                               std::multiplies());
    }
    return columns;
}

/// Of the sums of the columns, were their means 0.
Matrix covarianceOfSums(const Matrix& columns, const Weighting& weighting)
{
    std::vector<double> weights = rowWeights(weighting);
    if (weighting.clusters.empty()) {
        std::ranges::transform(weighting.weights, weights, weights.begin(), std::multiplies());
        return weights.empty() ? gram(columns) : gram(columns, weights);
    }
    const std::vector<std::size_t> clusters = clusterNumbers(weighting, columns.rows());
    Matrix sums(std::ranges::max(clusters) + 1, columns.columns());
    for (std::size_t at = 0; at < columns.columns(); ++at) {
        for (std::size_t row = 0; row < columns.rows(); ++row) {
            sums(clusters[row], at) += weightIn(weights, row) * columns(row, at);
        }
    }
    return gram(sums);
}

bool hasNoOrder(const Column& column)
{
    return column.kind == ValueKind::Binary || column.kind == ValueKind::Unordered;
}

} // namespace

std::vector<std::size_t> testedLevels(const Column& column, const Weighting& weighting)
{
    if (!hasNoOrder(column)) {
        return {};
    }
    std::vector<double> counts(column.levels.size(), 0);
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        counts[static_cast<std::size_t>(column.values[row])] += weighting.count(row);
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

Matrix testedResponse(const Column& column, const Weighting& weighting)
{
    if (!hasNoOrder(column)) {
        return standardised(Matrix(column.values.size(), 1, column.values));
    }
    const std::vector<std::size_t> levels = testedLevels(column, weighting);
    Matrix indicators(column.values.size(), levels.size());
    for (std::size_t at = 0; at < levels.size(); ++at) {
        std::ranges::transform(column.values, &indicators(0, at), [&](double code) {
            return code == static_cast<double>(levels[at]) ? 1.0 : 0.0;
        });
    }
    return standardised(std::move(indicators));
}

Matrix testedFeatures(const Column& column, const Weighting& weighting)
{
    if (hasNoOrder(column)) {
        return testedResponse(column, weighting);
    }
    std::vector<double> sorted = column.values;
    sortNumbers(sorted);
    Matrix ranks(sorted.size(), 2);
    for (std::size_t row = 0; row < sorted.size(); ++row) {
        const auto ties = std::ranges::equal_range(sorted, column.values[row]);
        const auto twice = (ties.begin() - sorted.begin()) + (ties.end() - sorted.begin());
        ranks(row, 0) = static_cast<double>(twice) / static_cast<double>(sorted.size()) - 1;
        ranks(row, 1) = ranks(row, 0) * ranks(row, 0);
    }
    return standardised(std::move(ranks));
}

std::optional<Projection> Projection::on(std::span<const Column* const> given, const Matrix& more,
                                         const Weighting& weighting)
{
    const std::size_t rows = more.rows();
    Projection projection;
    projection.m_weights = rowWeights(weighting);
    const auto people = static_cast<std::size_t>(totalWeight(weighting.counts, rows));
    if (std::ranges::all_of(given, [](const Column* column) { return hasLevels(column->kind); })) {
        std::vector<std::size_t> cells(rows, 0);
        std::size_t count = 1;
        for (const Column* column : given) {
            std::map<std::pair<std::size_t, double>, std::size_t> numbers;
            for (std::size_t row = 0; row < rows; ++row) {
                cells[row] = numbers.try_emplace({cells[row], column->values[row]}, numbers.size())
                                 .first->second;
            }
            count = numbers.size();
        }
        if (count * leastRowsOfCell <= people) {
            projection.m_cellSizes.resize(count);
            for (std::size_t row = 0; row < rows; ++row) {
                projection.m_cellSizes[cells[row]] += weighting.weight(row);
            }
            projection.m_cellOfRow = std::move(cells);
            projection.m_rank = static_cast<double>(count);
            return projection;
        }
    }

    Basis basis(rows);
    for (const Column* column : given) {
        basis.add(*column, rows < 150 ? 3 : rows < 1000 ? 5 : 9);
    }
    if (2 * basis.width() > people) {
        return std::nullopt;
    }
    projection.m_design = Matrix(rows, basis.width() + more.columns());
    basis.fill(0, rows, projection.m_design.data());
    projection.m_design.addBlock(0, basis.width(), standardised(more));
    Matrix products = weighting.isEven() ? gram(projection.m_design)
                                         : gram(projection.m_design, projection.m_weights);
    std::vector<double> ridge;
    for (std::size_t at = 0; at < products.rows(); ++at) {
        products(at, at) += ridge.emplace_back(1e-9 * products(at, at) + 1e-12);
    }
    projection.m_inverse = inverse(products);
    for (std::size_t at = 0; at < products.rows(); ++at) {
        projection.m_rank += 1 - ridge[at] * projection.m_inverse(at, at);
    }
    return projection;
}

void Projection::removeCellMeans(Matrix& columns) const
{
    for (std::size_t at = 0; at < columns.columns(); ++at) {
        std::vector<double> sums(m_cellSizes.size(), 0);
        for (std::size_t row = 0; row < columns.rows(); ++row) {
            sums[m_cellOfRow[row]] += weightIn(m_weights, row) * columns(row, at);
        }
        std::ranges::transform(sums, m_cellSizes, sums.begin(), std::divides());
        for (std::size_t row = 0; row < columns.rows(); ++row) {
            columns(row, at) -= sums[m_cellOfRow[row]];
        }
    }
}

Matrix Projection::residuals(Matrix columns) const
{
    if (!m_cellOfRow.empty()) {
        removeCellMeans(columns);
    } else if (columns.columns() > 0) {
        columns.addBlock(
            0, 0,
            product(m_design,
                    product(m_inverse, crossProduct(m_design, weighted(columns, m_weights)))),
            -1);
    }
    std::size_t kept = 0;
    for (std::size_t at = 0; at < columns.columns(); ++at) {
        const std::span<double> left = valuesIn(columns, at);
        double square = 0;
        for (std::size_t row = 0; row < left.size(); ++row) {
            square += weightIn(m_weights, row) * left[row] * left[row];
        }
        square /= totalWeight(m_weights, left.size());
        if (square > 1e-8) {
            std::ranges::transform(
                left, &columns(0, kept++),
                [scale = 1 / std::sqrt(square)](double value) { return value * scale; });
        }
    }
    return kept == columns.columns()
               ? std::move(columns)
               : Matrix(columns.rows(), kept, {columns.data(), columns.rows() * kept});
}

// The products' uncentred covariance keeps the level when the noise's spread varies.
Dependence testProducts(const Matrix& first, const Matrix& second, double rank,
                        const Weighting& weighting)
{
    const std::vector<double> weights = rowWeights(weighting);
    const double count = totalWeight(weights, first.rows());
    Matrix products(first.rows(), first.columns() * second.columns());
    const Matrix sums(products.columns(), 1,
                      crossProduct(first, weighted(second, weights)).release());
    Dependence found;
    for (std::size_t at = 0; at < products.columns(); ++at) {
        const double* a = first.data() + at % first.columns() * first.rows();
        const double* b = second.data() + at / first.columns() * first.rows();
        std::transform(a, a + first.rows(), b, &products(0, at), std::multiplies());
        found.correlation = std::max(found.correlation, std::abs(sums(at, 0)) / count);
    }
    Matrix covariance = covarianceOfSums(products, weighting);
    for (std::size_t at = 0; at < covariance.rows(); ++at) {
        // Two rare levels that never meet have tiny products, whose spread says nothing. It is
        // then taken from that of the two factors, which is 1.
        covariance(at, at) = std::max(covariance(at, at), count) * (1 + 1e-9);
    }
    const double statistic =
        crossProduct(sums, solve(covariance, sums))(0, 0) * std::max(0.0, 1 - rank / count);
    const Distribution chiSquare{NoiseLaw::Gamma, static_cast<double>(sums.rows()) / 2};
    found.pValue = std::max(1 - chiSquare.cumulative(statistic / 2), 1e-16);
    return found;
}

} // namespace icr
