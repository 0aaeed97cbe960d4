#include "core/fit/MissingInformation.h"

#include "core/fit/Likelihood.h"
#include "core/kernels/Lanes.h"

#include <algorithm>
#include <numeric>

namespace icr {
namespace {

Matrix missingInformation(const AdditiveProblem& problem, const AdditiveFit& fit)
{
    const CaseWeights& cases = problem.cases;
    const auto copies = static_cast<double>(cases.copies);
    const std::size_t width = problem.basis.width();
    const Matrix slopes = slopesOfRows(problem, fit.coefficients).first;
    Matrix sum(problem.size(), problem.size());
    Matrix design(cases.copies, width);
    std::vector<double> gradient(cases.copies);
    const std::size_t together = batchSize / cases.copies + 1;
    for (std::size_t first = 0; first < cases.filledRows.size(); first += together) {
        const std::size_t count = std::min(together, cases.filledRows.size() - first);
        Matrix offsets(count * cases.copies, problem.size());
        for (std::size_t person = 0; person < count; ++person) {
            const std::size_t row = cases.filledRows[first + person];
            problem.basis.fill(row, cases.copies, design.data());
            // Each slope holds its copy's share of the row's weight.
            const double scale = std::sqrt(copies / (copies - 1) / cases[row] / fit.dispersion);
            for (std::size_t at = 0; at < problem.scoreCount() * width; ++at) {
                for (std::size_t copy = 0; copy < cases.copies; ++copy) {
                    gradient[copy] = slopes(row + copy, at / width) * design(copy, at % width);
                }
                const double mean = std::accumulate(gradient.begin(), gradient.end(), 0.0) / copies;
                std::ranges::transform(gradient, &offsets(person * cases.copies, at),
                                       [&](double own) { return scale * (own - mean); });
            }
        }
        sum.addBlock(0, 0, gram(offsets));
    }
    return sum;
}

} // namespace

void allowForGaps(AdditiveFit& fit, const AdditiveProblem& problem, const Matrix& supposed)
{
    const std::size_t size = problem.size();
    const Matrix complete = inverse(supposed);
    const Matrix shares = product(missingInformation(problem, fit), complete);
    // The inverse of 1 - shares as a geometric series. Its first terms stay positive and finite
    // where the estimate of a share passes 1.
    Matrix widening(size, size);
    for (int term = 0; term < 12; ++term) {
        widening = product(shares, widening);
        for (std::size_t at = 0; at < size; ++at) {
            ++widening(at, at);
        }
    }
    Matrix covariance = product(complete, widening);
    if (!problem.cases.groupEnds.empty()) {
        covariance = crossProduct(widening, solve(Matrix(size, size, fit.curvature), widening));
    } else {
        // So few copies add noise of their own.
        double weights = 0;
        double squares = 0;
        for (const std::size_t row : problem.cases.filledRows) {
            weights += problem.cases[row];
            squares += problem.cases[row] * problem.cases[row];
        }
        covariance.addBlock(0, 0, product(covariance, shares), squares / weights);
    }
    fit.curvature = inverse(covariance).release();
}

} // namespace icr
