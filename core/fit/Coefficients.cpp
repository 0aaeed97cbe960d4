#include "core/fit/Coefficients.h"

#include "core/fit/PooledEffects.h"

namespace icr {

std::vector<Coefficient> coefficientsOf(const EquationFit& fit, const std::set<std::string>& pooled)
{
    const PredictorFitter fitter = fit.fitter();
    const Basis& basis = fit.score().basis;
    const PooledEffects posterior(fitter, fit.score(), pooled);
    const std::vector<double> means = posterior.mean();
    const Matrix covariance = posterior.covariance();
    const std::size_t scores = fitter.problem(basis).scoreCount();
    std::vector<Coefficient> all;
    for (std::size_t score = 0; score < scores; ++score) {
        for (const BasisTerm& term : basis.terms()) {
            const std::size_t first = score * basis.width() + term.first;
            const double unit = (fit.isNumber() ? fit.numbers().unit() : 1) / term.unit;
            const auto add = [&](std::string level, double mean, double variance) {
                all.push_back({toString(term.expression), std::move(level),
                               scores > 1 ? score + 1 : 0, !term.bends.empty(), unit * mean,
                               unit * std::sqrt(std::max(variance, 0.0))});
            };
            if (!term.isFactor()) {
                add({}, means[first], covariance(first, first));
            }
            for (std::size_t at = first + 1; at < first + term.shares.size(); ++at) {
                add(term.column->levels[at - first], means[at] - means[first],
                    covariance(at, at) + covariance(first, first) - 2 * covariance(at, first));
            }
        }
    }
    return all;
}

} // namespace icr
