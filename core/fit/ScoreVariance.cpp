#include "core/fit/ScoreVariance.h"

#include "core/base/Numbers.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace icr {
namespace {

/// By their parents' names.
std::vector<const BasisTerm*> freeLines(const PredictorFitter& fitter, const LinearPredictor& score)
{
    std::map<std::string, const BasisTerm*> byName;
    for (std::size_t at = 0; at < fitter.parents.size(); ++at) {
        const BasisTerm& term = score.basis.terms()[score.termOfParent(at)];
        const auto [low, high] = std::ranges::minmax(term.column->values);
        if (!term.isFactor() && term.trend == Trend::Free && low < high) {
            byName[term.column->name] = &term;
        }
    }
    std::vector<const BasisTerm*> lines(byName.size());
    std::ranges::transform(byName, lines.begin(), [](const auto& entry) { return entry.second; });
    return lines;
}

/// The upper factor of Cholesky, without the entries that hold little of their column's variance.
Matrix sparseFactorOf(const Matrix& covariance)
{
    const std::size_t size = covariance.rows();
    Matrix full(size, size);
    Matrix sparse(size, size);
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = row; column < size; ++column) {
            double left = covariance(row, column);
            for (std::size_t above = 0; above < row; ++above) {
                left -= full(above, row) * full(above, column);
            }
            const double own = full(row, column) =
                row == column ? std::sqrt(std::max(left, 1e-12)) : left / full(row, row);
            sparse(row, column) = 10 * own * own > covariance(column, column) ? own : 0;
        }
    }
    return sparse;
}

} // namespace

Expression varianceOfScore(const PredictorFitter& fitter, const LinearPredictor& score,
                           const Matrix& covariance)
{
    const std::vector<const BasisTerm*> lines = freeLines(fitter, score);
    std::vector<std::size_t> places(lines.size());
    std::ranges::transform(lines, places.begin(), &BasisTerm::first);
    const Matrix ofSlopes = submatrix(covariance, places, places);
    // Where the score is surest, with its sign turned.
    const Matrix offsets =
        solve(ofSlopes, submatrix(covariance, places, std::array<std::size_t, 1>{0}));
    const Matrix factor = sparseFactorOf(ofSlopes);

    Matrix design(std::min<std::size_t>(score.basis.rows(), 2000), score.basis.width());
    score.basis.fill(0, design.rows(), design.data());
    const std::vector<double> spread = product(design, covariance).release();
    double left = std::inner_product(spread.begin(), spread.end(), design.data(), 0.0);
    std::vector<Expression> squares;
    for (std::size_t row = 0; row < lines.size(); ++row) {
        Expression sum;
        std::vector<double> values(design.rows(), 0);
        for (std::size_t at = row; at < lines.size(); ++at) {
            if (const BasisTerm& line = *lines[at]; factor(row, at) != 0) {
                const double centre = line.mean - offsets(at, 0) * line.unit;
                sum = plusTimes(std::move(sum), roundToDigits(factor(row, at) / line.unit, 3),
                                plusNumber(line.expression, -roundWithin(centre, line.unit / 500)));
                for (std::size_t person = 0; person < values.size(); ++person) {
                    values[person] +=
                        factor(row, at) * (design(person, line.first) + offsets(at, 0));
                }
            }
        }
        if (sum != Expression()) {
            left -= std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
            squares.push_back(Expression::binary(Operation::Power, std::move(sum), 2));
        }
    }
    return std::accumulate(
        squares.begin(), squares.end(),
        Expression(roundToDigits(std::max(left, 0.0) / static_cast<double>(design.rows()), 3)));
}

} // namespace icr
