#include "core/model/Distribution.h"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace icr {
namespace {

namespace math = boost::math;
namespace policies = boost::math::policies;

// Failures come back as NaN or infinity, which the mechanisms report with the variable's name.
using Policy = policies::policy<
    policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
    policies::overflow_error<policies::ignore_error>, policies::pole_error<policies::ignore_error>,
    policies::evaluation_error<policies::ignore_error>,
    policies::rounding_error<policies::ignore_error>>;

constexpr double impossible = -std::numeric_limits<double>::infinity();

/// How far a residual may lie from a whole number and still be that count.
constexpr double countTolerance = 1e-6;

double logGamma(double x)
{
    return math::lgamma(x, Policy());
}

double logCountProbability(const Distribution& counts, double k)
{
    if (counts.law == NoiseLaw::Poisson) {
        return (k == 0 ? 0 : k * std::log(counts.rate)) - counts.rate - logGamma(k + 1);
    }
    // A Poisson whose rate is gamma distributed is negative binomial with p = rate / (rate + 1).
    return logGamma(k + counts.shape) - logGamma(counts.shape) - logGamma(k + 1) -
           counts.shape * std::log1p(1 / counts.rate) - k * std::log1p(counts.rate);
}

double countQuantile(const Distribution& counts, double u)
{
    const bool poisson = counts.law == NoiseLaw::Poisson;
    constexpr int longestWalk = 300;
    double probability =
        std::exp(poisson ? -counts.rate : -counts.shape * std::log1p(1 / counts.rate));
    double sum = probability;
    for (int k = 0; k < longestWalk && probability > 0; ++k) {
        if (sum >= u) {
            return k;
        }
        probability *= (poisson ? counts.rate : (k + counts.shape) / (1 + counts.rate)) / (k + 1);
        sum += probability;
    }
    double below = -1;
    double above = longestWalk;
    while (counts.cumulative(above) < u && above < 1e15) {
        below = above;
        above *= 2;
    }
    while (above - below > 1) {
        const double middle = std::floor((below + above) / 2);
        (counts.cumulative(middle) < u ? below : above) = middle;
    }
    return above;
}

struct OnLine {
    double value;
    double slope;
};

OnLine interpolate(const std::vector<double>& from, const std::vector<double>& to, double x)
{
    const auto at = static_cast<std::size_t>(std::upper_bound(from.begin() + 1, from.end() - 1, x) -
                                             from.begin());
    const double slope = (to[at] - to[at - 1]) / (from[at] - from[at - 1]);
    return {to[at - 1] + slope * (x - from[at - 1]), slope};
}

} // namespace

double Distribution::logDensity(double x) const
{
    switch (law) {
    case NoiseLaw::Normal:
        return -(x * x + std::log(2 * std::numbers::pi)) / 2;
    case NoiseLaw::Quantiles: {
        const OnLine score = interpolate(curve->values, curve->scores, x);
        return Distribution().logDensity(score.value) + std::log(score.slope);
    }
    case NoiseLaw::Uniform:
        return x >= -1e-12 && x <= 1 + 1e-12 ? 0 : impossible;
    case NoiseLaw::Gamma:
        // At 0 itself the density can be infinite, so it is read just above.
        return x >= 0 ? (shape - 1) * std::log(std::max(x, 1e-300)) - x - logGamma(shape)
                      : impossible;
    default:
        const double k = std::round(x);
        return k >= 0 && std::abs(x - k) <= countTolerance ? logCountProbability(*this, k)
                                                           : impossible;
    }
}

double Distribution::cumulative(double x) const
{
    if (std::isinf(x)) {
        return x > 0 ? 1 : 0;
    }
    const double k = std::floor(x + countTolerance);
    switch (law) {
    case NoiseLaw::Normal:
        return std::erfc(-x / std::numbers::sqrt2) / 2;
    case NoiseLaw::Quantiles:
        return Distribution().cumulative(interpolate(curve->values, curve->scores, x).value);
    case NoiseLaw::Uniform:
        return std::clamp(x, 0.0, 1.0);
    case NoiseLaw::Gamma:
        return x > 0 ? math::gamma_p(shape, x, Policy()) : 0;
    case NoiseLaw::Poisson:
        return k >= 0 ? math::gamma_q(k + 1, rate, Policy()) : 0;
    default:
        return k >= 0 ? math::ibeta(shape, k + 1, rate / (rate + 1), Policy()) : 0;
    }
}

double Distribution::quantile(double u) const
{
    switch (law) {
    case NoiseLaw::Normal:
        return -std::numbers::sqrt2 * math::erfc_inv(2 * u, Policy());
    case NoiseLaw::Quantiles:
        return interpolate(curve->scores, curve->values, Distribution().quantile(u)).value;
    case NoiseLaw::Uniform:
        return u;
    case NoiseLaw::Gamma:
        return math::gamma_p_inv(shape, u, Policy());
    default:
        return countQuantile(*this, u);
    }
}

double Distribution::chanceWithin(double low, double high) const
{
    if (law == NoiseLaw::Quantiles) {
        return Distribution().chanceWithin(interpolate(curve->values, curve->scores, low).value,
                                           interpolate(curve->values, curve->scores, high).value);
    }
    // The lower tail keeps its precision.
    return std::max(0.0, law == NoiseLaw::Normal && low > -high
                             ? cumulative(-low) - cumulative(-high)
                             : cumulative(high) - cumulative(low));
}

double Distribution::quantileWithin(double low, double high, double u) const
{
    if (law == NoiseLaw::Quantiles) {
        const double score =
            Distribution().quantileWithin(interpolate(curve->values, curve->scores, low).value,
                                          interpolate(curve->values, curve->scores, high).value, u);
        return std::clamp(interpolate(curve->scores, curve->values, score).value, low, high);
    }
    if (law == NoiseLaw::Normal && low > -high) {
        return -quantileWithin(-high, -low, 1 - u);
    }
    const double p = std::lerp(cumulative(low), cumulative(high), u);
    return p > 1e-300 ? std::clamp(quantile(std::min(p, 1 - 0x1p-53)), low, high) : high;
}

} // namespace icr
