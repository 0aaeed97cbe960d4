#include "core/fit/Censoring.h"

#include "core/data/Extremes.h"
#include "core/fit/Basis.h"
#include "core/fit/FitRows.h"
#include "core/fit/Matrix.h"

#include <deque>
#include <numeric>

namespace icr {
namespace {

Matrix designOfCovariates(std::span<const Column* const> covariates,
                          std::span<const std::size_t> rows)
{
    std::deque<Column> columns;
    Basis basis(rows.size());
    for (const Column* covariate : covariates) {
        Column& own = columns.emplace_back(gather(*covariate, rows));
        std::ranges::replace_if(
            own.values, [usual = usualRangeOf(own)](double x) { return usual.excludes(x); }, gap);
        std::vector<double> known = own.values;
        std::erase_if(known, isGap);
        if (!known.empty()) {
            std::ranges::sort(known);
            std::ranges::replace_if(own.values, isGap, known[known.size() / 2]);
            basis.add(own);
        }
    }
    Matrix design(rows.size(), basis.width());
    basis.fill(0, rows.size(), design.data());
    return design;
}

/// People in falling order of their times. At one time, those who were lost come before those who
/// had the event.
struct LossRegression {
    Matrix design;
    std::vector<double> times;
    std::vector<bool> lost;
    std::vector<double> weights;

    /// The run of rows that were lost at the same time as this one ends there.
    std::size_t endOfLosses(std::size_t row) const
    {
        std::size_t end = row;
        while (end < times.size() && lost[end] && times[end] == times[row]) {
            ++end;
        }
        return end;
    }

    std::vector<double> relativeRisks(const Matrix& slopes) const
    {
        std::vector<double> risks = product(design, slopes).release();
        std::ranges::for_each(risks, [](double& x) { x = std::exp(std::clamp(x, -30.0, 30.0)); });
        return risks;
    }

    /// For the partial likelihood, with a standard normal prior on each slope.
    Matrix newtonStep(const Matrix& slopes) const
    {
        const std::size_t width = design.columns();
        const std::vector<double> risks = relativeRisks(slopes);
        std::vector<double> hazards(times.size(), 0);
        std::vector<double> losses(times.size(), 0);
        Matrix means(times.size(), width);
        std::vector<double> sums(width, 0);
        double atRisk = 0;
        for (std::size_t row = 0; row < times.size();) {
            const std::size_t first = row;
            for (const std::size_t end = std::max(endOfLosses(row), row + 1); row < end; ++row) {
                atRisk += weights[row] * risks[row];
                losses[first] += lost[row] ? weights[row] : 0;
                for (std::size_t at = 0; at < width; ++at) {
                    sums[at] += weights[row] * risks[row] * design(row, at);
                }
            }
            hazards[row - 1] = losses[first] / atRisk;
            for (std::size_t at = 0; at < width; ++at) {
                means(first, at) = sums[at] / atRisk;
            }
        }
        std::partial_sum(hazards.rbegin(), hazards.rend(), hazards.rbegin());
        Matrix surprises(times.size(), 1);
        for (std::size_t row = 0; row < times.size(); ++row) {
            hazards[row] *= weights[row] * risks[row];
            surprises(row, 0) = (lost[row] ? weights[row] : 0) - hazards[row];
        }
        Matrix gradient = crossProduct(design, surprises);
        gradient.addBlock(0, 0, slopes, -1);
        Matrix information = gram(design, hazards);
        information.addBlock(0, 0, gram(means, losses), -1);
        for (std::size_t at = 0; at < width; ++at) {
            information(at, at) += 1;
        }
        return solve(information, gradient);
    }

    std::vector<double> fittedRisks() const
    {
        Matrix slopes(design.columns(), 1);
        for (double moved = 1, round = 0; moved > 1e-8 && round < 50; ++round) {
            const Matrix step = newtonStep(slopes);
            moved = std::sqrt(crossProduct(step, step)(0, 0));
            slopes.addBlock(0, 0, step, 1 / std::max(moved, 1.0));
        }
        return relativeRisks(slopes);
    }

    /// For each row, minus the logarithm of the chance not to be lost before its time. With equal
    /// risks it is that of Kaplan and Meier.
    std::vector<double> cumulativeHazards() const
    {
        const std::vector<double> risks = fittedRisks();
        std::vector<double> hazards(times.size(), 0);
        double atRisk = 0;
        for (std::size_t row = 0; row < times.size();) {
            const std::size_t first = row;
            const double staying = atRisk;
            double losses = 0;
            for (const std::size_t end = std::max(endOfLosses(row), row + 1); row < end; ++row) {
                atRisk += weights[row] * risks[row];
                losses += lost[row] ? weights[row] : 0;
            }
            if (losses > 0 && staying > 0 && atRisk > staying) {
                hazards[first] = std::log(atRisk / staying) * losses / (atRisk - staying);
            }
        }
        std::partial_sum(hazards.rbegin(), hazards.rend(), hazards.rbegin());
        std::ranges::transform(hazards, risks, hazards.begin(), std::multiplies());
        return hazards;
    }
};

} // namespace

Column outcomeAtHorizon(Column outcome, const Column& time, double horizon,
                        std::span<const Column* const> covariates, const Weighting& weighting)
{
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < time.values.size(); ++row) {
        double& value = outcome.values[row];
        if (isGap(value) || isGap(time.values[row])) {
            value = gap;
            continue;
        }
        rows.push_back(row);
        if (time.values[row] > horizon) {
            value = 1;
        } else if (value == 1 && time.values[row] < horizon) {
            value = gap;
        }
    }
    const auto isLost = [&](std::size_t row) { return isGap(outcome.values[row]); };
    if (std::ranges::none_of(rows, isLost)) {
        return outcome;
    }
    std::ranges::sort(rows, std::greater(),
                      [&](std::size_t row) { return std::pair(time.values[row], isLost(row)); });
    LossRegression regression{.design = designOfCovariates(covariates, rows),
                              .times = gather(time, rows).values,
                              .weights = rowWeights(weightingOfRows(weighting, rows))};
    regression.weights.resize(rows.size(), 1);
    std::ranges::transform(rows, std::back_inserter(regression.lost), isLost);
    const std::vector<double> hazards = regression.cumulativeHazards();
    outcome.censoringWeights.assign(outcome.values.size(), 1);
    for (std::size_t at = 0; at < rows.size(); ++at) {
        // Rounded, so that the order in which the sums were taken leaves no trace.
        outcome.censoringWeights[rows[at]] =
            std::round(1e5 * std::min(std::exp(hazards[at]), largestCensoringWeight)) / 1e5;
    }
    return outcome;
}

} // namespace icr
