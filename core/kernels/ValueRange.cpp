#include "core/kernels/ValueRange.h"

#include "core/kernels/Kernels.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

/// The library's functions are rounded to within a few units, and so need not be quite monotone.
constexpr double libraryError = 1e-14;

/// For an operation that is monotone in each argument while the other is held. Correct rounding
/// keeps it so.
ValueRange overCorners(Operation operation, ValueRange a, ValueRange b)
{
    ValueRange result = ValueRange::of(compute(operation, a.low, b.low));
    for (const auto& [x, y] : {std::pair(a.low, b.high), {a.high, b.low}, {a.high, b.high}}) {
        result = result.joined(ValueRange::of(compute(operation, x, y)));
    }
    return result;
}

ValueRange risingOver(Operation operation, ValueRange a, ValueRange values)
{
    const ValueRange ends = ValueRange::of(compute(operation, a.low))
                                .joined(ValueRange::of(compute(operation, a.high)))
                                .padded(libraryError);
    return {std::max(ends.low, values.low), std::min(ends.high, values.high)};
}

ValueRange sizesOf(ValueRange a)
{
    return {std::max({a.low, -a.high, 0.0}), std::max(-a.low, a.high)};
}

ValueRange enclosePower(ValueRange a, ValueRange b)
{
    if (a.low > 0) {
        return overCorners(Operation::Power, a, b).padded(libraryError);
    }
    // Zero has a sign, and so has what a negative power makes of it.
    if (a.contains(0) && b.low <= 0) {
        return {};
    }
    const ValueRange sizes = overCorners(Operation::Power, sizesOf(a), b).padded(libraryError);
    if (a.low == 0 || (b.isPoint() && std::fmod(b.low, 2) != 1 && std::fmod(b.low, 2) != -1)) {
        return sizes;
    }
    return b.isPoint() ? overCorners(Operation::Power, a, b).padded(libraryError)
                       : ValueRange{-sizes.high, sizes.high};
}

ValueRange truthOf(bool surely, bool possibly)
{
    return {surely ? 1.0 : 0.0, possibly ? 1.0 : 0.0};
}

} // namespace

ValueRange ValueRange::padded(double share) const
{
    constexpr double least = std::numeric_limits<double>::min();
    const auto size = [](double end) { return std::isfinite(end) ? std::abs(end) : 0; };
    const double room = share * std::max(size(low), size(high)) + least;
    // An end that has overflowed may have neighbours that have not.
    constexpr double largest = std::numeric_limits<double>::max() / 2;
    return {std::min(low - room, largest), std::max(high + room, -largest)};
}

ValueRange encloseSquare(ValueRange a)
{
    const ValueRange sizes = sizesOf(a);
    return {sizes.low * sizes.low, sizes.high * sizes.high};
}

ValueRange enclose(Operation operation, ValueRange a, ValueRange b)
{
    using enum Operation;
    const bool signOfZeroMatters = (operation == Divide && b.contains(0)) ||
                                   (operation == Power && a.contains(0) && b.low < 0);
    if (signOfZeroMatters) {
        return {};
    }
    if (a.isPoint() && b.isPoint()) {
        return ValueRange::of(compute(operation, a.low, b.low));
    }
    const bool overlap = a.low <= b.high && b.low <= a.high;
    switch (operation) {
    case Add:
        return ValueRange::of(a.low + b.low).joined(ValueRange::of(a.high + b.high));
    case Subtract:
        return ValueRange::of(a.low - b.high).joined(ValueRange::of(a.high - b.low));
    case Multiply:
        // Zero times anything is zero or NaN.
        if ((a.isPoint() && a.low == 0) || (b.isPoint() && b.low == 0)) {
            return {0, 0};
        }
        return b.isPoint() ? ValueRange::of(a.low * b.low).joined(ValueRange::of(a.high * b.low))
                           : overCorners(operation, a, b);
    case Divide:
        return overCorners(operation, a, b);
    case Power:
        return enclosePower(a, b);
    case Min:
        return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Max:
        return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Less:
        return truthOf(a.high < b.low, a.low < b.high);
    case LessOrEqual:
        return truthOf(a.high <= b.low, a.low <= b.high);
    case Greater:
        return truthOf(a.low > b.high, a.high > b.low);
    case GreaterOrEqual:
        return truthOf(a.low >= b.high, a.high >= b.low);
    case Equal:
        return truthOf(false, overlap);
    case NotEqual:
        return truthOf(!overlap, true);
    case Negate:
        return {-a.high, -a.low};
    case Abs:
        return sizesOf(a);
    case Sigmoid:
        return risingOver(operation, a, {0, 1});
    case Tanh:
        return risingOver(operation, a, {-1, 1});
    case Exp:
        return risingOver(operation, a, {0, Domain::unbounded});
    case Log:
    case Sqrt:
        return risingOver(operation, {std::max(a.low, 0.0), std::max(a.high, 0.0)}, {});
    case Number:
    case Variable:
    case Noise:
        break;
    }
    return a;
}

} // namespace icr
