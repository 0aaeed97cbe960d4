#pragma once

#include <vector>

namespace icr {

/// Where a value stands among those that people have of one feature.
class EmpiricalCdf {
public:
    EmpiricalCdf() = default;
    /// From values in rising order. Of very many, evenly spaced ones are kept.
    explicit EmpiricalCdf(const std::vector<double>& sorted);

    /// The standard deviation, or 1 for a constant.
    double scale() const { return m_scale; }
    /// A value that someone has, for a share from 0 to below 1. It is 0 if there are none.
    double quantile(double share) const
    {
        return m_sorted.empty() ? 0
                                : m_sorted[static_cast<std::size_t>(
                                      share * static_cast<double>(m_sorted.size()))];
    }
    double median() const { return quantile(0.5); }

    /// After Ustun, Spangher and Liu (2019). With S(v) the share of people at v or beyond it in the
    /// direction of the move, it is ln(S(now) / S(next)) + 0.25 |next - now| / sd. The second term
    /// keeps a move through an empty range from being free.
    double effort(double now, double next) const;

private:
    std::vector<double> m_sorted;
    double m_scale = 1;
};

/// What an effort means: it takes someone from the middle of a normal variable into the best so
/// many, as a share of everyone.
double shareAfterEffort(double effort);

} // namespace icr
