#include "core/fit/PredictorExpression.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

class RoundedTerms {
public:
    RoundedTerms(double intercept, double tolerance)
        : m_intercept(intercept), m_tolerance(tolerance)
    {
    }

    /// Each level is measured against the commonest.
    void addFactor(const BasisTerm& term, std::span<const double> own)
    {
        const auto usual =
            static_cast<std::size_t>(std::ranges::max_element(term.shares) - term.shares.begin());
        for (std::size_t level = 0; level < own.size(); ++level) {
            if (level != usual || own.size() == 1) {
                const double shift = roundWithin(own[level] - own[usual], 5 * m_tolerance);
                m_terms.emplace_back(shift, Expression::binary(Operation::Equal, term.expression,
                                                               static_cast<double>(level)));
                m_intercept -= shift * term.shares[level];
            }
        }
    }

    void addLine(const BasisTerm& term, double coefficient)
    {
        // Two digits at least, so that a weak cause does not read as none.
        const bool held = term.trend != Trend::Free && std::abs(coefficient) < m_tolerance / 100;
        const double slope = held ? 0 : coefficient / term.unit;
        const double rounded =
            roundWithin(slope, std::min(m_tolerance / term.unit, std::abs(slope) / 50));
        m_terms.emplace_back(rounded, term.expression);
        m_intercept -= rounded * term.mean;
    }

    void addCurve(const BasisTerm& term, std::span<const double> own)
    {
        const std::vector<double>& knots = term.bends.front().knots;
        // Rounding must not turn a flat stretch the forbidden way.
        const double tolerance = m_tolerance / (term.trend == Trend::Free ? 1 : 100);
        std::vector<Expression> arguments{term.expression};
        for (std::size_t at = 0; at < knots.size(); ++at) {
            double value = own[0] * (knots[at] - term.mean) / term.unit;
            for (std::size_t bend = 0; bend < term.bends.size(); ++bend) {
                value += own[bend + 1] * term.bends[bend].values[at];
            }
            arguments.insert(arguments.end(), {knots[at], roundWithin(value, tolerance)});
        }
        m_terms.emplace_back(std::nullopt, Expression::call("spline", arguments));
    }

    double intercept() const { return m_intercept; }

    Expression addedTo(Expression sum) const
    {
        for (const auto& [factor, term] : m_terms) {
            if (factor) {
                sum = plusTimes(std::move(sum), *factor, term);
            } else if (sum == Expression()) {
                sum = term;
            } else {
                sum = std::move(sum) + term;
            }
        }
        return sum;
    }

private:
    double m_intercept;
    double m_tolerance;
    /// Each with its coefficient, unless it is a spline.
    std::vector<std::pair<std::optional<double>, Expression>> m_terms;
};

} // namespace

Expression predictorExpression(const Basis& basis, std::span<const double> coefficients,
                               double tolerance, double* intercept)
{
    RoundedTerms terms(coefficients.front(), tolerance);
    for (const BasisTerm& term : basis.terms()) {
        const auto own = coefficients.subspan(term.first, term.width());
        if (term.isFactor()) {
            terms.addFactor(term, own);
        } else if (term.bends.empty()) {
            terms.addLine(term, own.front());
        } else {
            terms.addCurve(term, own);
        }
    }
    if (intercept == nullptr) {
        return terms.addedTo(roundWithin(terms.intercept(), tolerance));
    }
    *intercept = terms.intercept();
    return terms.addedTo(0);
}

} // namespace icr
