#include "core/fit/EquationSampler.h"

#include "core/base/Text.h"
#include "core/data/GapFills.h"
#include "core/fit/CauseTests.h"
#include "core/fit/FitLimits.h"
#include "core/fit/FitTask.h"
#include "core/fit/FittedEquation.h"
#include "core/fit/PooledEffects.h"
#include "core/fit/TrendLimits.h"
#include "core/model/Distribution.h"

#include <cmath>

namespace icr {

namespace {

/// A curve may bend at least as freely as this weight of its roughness lets it.
constexpr double mostSmoothingOfDraws = 0.02;
/// The least scale of the prior of the products that did not enter, in log-odds or in standard
/// deviations of the noise. A table may ask for more.
constexpr double runnerUpPrior = 0.12;
/// One in so many draws lies around the wide fit, whose terms the table did not clearly ask for.
constexpr std::size_t drawsForAWideOne = 3;
/// A score with so few cells is drawn as a table, since the data may not tell the two apart.
constexpr std::size_t mostCellsToDraw = 64;

/// With each step somewhere within its leeway.
Basis withStepsShifted(const LinearPredictor& score, std::span<const Regressor> parents,
                       Random& random)
{
    std::vector<BasisTerm> terms = score.basis.terms();
    for (std::size_t at = 0; at < score.form.products.size(); ++at) {
        InteractionTerm product = score.form.products[at];
        for (BasisFunction& piece : product) {
            piece.at += piece.leeway * (2 * random.uniform() - 1);
        }
        terms[score.termOfInteraction(at)].expression = expressionOf(product, parents);
    }
    Basis basis(0);
    for (BasisTerm& term : terms) {
        basis.add(std::move(term));
    }
    return basis;
}

std::span<const double> columnAt(const Matrix& matrix, std::size_t column)
{
    return {matrix.data() + column * matrix.rows(), matrix.rows()};
}

} // namespace

Result<EquationSampler> EquationSampler::of(const Column& column,
                                            std::span<const Column* const> parents,
                                            const MechanismOptions& options)
{
    const auto task = prepareFit(column, parents, options);
    ICR_TRY(task);
    EquationSampler sampler;
    sampler.m_rows = task->rows.size();
    sampler.m_choice = options.choice;
    sampler.m_pooled = options.pooled;
    sampler.m_stop = options.stop;
    sampler.m_data = std::make_unique<const FoldedRows>(column, parents, *task, mostRowsToChooseOn);
    auto chosen =
        chooseForm(*sampler.m_data, task->domain, options.choice, task->trends, options.stop);
    if (options.stop.stop_requested()) {
        return failAsCancelled();
    }
    if (!chosen) {
        return failAt("column " + quote(column.name), chosen.error());
    }
    if (sampler.m_data->hasFills && sampler.m_data->copies < task->fills->copies) {
        auto all = std::make_unique<const FoldedRows>(column, parents, *task, mostRowsToChooseOn,
                                                      FoldedRows::Copies::All);
        chosen->fit = fitInForm(chosen->form, *all, task->domain, options.stop);
        chosen->curved = chosen->fit->fitter().fit(chosen->curved.form, &chosen->fit->score());
        sampler.m_data = std::move(all);
        if (options.stop.stop_requested()) {
            return failAsCancelled();
        }
    }
    sampler.m_chosen = *std::move(chosen);
    return sampler;
}

LinearPredictor EquationSampler::widened() const
{
    const LinearPredictor& curved = m_chosen.curved;
    const PredictorFitter fitter = m_chosen.fit->fitter();
    if (m_choice == MechanismChoice::Linear ||
        curved.fit.coefficients.size() > mostFlexibleCoefficients) {
        return curved;
    }
    PredictorForm form = curved.form;
    if (fitter.problem(curved.basis).scoreCount() <= 4) {
        form.products.insert(form.products.end(), m_chosen.runnersUp.begin(),
                             m_chosen.runnersUp.end());
    }
    LinearPredictor wide = fitter.design(std::move(form));
    const double prior =
        wide.basis.width() == curved.basis.width()
            ? 0
            : evidenceOfAdding(fitter.problem(wide.basis), curved.basis, curved.fit)
                  .likeliestScale();
    Basis basis(wide.basis.rows());
    for (BasisTerm term : wide.basis.terms()) {
        if (const std::size_t at = basis.terms().size(); at >= curved.basis.terms().size()) {
            term.prior = std::max(prior, runnerUpPrior);
        } else if (!term.bends.empty()) {
            term.smoothing =
                std::min(curved.fit.dispersion * curved.fit.smoothing[at], mostSmoothingOfDraws);
        }
        basis.add(std::move(term));
    }
    wide.basis = std::move(basis);
    wide.fit = fitAdditive(fitter.problem(wide.basis), curved.basis, curved.fit);
    return wide;
}

Matrix EquationSampler::drawCoefficients(const LinearPredictor& wide, std::size_t count,
                                         Random& random, double inflation) const
{
    const PredictorFitter fitter = m_chosen.fit->fitter();
    const AdditiveProblem problem = fitter.problem(wide.basis);
    Matrix draws = fitter.draw(wide, count, random, inflation);
    const PooledEffects pooled(fitter, wide, m_pooled);
    pooled.applyTo(draws);

    // The wide fit's mean lies off the written equation. Some draws stay around it, and the others
    // move back just so far that the mean of all is the written equation.
    const LinearPredictor& written = m_chosen.fit->score();
    std::vector<double> offset = pooled.mean();
    std::ranges::transform(
        offset, inBasisOf(problem, written.basis, PooledEffects(fitter, written, m_pooled).mean()),
        offset.begin(), std::minus());
    const TrendLimits limits(problem);
    const Matrix curvature(problem.size(), problem.size(), wide.fit.curvature);
    std::ranges::for_each(offset,
                          [](double& entry) { entry *= -1 / (1 - 1.0 / drawsForAWideOne); });
    for (std::size_t at = 0; at < count; ++at) {
        // Mirrored pairs stay together.
        if (at / 2 % drawsForAWideOne != 0) {
            limits.move({&draws(0, at), draws.rows()}, offset, curvature);
        }
    }
    return draws;
}

std::vector<Expression> EquationSampler::draw(std::size_t count, Seed seed) const
{
    const EquationFit& fit = *m_chosen.fit;
    const PredictorFitter fitter = fit.fitter();
    const LinearPredictor score = widened();
    if (m_stop.stop_requested()) {
        return {};
    }
    Random random(seed);
    // Values that were guessed at the domain's ends tell less than they seem to.
    const double inflation = 1 / (1 - (fit.isNumber() ? 0.9 * fit.numbers().shareAtEnds() : 0));
    const Matrix coefficients = drawCoefficients(score, count, random, inflation);

    std::vector<Expression> equations;
    const auto table =
        m_choice == MechanismChoice::Automatic ? ProbabilityTable::of(fitter) : std::nullopt;
    if (table && (m_chosen.form.isTable || table->cellCount() <= mostCellsToDraw)) {
        const std::vector<double> evidence =
            table->evidence(table->expectedBy(score, score.fit.coefficients));
        while (equations.size() < count) {
            equations.push_back(
                table->draw(table->expectedBy(score, columnAt(coefficients, equations.size())),
                            evidence, random));
        }
        return equations;
    }

    const Matrix spreads =
        fit.spread() ? fitter.draw(*fit.spread(), count, random, inflation) : Matrix(0, count);
    const FittedEquation fitted(fit, FittedEquation::Digits::All);
    const double errorOfNoise = std::sqrt(inflation / 2 / fitter.people());
    for (std::size_t at = 0; at < count; ++at) {
        const double noiseFactor =
            std::exp(errorOfNoise * Distribution().quantile(random.uniform()));
        equations.push_back(fitted.with(withStepsShifted(score, fit.parents(), random),
                                        columnAt(coefficients, at), columnAt(spreads, at),
                                        noiseFactor));
    }
    return equations;
}

std::vector<double> EquationSampler::pValues(const std::vector<std::set<std::string>>& groups) const
{
    return testCauses(m_chosen, groups);
}

bool EquationSampler::hasOneSlope(std::string_view parent) const
{
    const PredictorFitter fitter = m_chosen.fit->fitter();
    const LinearPredictor& score = m_chosen.fit->score();
    const auto nameOfParent = [](const Regressor& own) { return own.plainColumn().name; };
    const auto found = std::ranges::find(fitter.parents, parent, nameOfParent);
    const auto at = static_cast<std::size_t>(found - fitter.parents.begin());
    const auto interacts = [at](const InteractionTerm& product) {
        return std::ranges::count(product, at, &BasisFunction::parent) > 0;
    };
    return at < fitter.parents.size() && !m_chosen.form.isTable &&
           fitter.problem(score.basis).scoreCount() == 1 &&
           score.basis.terms()[score.termOfParent(at)].width() == 1 &&
           std::ranges::none_of(score.form.products, interacts);
}

} // namespace icr
