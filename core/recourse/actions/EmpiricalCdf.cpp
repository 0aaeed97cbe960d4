#include "core/recourse/actions/EmpiricalCdf.h"

#include "core/data/Summary.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace icr {

namespace {

constexpr std::size_t mostCdfValues = 5000;
constexpr double effortOfDeviation = 0.25;

} // namespace

EmpiricalCdf::EmpiricalCdf(const std::vector<double>& sorted) : m_scale(summarize(sorted).scale())
{
    const std::size_t count = std::min(sorted.size(), mostCdfValues);
    for (std::size_t at = 0; at < count; ++at) {
        m_sorted.push_back(sorted[(2 * at + 1) * sorted.size() / (2 * count)]);
    }
}

double EmpiricalCdf::effort(double now, double next) const
{
    // A sum of steps may miss a value by its rounding. The person counts too, so nobody is ever
    // alone.
    const double slack = 1e-9 * m_scale;
    const auto beyond = [&](double value) {
        return 1 + static_cast<double>(
                       next > now
                           ? m_sorted.end() - std::ranges::lower_bound(m_sorted, value - slack)
                           : std::ranges::upper_bound(m_sorted, value + slack) - m_sorted.begin());
    };
    return std::log(beyond(now) / beyond(next)) +
           effortOfDeviation * std::abs(next - now) / m_scale;
}

double shareAfterEffort(double effort)
{
    const auto shareAt = [](double z) { return std::erfc(z / std::numbers::sqrt2) / 2; };
    double z = 0;
    for (int halvings = 0; halvings < 24; ++halvings) {
        const double further = z + std::ldexp(8, -halvings);
        z = std::log(0.5 / shareAt(further)) + effortOfDeviation * further <= effort ? further : z;
    }
    return shareAt(z);
}

} // namespace icr
