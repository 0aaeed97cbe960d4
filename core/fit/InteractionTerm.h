#pragma once

#include "core/fit/Basis.h"
#include "core/kernels/Lanes.h"

#include <memory>
#include <span>

namespace icr {

/// A parent as a regression sees it: as it is, or its logarithm.
struct Regressor {
    /// The number of people decides on its knots.
    Regressor(Column values, Expression expression, Trend trend, std::size_t people);
    /// Of a positive column. The equation stays defined below its least value.
    Regressor logarithm() const;

    const Column& column() const { return *line.column; }
    /// Before any logarithm.
    const Column& plainColumn() const { return *m_plain; }
    bool isNominal() const
    {
        return column().kind == ValueKind::Binary || column().kind == ValueKind::Unordered;
    }

    /// The same as the line if it has no room to bend.
    const BasisTerm& curve() const;

    BasisTerm line;

private:
    /// Made when it is first asked for, since many fits need only lines.
    struct Curve;
    std::shared_ptr<Curve> m_curve;
    std::shared_ptr<const Column> m_column;
    std::shared_ptr<const Column> m_plain;
    std::size_t m_people;
};

/// A simple function of one parent.
struct BasisFunction {
    enum class Shape {
        /// x - at
        Centred,
        /// max(x - at, 0)
        Beyond,
        /// max(at - x, 0)
        ShortOf,
        /// x > at
        Above,
        /// x <= at
        UpTo,
        /// x == at
        Level,
        /// The two ends of a ratio: x, and 1 / max(x, at). They never take the logarithm.
        Numerator,
        Denominator,
    };

    std::size_t parent = 0;
    Shape shape = Shape::Centred;
    double at = 0;
    /// A step may as well lie this far to either side.
    double leeway = 0;
    /// Above 0, a step is an S of this scale: sigmoid((x - at) / softness).
    double softness = 0;

    bool isStep() const { return shape == Shape::Above || shape == Shape::UpTo; }
    bool isOfRatio() const { return shape >= Shape::Numerator; }
    bool isCliff() const { return isStep() && softness == 0; }
    Lanes operator()(Lanes x, LaneBuffer out) const;
    double operator()(double x) const { return (*this)(Lanes::of(x), {}).constant; }
    auto operator<=>(const BasisFunction&) const = default;
};

/// Pieces of different parents, in their order: an interaction, or alone a step.
using InteractionTerm = std::vector<BasisFunction>;

/// The ratio of two numbers, if the first is never negative and the second is positive and stays
/// clear of 0.
std::optional<InteractionTerm> ratioOf(std::size_t numerator, std::size_t denominator,
                                       std::span<const Regressor> parents);

/// Its value in each row. The kind is Binary if that can only be 0 or 1.
Column valuesOf(const InteractionTerm& product, std::span<const Regressor> parents);
Expression expressionOf(const InteractionTerm& product, std::span<const Regressor> parents);

} // namespace icr
