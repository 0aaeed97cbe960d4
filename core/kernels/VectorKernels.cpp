// Highway compiles this file once for each instruction set, and picks one at run time.

#include "core/kernels/ColumnKernels.h"
#include "core/kernels/Kernels.h"

#include <array>

#define HWY_DISABLED_TARGETS HWY_SSSE3 // It cannot round, and would gain little.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/VectorKernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace icr::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128 || !HWY_HAVE_FLOAT64 || HWY_HAVE_SCALABLE

const ColumnKernels& kernelsOfTarget()
{
    return scalarKernels();
}

#else

namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> tag;
constexpr std::size_t width = hn::MaxLanes(tag);
using Vector = hn::Vec<decltype(tag)>;
using Mask = hn::Mask<decltype(tag)>;

/// Reads a column or a constant alike, without a branch.
class Source {
public:
    explicit Source(Lanes lanes)
        : m_first(lanes.varies() ? lanes.column : m_repeated.data()),
          m_moves(lanes.varies() ? ~std::size_t{0} : 0)
    {
        hn::StoreU(hn::Set(tag, lanes.constant), tag, m_repeated.data());
    }
    Source(const Source&) = delete;

    Vector operator[](std::size_t lane) const { return hn::LoadU(tag, m_first + (lane & m_moves)); }

private:
    std::array<double, width> m_repeated;
    const double* m_first;
    std::size_t m_moves;
};

/// The lanes that fill whole vectors. The reference takes the rest.
std::size_t wholeVectors(std::size_t count)
{
    return count - count % width;
}

Lanes from(std::size_t lane, Lanes lanes)
{
    return lanes.varies() ? Lanes{lanes.column + lane} : lanes;
}

LaneBuffer rest(LaneBuffer out)
{
    return {out.column + wholeVectors(out.count), out.count % width};
}

Mask within(Vector x, double low, double high)
{
    return hn::And(x >= hn::Set(tag, low), x <= hn::Set(tag, high));
}

/// NaN stays NaN, which Min and Max do not promise.
Vector clamp(Vector x, double low, double high)
{
    const Vector lows = hn::Set(tag, low);
    const Vector highs = hn::Set(tag, high);
    return hn::IfThenElse(x < lows, lows, hn::IfThenElse(x > highs, highs, x));
}

template <Operation operation>
HWY_INLINE Vector apply(Vector a, Vector b)
{
    using enum Operation;
    const Vector one = hn::Set(tag, 1);
    const auto unlessNan = [&](Vector result) {
        return hn::IfThenElse(hn::And(a == a, b == b), result, a + b); // NOLINT(misc-redundant-*)
    };
    const auto truth = [&](Mask mask) { return unlessNan(hn::IfThenElseZero(mask, one)); };
    switch (operation) {
    case Add:
        return a + b;
    case Subtract:
        return a - b;
    case Multiply:
        return a * b;
    case Divide:
        return a / b;
    case Min:
        return unlessNan(hn::Min(a, b));
    case Max:
        return unlessNan(hn::Max(a, b));
    case Less:
        return truth(a < b);
    case LessOrEqual:
        return truth(a <= b);
    case Greater:
        return truth(a > b);
    case GreaterOrEqual:
        return truth(a >= b);
    case Equal:
        return truth(a == b);
    case NotEqual:
        return truth(a != b);
    case Negate:
        return hn::Neg(a);
    case Sigmoid:
        return one / (one + hn::Exp(tag, hn::Neg(a)));
    case Exp:
        return hn::Exp(tag, a);
    case Log:
        return hn::Log(tag, a);
    case Sqrt:
        return hn::Sqrt(a);
    case Abs:
        return hn::Abs(a);
    default:
        return hn::Tanh(tag, a);
    }
}

/// Highway's functions are wrong outside these ranges and swallow NaN.
template <Operation operation>
HWY_INLINE bool isSafe(Vector a)
{
    using enum Operation;
    if (operation == Sigmoid || operation == Exp) {
        return hn::AllTrue(tag, within(a, -700, 700));
    }
    if (operation == Tanh) {
        return hn::AllTrue(tag, within(a, -300, 300));
    }
    return operation != Log || hn::AllTrue(tag, within(a, 1e-300, 1e300));
}

template <Operation operation>
void computeAll(Lanes a, Lanes b, LaneBuffer out)
{
    const Source as(a);
    const Source bs(b);
    const std::size_t end = wholeVectors(out.count);
#pragma GCC unroll 2
    for (std::size_t lane = 0; lane < end; lane += width) {
        if (HWY_LIKELY(isSafe<operation>(as[lane]))) {
            hn::StoreU(apply<operation>(as[lane], bs[lane]), tag, out.column + lane);
        } else {
            scalarKernels().compute(operation, from(lane, a), {}, {out.column + lane, width});
        }
    }
    if (end < out.count) {
        scalarKernels().compute(operation, from(end, a), from(end, b), rest(out));
    }
}

template <Operation... vectorised>
void computeAny(Operation operation, Lanes a, Lanes b, LaneBuffer out)
{
    if (!((operation == vectorised && (computeAll<vectorised>(a, b, out), true)) || ...)) {
        scalarKernels().compute(operation, a, b, out);
    }
}

void addScaledAll(Lanes sum, double slope, Lanes values, LaneBuffer out)
{
    const Source sums(sum);
    const Source xs(values);
    const std::size_t end = wholeVectors(out.count);
    for (std::size_t lane = 0; lane < end; lane += width) {
        const Vector term =
            hn::Min(hn::Max(hn::Set(tag, slope) * xs[lane], hn::Set(tag, -largestTerm)),
                    hn::Set(tag, largestTerm));
        hn::StoreU(sums[lane] + term, tag, out.column + lane);
    }
    if (end < out.count) {
        scalarKernels().addScaled(from(end, sum), slope, from(end, values), rest(out));
    }
}

void addCubesAll(Lanes sum, std::span<const Cube> cubes, Lanes x, LaneBuffer out)
{
    const Source sums(sum);
    const Source xs(x);
    const std::size_t end = wholeVectors(out.count);
    for (std::size_t lane = 0; lane < end; lane += width) {
        const Vector at = xs[lane];
        Vector total = sums[lane];
        for (const auto [knot, weight] : cubes) {
            const Vector offset = at - hn::Set(tag, knot);
            const Vector past = hn::IfThenZeroElse(offset < hn::Zero(tag), offset);
            total += past * past * past * hn::Set(tag, weight);
        }
        hn::StoreU(total, tag, out.column + lane);
    }
    if (end < out.count) {
        scalarKernels().addCubes(from(end, sum), cubes, from(end, x), rest(out));
    }
}

void chooseAll(const Fork& fork, Lanes first, Lanes second, LaneBuffer out)
{
    const Source firsts(first);
    const Source seconds(second);
    const auto [column, value, exactly] = fork;
    const double low = exactly ? value : -Domain::unbounded;
    const std::size_t end = wholeVectors(out.count);
#pragma GCC unroll 2
    for (std::size_t lane = 0; lane < end; lane += width) {
        const Mask goesFirst = within(hn::LoadU(tag, column + lane), low, value);
        hn::StoreU(hn::IfThenElse(goesFirst, firsts[lane], seconds[lane]), tag, out.column + lane);
    }
    if (end < out.count) {
        scalarKernels().choose({column + end, value, exactly}, from(end, first), from(end, second),
                               rest(out));
    }
}

/// Four vectors of places stay in registers while all forks pass.
void findLeavesAll(std::span<const ByteFork> forks, const std::int8_t* bins, std::int8_t* places)
{
    constexpr hn::ScalableTag<std::int8_t> bytes;
    constexpr std::size_t step = hn::MaxLanes(bytes);
    static_assert(batchSize % (4 * step) == 0);
    for (std::size_t lane = 0; lane < batchSize; lane += 4 * step) {
        auto a = hn::Zero(bytes);
        auto b = a;
        auto c = a;
        auto d = a;
        for (const ByteFork& fork : forks) {
            const auto cut = hn::Set(bytes, fork.cut);
            const auto place = hn::Set(bytes, fork.place);
            const auto left = hn::Set(bytes, fork.left);
            const auto right = left + hn::Set(bytes, 1);
            const std::int8_t* own = bins + fork.column + lane;
            a = hn::IfThenElse(a == place, hn::IfThenElse(hn::LoadU(bytes, own) > cut, right, left),
                               a);
            b = hn::IfThenElse(b == place,
                               hn::IfThenElse(hn::LoadU(bytes, own + step) > cut, right, left), b);
            c = hn::IfThenElse(
                c == place, hn::IfThenElse(hn::LoadU(bytes, own + 2 * step) > cut, right, left), c);
            d = hn::IfThenElse(
                d == place, hn::IfThenElse(hn::LoadU(bytes, own + 3 * step) > cut, right, left), d);
        }
        hn::StoreU(a, bytes, places + lane);
        hn::StoreU(b, bytes, places + lane + step);
        hn::StoreU(c, bytes, places + lane + 2 * step);
        hn::StoreU(d, bytes, places + lane + 3 * step);
    }
}

void nearestInAll(const Domain& domain, Lanes values, LaneBuffer out)
{
    const Source xs(values);
    const auto [whole, min, max] = domain;
    const std::size_t end = wholeVectors(out.count);
    for (std::size_t lane = 0; lane < end; lane += width) {
        const Vector x = whole ? hn::Floor(xs[lane] + hn::Set(tag, 0.5)) : xs[lane];
        hn::StoreU(clamp(x, min, max), tag, out.column + lane);
    }
    if (end < out.count) {
        scalarKernels().nearestIn(domain, from(end, values), rest(out));
    }
}

double dotAll(Lanes a, Lanes b, std::size_t count)
{
    const Source as(a);
    const Source bs(b);
    Vector even = hn::Zero(tag);
    Vector odd = hn::Zero(tag);
    std::size_t lane = 0;
    for (; lane + 2 * width <= count; lane += 2 * width) {
        even += as[lane] * bs[lane];
        odd += as[lane + width] * bs[lane + width];
    }
    const double sum = hn::GetLane(hn::SumOfLanes(tag, even + odd));
    return lane < count ? sum + scalarKernels().dot(from(lane, a), from(lane, b), count - lane)
                        : sum;
}

ProductTile sumProductsAll(ColumnBlock a, ColumnBlock b, std::size_t rows)
{
    const std::size_t end = wholeVectors(rows);
    ProductTile sums =
        end == rows ? ProductTile()
                    : scalarKernels().sumProducts({a.first + end, a.count, a.stride},
                                                  {b.first + end, b.count, b.stride}, rows - end);
    const std::array as{a[0], a[1], a[2], a[3]};
    // Two columns at a time keep all sums in registers.
    for (std::size_t j = 0; j < std::min<std::size_t>(b.count, 4); j += 2) {
        std::array<Vector, 8> parts;
        parts.fill(hn::Zero(tag));
        const std::array bs{b[j], b[j + 1]};
        for (std::size_t row = 0; row < end; row += width) {
            const Vector first = hn::LoadU(tag, bs[0] + row);
            const Vector second = hn::LoadU(tag, bs[1] + row);
#pragma GCC unroll 4
            for (std::size_t i = 0; i < as.size(); ++i) {
                const Vector own = hn::LoadU(tag, as[i] + row);
                parts[2 * i] = hn::MulAdd(own, first, parts[2 * i]);
                parts[2 * i + 1] = hn::MulAdd(own, second, parts[2 * i + 1]);
            }
        }
#pragma GCC unroll 8
        for (std::size_t at = 0; at < parts.size(); ++at) {
            sums[at / 2][j + at % 2] += hn::GetLane(hn::SumOfLanes(tag, parts[at]));
        }
    }
    return sums;
}

bool allWithinAll(Lanes values, double low, double high, std::size_t count)
{
    const Source xs(values);
    const std::size_t end = wholeVectors(count);
    Mask all = hn::FirstN(tag, width);
#pragma GCC unroll 2
    for (std::size_t lane = 0; lane < end; lane += width) {
        all = hn::And(all, within(xs[lane], low, high));
    }
    return hn::AllTrue(tag, all) &&
           (end == count || scalarKernels().allWithin(from(end, values), low, high, count - end));
}

} // namespace

const ColumnKernels& kernelsOfTarget()
{
    using enum Operation;
    static constexpr ColumnKernels kernels{
        computeAny<Add, Multiply, Subtract, Sigmoid, LessOrEqual, GreaterOrEqual, Divide, Min, Max,
                   Less, Greater, Equal, NotEqual, Negate, Exp, Log, Sqrt, Abs, Tanh>,
        addScaledAll,
        chooseAll,
        nearestInAll,
        dotAll,
        allWithinAll,
        addCubesAll,
        findLeavesAll,
        sumProductsAll};
    return kernels;
}

#endif

} // namespace icr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace icr {

HWY_EXPORT(kernelsOfTarget);

const ColumnKernels& fastestKernels()
{
    return HWY_DYNAMIC_DISPATCH(kernelsOfTarget)();
}

} // namespace icr
#endif
