#include "core/kernels/Spline.h"

#include <utility>

namespace icr {

Spline Spline::through(std::vector<double> knots, std::vector<double> values)
{
    // Continuity of the slope at each inner knot is a tridiagonal system in the curvatures.
    const std::size_t count = knots.size();
    std::vector<double> curvatures(count, 0);
    std::vector<double> carried(count, 0);
    for (std::size_t at = 1; at + 1 < count; ++at) {
        const double before = knots[at] - knots[at - 1];
        const double after = knots[at + 1] - knots[at];
        const double turn =
            (values[at + 1] - values[at]) / after - (values[at] - values[at - 1]) / before;
        const double pivot = 2 * (before + after) - before * carried[at - 1];
        carried[at] = after / pivot;
        curvatures[at] = (6 * turn - before * curvatures[at - 1]) / pivot;
    }
    for (std::size_t at = count - 2; at > 0; --at) {
        curvatures[at] -= carried[at] * curvatures[at + 1];
    }
    return {std::move(knots), std::move(values), std::move(curvatures)};
}

double Spline::operator()(double x) const
{
    return SplineWeights(knots, x).apply(*this);
}

double Spline::slopeAtStart() const
{
    const double width = knots[1] - knots[0];
    return (values[1] - values[0]) / width - width * curvatures[1] / 6;
}

double Spline::slopeAtEnd() const
{
    const std::size_t last = knots.size() - 1;
    const double width = knots[last] - knots[last - 1];
    return (values[last] - values[last - 1]) / width + width * curvatures[last - 1] / 6;
}

SplineWeights::SplineWeights(std::span<const double> knots, double x)
{
    knot = static_cast<std::size_t>(std::ranges::count_if(
        knots.subspan(1, knots.size() - 2), [x](double inner) { return x >= inner; }));
    const double width = knots[knot + 1] - knots[knot];
    right = (x - knots[knot]) / width;
    left = 1 - right;
    const double sixth = width * width / 6;
    // Outside the knots a share is negative, and leaving its cube out continues the tangent.
    const auto bend = [&](double share) {
        return (std::max(share, 0.0) * share * share - share) * sixth;
    };
    leftBend = left > 1 ? 0 : bend(left);
    rightBend = right > 1 ? 0 : bend(right);
}

} // namespace icr
