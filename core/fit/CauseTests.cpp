#include "core/fit/CauseTests.h"

#include "core/fit/ProbabilityTable.h"

#include <boost/math/special_functions/gamma.hpp>

namespace icr {
namespace {

double waldTestOf(const std::set<std::string>& group, const PredictorFitter& fitter,
                  const LinearPredictor& score, const Matrix& covariance)
{
    const auto isInGroup = [&](std::size_t parent) {
        return group.contains(fitter.parents[parent].plainColumn().name);
    };
    std::vector<std::size_t> terms;
    for (std::size_t at = 0; at < fitter.parents.size(); ++at) {
        if (isInGroup(at)) {
            terms.push_back(score.termOfParent(at));
        }
    }
    for (std::size_t at = 0; at < score.form.products.size(); ++at) {
        if (std::ranges::any_of(score.form.products[at], isInGroup, &BasisFunction::parent)) {
            terms.push_back(score.termOfInteraction(at));
        }
    }
    const AdditiveProblem problem = fitter.problem(score.basis);
    std::vector<std::size_t> places;
    double freedom = 0;
    for (const std::size_t at : terms) {
        const BasisTerm& term = score.basis.terms()[at];
        std::ranges::copy(problem.placesOf(term.first, term.width()), std::back_inserter(places));
        freedom +=
            static_cast<double>(problem.scoreCount() * (term.isFactor() ? term.width() - 1 : 1)) +
            (term.bends.empty() ? 0 : score.fit.effectiveFreedom[at]);
    }
    if (!(freedom > 0)) {
        return 1;
    }
    const Matrix values = submatrix(Matrix(problem.size(), 1, score.fit.coefficients), places,
                                    std::array<std::size_t, 1>{0});
    const double statistic =
        crossProduct(values, solve(submatrix(covariance, places, places), values))(0, 0) /
        score.fit.dispersion;
    return statistic > 0 ? boost::math::gamma_q(freedom / 2, std::min(statistic, 1e5) / 2) : 1;
}

/// None if there can be no table of these parents.
std::optional<double> logEvidenceOfTable(const PredictorFitter& fitter)
{
    const auto table = ProbabilityTable::of(fitter);
    if (!table) {
        return std::nullopt;
    }
    const LinearPredictor score =
        fitter.fit({std::vector(fitter.parents.size(), PredictorForm::Use::Line)});
    return std::ranges::max(table->evidence(table->expectedBy(score, score.fit.coefficients)));
}

} // namespace

std::vector<double> testCauses(const ChosenForm& chosen,
                               const std::vector<std::set<std::string>>& groups)
{
    const PredictorFitter fitter = chosen.fit->fitter();
    const LinearPredictor& score = chosen.fit->score();
    const std::size_t size = score.fit.coefficients.size();
    const Matrix covariance = inverse(Matrix(size, size, score.fit.curvature));
    const auto withAll = chosen.form.isTable ? logEvidenceOfTable(fitter) : std::nullopt;
    std::vector<double> pValues;
    for (const std::set<std::string>& group : groups) {
        double& p = pValues.emplace_back(waldTestOf(group, fitter, score, covariance));
        std::vector<Regressor> others;
        std::ranges::copy_if(fitter.parents, std::back_inserter(others),
                             [&](const Regressor& parent) {
                                 return withAll && !group.contains(parent.plainColumn().name);
                             });
        PredictorFitter fewer = fitter;
        fewer.parents = others;
        if (const auto without = others.empty() ? std::nullopt : logEvidenceOfTable(fewer)) {
            p = std::min(p, std::exp(*without - *withAll));
        }
    }
    return pValues;
}

} // namespace icr
