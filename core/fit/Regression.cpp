#include "core/fit/Regression.h"

#include "core/fit/AdditiveFit.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

/// Keeps the equations solvable under collinearity and separation, and moves no honest fit.
constexpr double leastRidge = 1e-8;

/// Divides the values by a power of two, which is exact, so that no sum of them overflows. Returns
/// the divisor.
double scaleDown(std::vector<double>& values)
{
    const auto [low, high] = std::ranges::minmax(values);
    const double divisor = low == high ? 1 : std::ldexp(1.0, std::ilogb(std::max(-low, high)));
    for (double& value : values) {
        value /= divisor;
    }
    return divisor;
}

} // namespace

std::vector<LinearScore> fitLogits(const Design& design, std::span<const double> codes,
                                   std::size_t levelCount, Ridge ridge,
                                   std::span<const double> weights)
{
    std::vector<Column> columns(design.size());
    Basis basis(codes.size());
    std::vector<double> deviations;
    std::vector<double> penalties{leastRidge};
    for (std::size_t at = 0; at < design.size(); ++at) {
        columns[at].values = design[at];
        const double divisor = scaleDown(columns[at].values);
        basis.add(columns[at]);
        deviations.push_back(basis.terms().back().unit * divisor);
        const double unit = ridge.units == Ridge::Units::Original ? deviations.back() : 1;
        penalties.push_back(leastRidge + std::min(ridge.strength / unit / unit, 1e100));
    }

    const AdditiveProblem problem{.basis = basis,
                                  .response = codes,
                                  .family = Family::Multinomial,
                                  .levelCount = levelCount,
                                  .cases = {weights}};
    std::vector<double> ofAllLevels;
    while (ofAllLevels.size() < problem.size()) {
        ofAllLevels.insert(ofAllLevels.end(), penalties.begin(), penalties.end());
    }
    const std::vector<double> coefficients = fitWithRidge(problem, std::move(ofAllLevels));

    std::vector<LinearScore> scores;
    for (std::size_t first = 0; first < coefficients.size(); first += basis.width()) {
        LinearScore& score = scores.emplace_back(LinearScore{coefficients[first]});
        for (std::size_t at = 0; at < design.size(); ++at) {
            const BasisTerm& term = basis.terms()[at];
            const double standardised = coefficients[first + term.first];
            score.slopes.push_back(standardised / deviations[at]);
            score.intercept -= standardised * term.mean / term.unit;
        }
    }
    return scores;
}

} // namespace icr
