#include "core/learn/ScoreText.h"

#include "core/base/Numbers.h"

#include <fmt/format.h>

#include <algorithm>

namespace icr {
namespace {

void addProduct(ScoreText& score, double factor, const std::string& what)
{
    score.terms +=
        fmt::format(" {} {}*{}", factor < 0 ? '-' : '+', formatExact(std::abs(factor)), what);
}

/// Each level is measured against the commonest.
void addFactor(ScoreText& score, const BasisTerm& term, std::span<const double> own)
{
    const auto usual =
        static_cast<std::size_t>(std::ranges::max_element(term.shares) - term.shares.begin());
    for (std::size_t level = 0; level < own.size(); ++level) {
        if (level != usual || own.size() == 1) {
            const double shift = roundWithin(own[level] - own[usual], 5 * score.tolerance);
            addProduct(score, shift, fmt::format("({} == {})", term.text, level));
            score.intercept -= shift * term.shares[level];
        }
    }
}

void addLine(ScoreText& score, const BasisTerm& term, double coefficient)
{
    // Two digits at least, so that a weak cause does not read as none.
    const bool held = term.trend != Trend::Free && std::abs(coefficient) < score.tolerance / 100;
    const double slope = held ? 0 : coefficient / term.unit;
    const double rounded =
        roundWithin(slope, std::min(score.tolerance / term.unit, std::abs(slope) / 50));
    addProduct(score, rounded, term.text);
    score.intercept -= rounded * term.mean;
}

void addCurve(ScoreText& score, const BasisTerm& term, std::span<const double> own)
{
    const std::vector<double>& knots = term.bends.front().knots;
    // Rounding must not turn a flat stretch the forbidden way.
    const double tolerance = score.tolerance / (term.trend == Trend::Free ? 1 : 100);
    score.terms += " + spline(" + term.text;
    for (std::size_t at = 0; at < knots.size(); ++at) {
        double value = own[0] * (knots[at] - term.mean) / term.unit;
        for (std::size_t bend = 0; bend < term.bends.size(); ++bend) {
            value += own[bend + 1] * term.bends[bend].values[at];
        }
        score.terms += fmt::format(",  {}, {}", formatExact(knots[at]),
                                   formatExact(roundWithin(value, tolerance)));
    }
    score.terms += ')';
}

} // namespace

std::string ScoreText::whole() const
{
    const double rounded = roundWithin(intercept, tolerance);
    if (rounded != 0 || terms.empty()) {
        return formatExact(rounded) + terms;
    }
    return (terms[1] == '-' ? "-" : "") + terms.substr(3);
}

ScoreText spellScore(const Basis& basis, std::span<const double> coefficients, double tolerance)
{
    ScoreText score{.intercept = coefficients.front(), .tolerance = tolerance};
    for (const BasisTerm& term : basis.terms()) {
        const auto own = coefficients.subspan(term.first, term.width());
        if (term.isFactor()) {
            addFactor(score, term, own);
        } else if (term.bends.empty()) {
            addLine(score, term, own.front());
        } else {
            addCurve(score, term, own);
        }
    }
    return score;
}

} // namespace icr
