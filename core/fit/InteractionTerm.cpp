#include "core/fit/InteractionTerm.h"

#include "core/base/Numbers.h"
#include "core/kernels/Kernels.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

namespace icr {
namespace {

std::size_t knotsFor(std::size_t rows)
{
    return rows < 150 ? 4 : rows < 1000 ? 6 : rows < 4000 ? 7 : 9;
}

/// Heavy tails inflate a standard deviation, and an ordinary slope for each would be shrunk as a
/// huge one.
double priorWideningFor(const Column& column, double deviation)
{
    std::vector<double> values = column.values;
    const auto low = values.begin() + std::ssize(values) / 10;
    const auto high = values.end() - 1 - std::ssize(values) / 10;
    std::ranges::nth_element(values, low);
    const double from = *low;
    std::nth_element(low, high, values.end());
    return *high > from ? std::clamp(2 * deviation / (*high - from), 1.0, 1e3) : 1;
}

Expression expressionOf(const BasisFunction& function, const Regressor& parent)
{
    using enum BasisFunction::Shape;
    const Expression& x = parent.line.expression;
    const Expression difference = plusNumber(x, -function.at);
    if (function.softness > 0) {
        return Expression::call(
            "sigmoid", {(function.shape == Above ? difference : -difference) / function.softness});
    }
    switch (function.shape) {
    case Centred:
        return difference;
    case Beyond:
        return Expression::call("max", {difference, 0});
    case ShortOf:
        return Expression::call("max", {function.at - x, 0});
    case Above:
        return Expression::binary(Operation::Greater, x, function.at);
    case UpTo:
        return Expression::binary(Operation::LessOrEqual, x, function.at);
    case Numerator:
        return Expression::variable(parent.plainColumn().name);
    case Denominator:
        return Expression::call("max",
                                {Expression::variable(parent.plainColumn().name), function.at});
    case Level:
        break;
    }
    return parent.column().kind == ValueKind::Binary && function.at == 1
               ? x
               : Expression::binary(Operation::Equal, x, function.at);
}

} // namespace

struct Regressor::Curve {
    std::once_flag made;
    BasisTerm term;
};

Regressor::Regressor(Column values, Expression expression, Trend trend, std::size_t people)
    : m_curve(std::make_shared<Curve>()),
      m_column(std::make_shared<const Column>(std::move(values))), m_plain(m_column),
      m_people(people)
{
    line = termOf(*m_column);
    line.expression = std::move(expression);
    line.trend = trend;
    line.priorWidening = hasLevels(m_column->kind) ? 1 : priorWideningFor(*m_column, line.unit);
}

const BasisTerm& Regressor::curve() const
{
    std::call_once(m_curve->made, [this] { m_curve->term = withBends(line, knotsFor(m_people)); });
    return m_curve->term;
}

Regressor Regressor::logarithm() const
{
    const double least = roundToDigits(0.6 * std::ranges::min(column().values), 1);
    Column logs{.name = column().name, .values = column().values};
    std::ranges::for_each(logs.values, [](double& x) { x = std::log(x); });
    Regressor result(std::move(logs),
                     Expression::call("log", {Expression::call("max", {line.expression, least})}),
                     line.trend, m_people);
    result.m_plain = m_plain;
    return result;
}

Lanes BasisFunction::operator()(Lanes x, LaneBuffer out) const
{
    using enum Operation;
    const Lanes place = Lanes::of(at);
    const auto distance = [&](bool above) {
        return compute(Subtract, above ? x : place, above ? place : x, out);
    };
    if (softness > 0) {
        return compute(Sigmoid,
                       compute(Divide, distance(shape == Shape::Above), Lanes::of(softness), out),
                       {}, out);
    }
    switch (shape) {
    case Shape::Centred:
        return distance(true);
    case Shape::Beyond:
    case Shape::ShortOf:
        return compute(Max, distance(shape == Shape::Beyond), Lanes::of(0), out);
    case Shape::Above:
        return compute(Greater, x, place, out);
    case Shape::UpTo:
        return compute(LessOrEqual, x, place, out);
    case Shape::Numerator:
        return x;
    case Shape::Denominator:
        return compute(Divide, Lanes::of(1), compute(Max, x, place, out), out);
    case Shape::Level:
        break;
    }
    return compute(Equal, x, place, out);
}

Column valuesOf(const InteractionTerm& product, std::span<const Regressor> parents)
{
    Column result{.kind = ValueKind::Binary,
                  .values = std::vector<double>(parents.front().column().values.size(), 1)};
    for (const BasisFunction& piece : product) {
        const Regressor& parent = parents[piece.parent];
        const std::vector<double>& xs =
            (piece.isOfRatio() ? parent.plainColumn() : parent.column()).values;
        for (std::size_t first = 0; first < xs.size(); first += batchSize) {
            Scratch room;
            const LaneBuffer out{&result.values[first], std::min(batchSize, xs.size() - first)};
            compute(Operation::Multiply, {out.column}, piece({&xs[first]}, room.first(out.count)),
                    out);
        }
        if (!piece.isCliff() && piece.shape != BasisFunction::Shape::Level) {
            result.kind = ValueKind::Continuous;
        }
    }
    return result;
}

Expression expressionOf(const InteractionTerm& product, std::span<const Regressor> parents)
{
    InteractionTerm ordered = product;
    const auto divides = [](const BasisFunction& own) {
        return own.shape == BasisFunction::Shape::Denominator;
    };
    std::ranges::stable_partition(ordered, std::not_fn(divides));
    std::optional<Expression> result;
    for (const BasisFunction& function : ordered) {
        const Expression factor = expressionOf(function, parents[function.parent]);
        result = divides(function) ? result.value_or(1) / factor
                 : result          ? *result * factor
                                   : factor;
    }
    return result.value();
}

std::optional<InteractionTerm> ratioOf(std::size_t numerator, std::size_t denominator,
                                       std::span<const Regressor> parents)
{
    const Column& above = parents[numerator].plainColumn();
    const Column& below = parents[denominator].plainColumn();
    if (numerator == denominator || hasLevels(above.kind) || hasLevels(below.kind) ||
        std::ranges::min(above.values) < 0) {
        return std::nullopt;
    }
    const double least = std::ranges::min(below.values);
    if (least <= 0.02 * std::accumulate(below.values.begin(), below.values.end(), 0.0) /
                     static_cast<double>(below.values.size()) ||
        least <= 0) {
        return std::nullopt;
    }
    InteractionTerm ratio{
        {numerator, BasisFunction::Shape::Numerator},
        {denominator, BasisFunction::Shape::Denominator, roundToDigits(0.6 * least, 1)}};
    std::ranges::sort(ratio);
    return ratio;
}

} // namespace icr
