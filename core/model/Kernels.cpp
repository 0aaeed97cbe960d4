#include "core/model/Kernels.h"

#include <algorithm>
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

} // namespace

double sigmoid(double x)
{
    return 1 / (1 + std::exp(-x));
}

double compute(Operation operation, double a, double b)
{
    return withFunction(operation, [&](auto function) { return function(a, b); });
}

Lanes compute(Operation operation, Lanes a, Lanes b, LaneBuffer out)
{
    return withFunction(operation, [&](auto function) {
        return out.fill(a.varies() || b.varies(),
                        [&](std::size_t lane) { return function(a[lane], b[lane]); });
    });
}

double dot(Lanes a, Lanes b, std::size_t count)
{
    if (!a.varies() && !b.varies()) {
        return a.constant * b.constant * static_cast<double>(count);
    }
    double sum = 0;
    for (std::size_t lane = 0; lane < count; ++lane) {
        sum += a[lane] * b[lane];
    }
    return sum;
}

bool allWithin(Lanes values, double low, double high, std::size_t count)
{
    const auto within = [&](double value) { return value >= low && value <= high; };
    return values.varies() ? std::all_of(values.column, values.column + count, within)
                           : within(values.constant);
}

} // namespace icr
