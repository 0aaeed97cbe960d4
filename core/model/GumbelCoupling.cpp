#include "core/model/GumbelCoupling.h"

#include "core/expression/Equation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

namespace icr {

// Gumbel-max is a race: with independent exponentials E, the level is the k of least E_k / p_k.
// Let i win under p and j under q, and write E_j = r E_i. Integrating out the other E_k and then
// E_i leaves
//
//     P(i, j) = integral of dr / S(r)^2 from p_j / p_i to q_j / q_i,
//     S(r)    = sum over k of max(p_k / p_i, r q_k / q_j).
//
// S is linear between the points where a maximum changes sides, and over such a stretch the
// integral is (r2 - r1) / (S(r1) S(r2)). For i = j, r is 1 and P(i, i) = 1 / S(1).
double gumbelTransition(const LevelAmong& before, const LevelAmong& after)
{
    const std::span<const double> p = before.weights;
    const std::span<const double> q = after.weights;
    const std::size_t i = before.level;
    const std::size_t j = after.level;
    if (q[j] <= 0) {
        return 0;
    }
    const auto s = [&](double r) {
        double sum = 0;
        for (std::size_t k = 0; k < p.size(); ++k) {
            sum += std::max(p[k] / p[i], r * q[k] / q[j]);
        }
        return sum;
    };
    const double chanceBefore = p[i] / std::accumulate(p.begin(), p.end(), 0.0);
    if (i == j) {
        return 1 / s(1) / chanceBefore;
    }

    double from = p[j] / p[i];
    const double to = q[i] > 0 ? q[j] / q[i] : std::numeric_limits<double>::infinity();
    if (from >= to) {
        return 0;
    }
    std::array<double, maxLevels + 1> ends;
    std::size_t endCount = 0;
    for (std::size_t k = 0; k < p.size(); ++k) {
        if (const double turn = p[k] / p[i] * q[j] / q[k]; turn > from && turn < to) {
            ends[endCount++] = turn;
        }
    }
    ends[endCount++] = to;
    const std::span<double> stretches(ends.data(), endCount);
    std::ranges::sort(stretches);

    double joint = 0;
    for (const double end : stretches) {
        const double finalSlope = std::accumulate(q.begin(), q.end(), 0.0) / q[j];
        joint += (std::isinf(end) ? 1 / finalSlope : (end - from) / s(end)) / s(from);
        from = end;
    }
    return joint / chanceBefore;
}

} // namespace icr
