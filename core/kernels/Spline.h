#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace icr {

/// A natural cubic spline, which goes on in a straight line beyond its first and last knot.
struct Spline {
    /// At least two, rising.
    std::vector<double> knots;
    std::vector<double> values;
    /// The second derivative at each knot. It is 0 at both ends.
    std::vector<double> curvatures;

    /// The smoothest curve through the points.
    static Spline through(std::vector<double> knots, std::vector<double> values);

    double operator()(double x) const;
    double slopeAtStart() const;
    double slopeAtEnd() const;
};

/// A spline's value at one place is a weighted sum of the values and curvatures at two knots, with
/// weights that all splines on those knots share.
struct SplineWeights {
    SplineWeights(std::span<const double> knots, double x);

    double apply(const Spline& spline) const
    {
        return left * spline.values[knot] + right * spline.values[knot + 1] +
               leftBend * spline.curvatures[knot] + rightBend * spline.curvatures[knot + 1];
    }

    std::size_t knot = 0;
    double left = 0;
    double right = 0;
    double leftBend = 0;
    double rightBend = 0;
};

} // namespace icr
