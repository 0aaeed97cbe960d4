#include "core/kernels/Kernels.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace icr {
namespace {

double unlessNan(double a, double b, double result)
{
    return std::isunordered(a, b) ? a + b : result;
}

/// Hands `use` the operation as a function, so that loops are compiled with it inside.
template <class Use>
auto withFunction(Operation operation, Use use)
{
    using enum Operation;
    switch (operation) {
    case Add:
        return use([](double a, double b) { return a + b; });
    case Subtract:
        return use([](double a, double b) { return a - b; });
    case Multiply:
        return use([](double a, double b) { return a * b; });
    case Divide:
        return use([](double a, double b) { return a / b; });
    case Power:
        return use([](double a, double b) { return unlessNan(a, b, std::pow(a, b)); });
    case Min:
        return use([](double a, double b) { return unlessNan(a, b, std::min(a, b)); });
    case Max:
        return use([](double a, double b) { return unlessNan(a, b, std::max(a, b)); });
    case Less:
        return use([](double a, double b) { return unlessNan(a, b, a < b); });
    case LessOrEqual:
        return use([](double a, double b) { return unlessNan(a, b, a <= b); });
    case Greater:
        return use([](double a, double b) { return unlessNan(a, b, a > b); });
    case GreaterOrEqual:
        return use([](double a, double b) { return unlessNan(a, b, a >= b); });
    case Equal:
        return use([](double a, double b) { return unlessNan(a, b, a == b); });
    case NotEqual:
        return use([](double a, double b) { return unlessNan(a, b, a != b); });
    case Negate:
        return use([](double a, double) { return -a; });
    case Sigmoid:
        return use([](double a, double) { return sigmoid(a); });
    case Exp:
        return use([](double a, double) { return std::exp(a); });
    case Log:
        return use([](double a, double) { return std::log(a); });
    case Sqrt:
        return use([](double a, double) { return std::sqrt(a); });
    case Abs:
        return use([](double a, double) { return std::abs(a); });
    case Tanh:
        return use([](double a, double) { return std::tanh(a); });
    case Number:
    case Variable:
    case Noise:
        break;
    }
    return use([](double a, double) { return a; });
}

void computeEach(Operation operation, Lanes a, Lanes b, LaneBuffer out)
{
    withFunction(operation, [&](auto function) {
        out.fill(true, [&](std::size_t lane) { return function(a[lane], b[lane]); });
    });
}

double plusTerm(double sum, double slope, double value)
{
    return sum + std::clamp(slope * value, -largestTerm, largestTerm);
}

void addScaledEach(Lanes sum, double slope, Lanes values, LaneBuffer out)
{
    out.fill(true, [&](std::size_t lane) { return plusTerm(sum[lane], slope, values[lane]); });
}

double plusCubes(double sum, std::span<const Cube> cubes, double x)
{
    for (const auto [knot, weight] : cubes) {
        const double past = std::max(x - knot, 0.0);
        sum += past * past * past * weight;
    }
    return sum;
}

void addCubesEach(Lanes sum, std::span<const Cube> cubes, Lanes x, LaneBuffer out)
{
    out.fill(true, [&](std::size_t lane) { return plusCubes(sum[lane], cubes, x[lane]); });
}

void chooseEach(const Fork& fork, Lanes first, Lanes second, LaneBuffer out)
{
    out.fill(true, [&](std::size_t lane) {
        const double x = fork.column[lane];
        const std::array<double, 2> ways{second[lane], first[lane]};
        return ways[(fork.exactly ? x == fork.value : x <= fork.value) ? 1 : 0];
    });
}

void findLeavesEach(std::span<const ByteFork> forks, const std::int8_t* bins, std::int8_t* places)
{
    std::fill_n(places, batchSize, 0);
    for (const auto [column, cut, place, left] : forks) {
        for (std::size_t lane = 0; lane < batchSize; ++lane) {
            places[lane] =
                places[lane] == place
                    ? static_cast<std::int8_t>(left + (bins[column + lane] > cut ? 1 : 0))
                    : places[lane];
        }
    }
}

void nearestInEach(const Domain& domain, Lanes values, LaneBuffer out)
{
    out.fill(true, [&](std::size_t lane) { return domain.nearest(values[lane]); });
}

double dotEach(Lanes a, Lanes b, std::size_t count)
{
    double sum = 0;
    for (std::size_t lane = 0; lane < count; ++lane) {
        sum += a[lane] * b[lane];
    }
    return sum;
}

bool allWithinEach(Lanes values, double low, double high, std::size_t count)
{
    return std::all_of(values.column, values.column + count,
                       [&](double value) { return value >= low && value <= high; });
}

ProductTile sumProductsEach(ColumnBlock a, ColumnBlock b, std::size_t rows)
{
    ProductTile sums{};
    for (std::size_t i = 0; i < sums.size(); ++i) {
        for (std::size_t j = 0; j < sums.size(); ++j) {
            sums[i][j] = dotEach({a[i]}, {b[j]}, rows);
        }
    }
    return sums;
}

} // namespace

const ColumnKernels& scalarKernels()
{
    static constexpr ColumnKernels kernels{computeEach,   addScaledEach,  chooseEach,
                                           nearestInEach, dotEach,        allWithinEach,
                                           addCubesEach,  findLeavesEach, sumProductsEach};
    return kernels;
}

double sigmoid(double x)
{
    return 1 / (1 + std::exp(-x));
}

double compute(Operation operation, double a, double b)
{
    return withFunction(operation, [&](auto function) { return function(a, b); });
}

Lanes addScaled(Lanes sum, double slope, Lanes values, LaneBuffer out)
{
    if (!sum.varies() && !values.varies()) {
        return Lanes::of(plusTerm(sum.constant, slope, values.constant));
    }
    fastestKernels().addScaled(sum, slope, values, out);
    return {out.column};
}

Lanes addCubes(Lanes sum, std::span<const Cube> cubes, Lanes x, LaneBuffer out)
{
    if (!sum.varies() && !x.varies()) {
        return Lanes::of(plusCubes(sum.constant, cubes, x.constant));
    }
    fastestKernels().addCubes(sum, cubes, x, out);
    return {out.column};
}

Lanes choose(const Fork& fork, Lanes first, Lanes second, LaneBuffer out)
{
    fastestKernels().choose(fork, first, second, out);
    return {out.column};
}

Lanes nearestIn(const Domain& domain, Lanes values, LaneBuffer out)
{
    if (!values.varies()) {
        return Lanes::of(domain.nearest(values.constant));
    }
    if (domain == Domain{}) {
        return values;
    }
    fastestKernels().nearestIn(domain, values, out);
    return {out.column};
}

double dot(Lanes a, Lanes b, std::size_t count)
{
    return a.varies() || b.varies() ? fastestKernels().dot(a, b, count)
                                    : a.constant * b.constant * static_cast<double>(count);
}

} // namespace icr
