#include "core/fit/SpreadFit.h"

#include "core/data/Summary.h"
#include "core/fit/FitLimits.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

constexpr std::size_t fewestRowsForSpread = 200;
/// The standard deviation of the log spread over the rows, below which it is taken as constant.
constexpr double noticeableSpread = 0.1;
/// No residual counts as more than this many times its expected size.
constexpr double largestRatio = 7;

/// Over their mean.
std::vector<double> sizesOf(std::span<const double> residuals, const CaseWeights& cases)
{
    std::vector<double> sizes(residuals.size());
    std::ranges::transform(residuals, sizes.begin(), [](double x) { return std::abs(x); });
    double sum = 1e-300;
    for (std::size_t row = 0; row < sizes.size(); ++row) {
        sum += cases[row] * sizes[row];
    }
    const double mean = sum / cases.people(sizes.size());
    std::ranges::for_each(sizes, [&](double& size) { size = std::min(size / mean, 1e3); });
    return sizes;
}

/// Without the parents for which the evidence is not clear. None if that leaves none.
std::optional<PredictorForm> clearPart(const PredictorFitter& fitter, const LinearPredictor& score)
{
    const std::vector<double> evidence = fitter.evidence(score, PredictorFitter::Part::Whole);
    const double price = std::max(8.0, std::log(fitter.people())) +
                         2 * std::log(static_cast<double>(fitter.parents.size()));
    PredictorForm form = score.form;
    bool any = false;
    for (std::size_t parent = 0; parent < form.uses.size(); ++parent) {
        if (form.uses[parent] != PredictorForm::Use::Absent) {
            const std::size_t at = score.termOfParent(parent);
            const BasisTerm& term = score.basis.terms()[at];
            const double freedom = term.isFactor() ? static_cast<double>(term.width()) - 2
                                                   : score.fit.effectiveFreedom[at];
            const bool clear = evidence[at] > price + 3 * freedom;
            form.uses[parent] = clear ? form.uses[parent] : PredictorForm::Use::Absent;
            any = any || clear;
        }
    }
    return any ? std::optional(std::move(form)) : std::nullopt;
}

/// Fisher scoring for E|residual| = exp(score), from a regression of the logarithms. Leaves its
/// last working response in `working`.
LinearPredictor scoreSizes(const PredictorForm& form, const PredictorFitter& fitter,
                           const std::vector<double>& sizes, std::vector<double>& working)
{
    // The mean of log|z| lies about this far below the log of its mean.
    constexpr double logBias = 0.35;
    std::ranges::transform(sizes, working.begin(),
                           [](double size) { return std::log(size + 0.005) + logBias; });
    LinearPredictor score = fitter.fit(form);
    for (int step = 0; step < 2; ++step) {
        std::ranges::transform(
            sizes, fitter.valuesOf(score), working.begin(), [](double size, double logSpread) {
                return logSpread + std::min(size * std::exp(-logSpread), largestRatio) - 1;
            });
        score = fitter.fit(form, &score);
    }
    return score;
}

} // namespace

std::optional<LinearPredictor> findSpread(std::span<const Regressor> parents,
                                          std::span<const double> residuals,
                                          const CaseWeights& cases, const std::stop_token& stop)
{
    PredictorForm all;
    std::size_t width = 0;
    for (const Regressor& parent : parents) {
        const bool free = parent.line.trend == Trend::Free;
        all.uses.push_back(free ? PredictorForm::Use::Curve : PredictorForm::Use::Absent);
        width += free ? parent.curve().width() : 0;
    }
    if (cases.people(residuals.size()) < fewestRowsForSpread || width == 0 ||
        width > mostFlexibleCoefficients) {
        return std::nullopt;
    }
    const std::vector<double> sizes = sizesOf(residuals, cases);
    std::vector<double> working(sizes.size());
    std::ranges::transform(sizes, working.begin(),
                           [](double size) { return std::min(size, largestRatio); });
    const PredictorFitter fitter{
        .parents = parents, .response = working, .stop = stop, .cases = cases};
    const LinearPredictor first = fitter.fit(all);
    const auto form = clearPart(fitter, first);
    if (!form || summarize(fitter.valuesOf(first), cases.weights).deviation < noticeableSpread) {
        return std::nullopt;
    }
    return fitter.dropWeakSplines(scoreSizes(*form, fitter, sizes, working));
}

LinearPredictor fitSpread(const PredictorForm& form, std::span<const Regressor> parents,
                          std::span<const double> residuals, const CaseWeights& cases,
                          const std::stop_token& stop)
{
    std::vector<double> working(residuals.size());
    return scoreSizes(form, {.parents = parents, .response = working, .stop = stop, .cases = cases},
                      sizesOf(residuals, cases), working);
}

std::vector<double> spreadsOf(const LinearPredictor& spread)
{
    const std::vector<double> unused(spread.basis.rows(), 0);
    std::vector<double> spreads = scoresOf({spread.basis, unused}, spread.fit);
    std::ranges::for_each(spreads,
                          [&](double& x) { x = std::exp(x - spread.fit.coefficients.front()); });
    return spreads;
}

} // namespace icr
