#include "core/learn/Product.h"

#include "core/base/Numbers.h"
#include "core/model/Equation.h"
#include "core/model/Kernels.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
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
    return !hasLevels(column.kind) && *high > from
               ? std::clamp(2 * deviation / (*high - from), 1.0, 1e3)
               : 1;
}

std::string spellPiece(const Piece& piece, const Regressor& parent)
{
    const std::string& x = parent.line.text;
    const std::string at = formatExact(piece.at);
    const std::string difference =
        piece.at == 0
            ? x
            : fmt::format("{} {} {}", x, piece.at < 0 ? '+' : '-', formatExact(std::abs(piece.at)));
    if (piece.softness > 0) {
        return fmt::format("sigmoid({}({})/{})", piece.shape == Piece::Shape::Above ? "" : "-",
                           difference, formatExact(piece.softness));
    }
    switch (piece.shape) {
    case Piece::Shape::Centred:
        return piece.at == 0 ? x : fmt::format("({})", difference);
    case Piece::Shape::Beyond:
        return fmt::format("max({}, 0)", difference);
    case Piece::Shape::ShortOf:
        return fmt::format("max({} - {}, 0)", at, x);
    case Piece::Shape::Above:
        return fmt::format("({} > {})", x, at);
    case Piece::Shape::UpTo:
        return fmt::format("({} <= {})", x, at);
    case Piece::Shape::Numerator:
        return quoteName(parent.plainColumn().name);
    case Piece::Shape::Denominator:
        return fmt::format("max({}, {})", quoteName(parent.plainColumn().name), at);
    case Piece::Shape::Level:
        break;
    }
    return parent.column().kind == ValueKind::Binary && piece.at == 1
               ? x
               : fmt::format("({} == {})", x, at);
}

} // namespace

Regressor::Regressor(Column values, std::string spelling, Trend trend)
    : m_column(std::make_shared<const Column>(std::move(values))), m_plain(m_column)
{
    curve = termOf(*m_column, knotsFor(m_column->values.size()));
    curve.text = std::move(spelling);
    curve.trend = trend;
    curve.priorWidening = priorWideningFor(*m_column, curve.unit);
    line = curve;
    line.bends.clear();
}

Regressor Regressor::logarithm() const
{
    const double least = roundToDigits(0.6 * std::ranges::min(column().values), 1);
    Column logs{.name = column().name, .values = column().values};
    std::ranges::for_each(logs.values, [](double& x) { x = std::log(x); });
    Regressor result(std::move(logs),
                     fmt::format("log(max({}, {}))", line.text, formatExact(least)), line.trend);
    result.m_plain = m_plain;
    return result;
}

double Piece::operator()(double x) const
{
    if (softness > 0) {
        return sigmoid((shape == Shape::Above ? x - at : at - x) / softness);
    }
    switch (shape) {
    case Shape::Centred:
        return x - at;
    case Shape::Beyond:
        return std::max(x - at, 0.0);
    case Shape::ShortOf:
        return std::max(at - x, 0.0);
    case Shape::Above:
        return x > at ? 1 : 0;
    case Shape::UpTo:
        return x <= at ? 1 : 0;
    case Shape::Numerator:
        return x;
    case Shape::Denominator:
        return 1 / std::max(x, at);
    case Shape::Level:
        break;
    }
    return x == at ? 1 : 0;
}

Column valuesOf(const Product& product, std::span<const Regressor> parents)
{
    Column result{.kind = ValueKind::Binary,
                  .values = std::vector<double>(parents.front().column().values.size(), 1)};
    for (const Piece& piece : product) {
        const Regressor& parent = parents[piece.parent];
        std::ranges::transform(
            result.values, (piece.isOfRatio() ? parent.plainColumn() : parent.column()).values,
            result.values.begin(), [piece](double soFar, double x) { return soFar * piece(x); });
        if (!piece.isCliff() && piece.shape != Piece::Shape::Level) {
            result.kind = ValueKind::Continuous;
        }
    }
    return result;
}

std::string spell(const Product& product, std::span<const Regressor> parents)
{
    std::vector<std::string> factors;
    std::string divisors;
    for (const Piece& piece : product) {
        if (const std::string text = spellPiece(piece, parents[piece.parent]);
            piece.shape == Piece::Shape::Denominator) {
            divisors += '/' + text;
        } else {
            factors.push_back(text);
        }
    }
    return fmt::format("{}{}{}", factors.empty() ? "1" : "", fmt::join(factors, "*"), divisors);
}

std::optional<Product> ratioOf(std::size_t numerator, std::size_t denominator,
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
    Product ratio{{numerator, Piece::Shape::Numerator},
                  {denominator, Piece::Shape::Denominator, roundToDigits(0.6 * least, 1)}};
    std::ranges::sort(ratio);
    return ratio;
}

} // namespace icr
