#include "core/fit/AddedTerms.h"

#include "core/fit/FitLimits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace icr {

std::vector<double> AddedTerms::gainOfEach(std::size_t terms) const
{
    std::vector<double> gains;
    std::vector<std::size_t> places(score.rows() / terms);
    while (gains.size() < terms) {
        std::iota(places.begin(), places.end(), gains.size() * places.size());
        const Matrix own = submatrix(score, places, std::array<std::size_t, 1>{0});
        gains.push_back(
            crossProduct(own, solve(submatrix(information, places, places), own))(0, 0));
    }
    return gains;
}

double AddedTerms::likeliestScale() const
{
    return std::exp(std::ranges::max(logsOfSharedScales(), {}, [this](double logScale) {
        Matrix precision = information;
        for (std::size_t at = 0; at < score.rows(); ++at) {
            precision(at, at) += std::exp(-2 * logScale);
        }
        return (crossProduct(score, solve(precision, score))(0, 0) - logDeterminant(precision)) /
                   2 -
               static_cast<double>(score.rows()) * logScale;
    }));
}

std::vector<double> logsOfSharedScales()
{
    constexpr double leastScale = 0.03;
    std::vector<double> logs(14);
    for (double at = 0; double& own : logs) {
        own = std::lerp(std::log(leastScale), std::log(slopePrior),
                        at++ / static_cast<double>(logs.size() - 1));
    }
    return logs;
}

} // namespace icr
