#include "core/fit/Basis.h"

#include "core/base/Numbers.h"
#include "core/data/Sorting.h"
#include "core/fit/FitLimits.h"
#include "core/kernels/Kernels.h"

#include <algorithm>
#include <numeric>

namespace icr {
namespace {

std::vector<double> sortedSample(const std::vector<double>& values)
{
    std::vector<double> sample;
    const std::size_t stride = values.size() / mostRowsForQuantiles + 1;
    for (std::size_t row = 0; row < values.size(); row += stride) {
        sample.push_back(values[row]);
    }
    sortNumbers(sample);
    return sample;
}

/// Halfway between even spacing and the quantiles, so that both the bulk and the tails, where
/// actions lead, can bend. They are round numbers, since the user reads them.
std::vector<double> placeKnots(const std::vector<double>& sorted, std::size_t count)
{
    std::vector<double> distinct;
    std::ranges::unique_copy(sorted, std::back_inserter(distinct));
    if (distinct.size() <= count) {
        return distinct;
    }
    const std::size_t margin = sorted.size() / 200;
    const double low = sorted[margin];
    const double high = sorted[sorted.size() - 1 - margin];
    std::vector<double> knots;
    for (std::size_t at = 0; at < count && low < high; ++at) {
        const double share = static_cast<double>(at) / static_cast<double>(count - 1);
        const double quantile =
            sorted[margin + at * (sorted.size() - 1 - 2 * margin) / (count - 1)];
        knots.push_back(roundWithin((quantile + std::lerp(low, high, share)) / 2,
                                    (high - low) / static_cast<double>(10 * count)));
    }
    return knots;
}

/// The spline that is curved at one inner knot only, less its best straight line over the sample,
/// whose values have these weights.
Spline bendAt(std::size_t knot, const std::vector<double>& knots, const std::vector<double>& sample,
              const std::vector<SplineWeights>& weights)
{
    const double span = knots.back() - knots.front();
    Spline bend{knots, std::vector<double>(knots.size(), 0), std::vector<double>(knots.size(), 0)};
    bend.curvatures[knot] = std::sqrt(2 * span / (knots[knot + 1] - knots[knot - 1])) / span / span;
    double slope = 0;
    for (std::size_t at = 1; at < knots.size(); ++at) {
        const double width = knots[at] - knots[at - 1];
        const double from = bend.curvatures[at - 1];
        const double to = bend.curvatures[at];
        bend.values[at] = bend.values[at - 1] + width * (slope + width * (2 * from + to) / 6);
        slope += width * (from + to) / 2;
    }
    const auto count = static_cast<double>(sample.size());
    const double centre = std::accumulate(sample.begin(), sample.end(), 0.0) / count;
    double sum = 0;
    double product = 0;
    double square = 0;
    for (std::size_t at = 0; at < sample.size(); ++at) {
        const double x = sample[at];
        const double y = weights[at].apply(bend);
        sum += y;
        product += (x - centre) * y;
        square += (x - centre) * (x - centre);
    }
    for (std::size_t at = 0; at < knots.size(); ++at) {
        bend.values[at] -= sum / count + product / square * (knots[at] - centre);
    }
    return bend;
}

std::vector<Spline> bendsOf(const std::vector<double>& values, std::size_t mostKnots)
{
    const std::vector<double> sample = sortedSample(values);
    const std::vector<double> knots = placeKnots(sample, mostKnots);
    if (knots.size() < 3) {
        return {};
    }
    std::vector<SplineWeights> weights;
    weights.reserve(sample.size());
    for (const double x : sample) {
        weights.emplace_back(knots, x);
    }
    std::vector<Spline> bends;
    for (std::size_t inner = 1; inner + 1 < knots.size(); ++inner) {
        bends.push_back(bendAt(inner, knots, sample, weights));
    }
    return bends;
}

void fillBends(const BasisTerm& term, std::size_t begin, std::size_t count, double* out)
{
    for (std::size_t row = 0; row < count && !term.bends.empty(); ++row) {
        const SplineWeights weights(term.bends.front().knots, term.column->values[begin + row]);
        for (std::size_t bend = 0; bend < term.bends.size(); ++bend) {
            out[bend * count + row] = weights.apply(term.bends[bend]);
        }
    }
}

} // namespace

BasisTerm termOf(const Column& column)
{
    BasisTerm term{.column = &column, .expression = Expression::variable(column.name)};
    const auto count = static_cast<double>(column.values.size());
    if (column.kind == ValueKind::Unordered) {
        term.shares.resize(column.levels.size());
        for (const double code : column.values) {
            term.shares[static_cast<std::size_t>(code)] += 1 / count;
        }
    } else if (const auto [low, high] = std::ranges::minmax(column.values); low == high) {
        term.mean = low;
    } else {
        term.mean = std::accumulate(column.values.begin(), column.values.end(), 0.0) / count;
        double squares = 0;
        for (const double value : column.values) {
            const double share = (value - term.mean) / (high - low);
            squares += share * share;
        }
        term.unit =
            column.kind == ValueKind::Binary ? 1 : (high - low) * std::sqrt(squares / count);
    }
    return term;
}

BasisTerm withBends(BasisTerm term, std::size_t knots)
{
    const Column& column = *term.column;
    if (knots >= 3 && column.kind != ValueKind::Binary && !term.isFactor()) {
        term.bends = bendsOf(column.values, knots);
    }
    if (const std::size_t rows = column.values.size();
        !term.bends.empty() && rows <= mostRowsToChooseOn) {
        std::vector<double> values(rows * term.bends.size());
        fillBends(term, 0, rows, values.data());
        term.bendValues = std::make_shared<const std::vector<double>>(std::move(values));
    }
    return term;
}

void Basis::add(BasisTerm term)
{
    term.first = m_width;
    m_width += term.width();
    m_terms.push_back(std::move(term));
}

bool Basis::hasBends() const
{
    return std::ranges::any_of(m_terms, [](const BasisTerm& term) { return !term.bends.empty(); });
}

void Basis::fill(std::size_t begin, std::size_t count, double* out) const
{
    std::fill_n(out, count, 1.0);
    for (const BasisTerm& term : m_terms) {
        const double* values = term.column->values.data() + begin;
        double* own = out + term.first * count;
        if (term.isFactor()) {
            for (std::size_t level = 0; level < term.shares.size(); ++level) {
                std::fill_n(own + level * count, count, -term.shares[level]);
            }
            for (std::size_t row = 0; row < count; ++row) {
                own[static_cast<std::size_t>(values[row]) * count + row] += 1;
            }
            continue;
        }
        const LaneBuffer line{own, count};
        compute(Operation::Multiply,
                compute(Operation::Subtract, {values}, Lanes::of(term.mean), line),
                Lanes::of(1 / term.unit), line);
        if (!term.bendValues) {
            fillBends(term, begin, count, own + count);
        }
        for (std::size_t bend = 0; bend < term.bends.size() && term.bendValues; ++bend) {
            std::copy_n(&(*term.bendValues)[bend * term.column->values.size() + begin], count,
                        own + (bend + 1) * count);
        }
    }
}

double roundWithin(double value, double tolerance)
{
    if (std::abs(value) <= tolerance) {
        return 0;
    }
    for (int digits = 1; digits < 16 && tolerance > 0; ++digits) {
        if (const double rounded = roundToDigits(value, digits);
            std::abs(rounded - value) <= tolerance) {
            return rounded;
        }
    }
    return value;
}

} // namespace icr
