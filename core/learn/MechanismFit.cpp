#include "core/learn/MechanismFit.h"

#include "core/base/Numbers.h"
#include "core/base/Random.h"
#include "core/base/Text.h"
#include "core/learn/AdditiveFit.h"
#include "core/learn/NoiseFit.h"
#include "core/learn/NumericResponse.h"
#include "core/learn/ScoreText.h"
#include "core/model/Equation.h"
#include "core/model/Kernels.h"

#include <fmt/format.h>

namespace icr {
namespace {

constexpr std::size_t foldCount = 5;
/// A fit takes time with the cube of its number of coefficients.
constexpr std::size_t mostCoefficients = 2000;
constexpr std::size_t mostSmoothCoefficients = 400;
/// A spline that uses fewer degrees of freedom for its bends is written as a line.
constexpr double leastBendiness = 1;
/// Of rounding, as a share of the noise's standard deviation, or in log-odds.
constexpr double roundingTolerance = 1e-3;
/// Squares of larger numbers overflow.
constexpr double largestValue = 1e100;

std::size_t knotsFor(std::size_t rows)
{
    return rows < 150 ? 4 : rows < 1000 ? 6 : rows < 4000 ? 7 : 9;
}

/// The usable rows, gathered fold by fold. The copies of a repeated row share a fold.
struct FoldedRows {
    FoldedRows(const Column& column, std::span<const Column* const> parents,
               std::span<const std::size_t> chosen)
    {
        std::array<std::vector<std::size_t>, foldCount> folds;
        for (std::size_t at = 0; at < (chosen.empty() ? column.values.size() : chosen.size());
             ++at) {
            const std::size_t row = chosen.empty() ? at : chosen[at];
            const auto lacks = [&](const Column* one) { return isGap(one->values[row]); };
            if (!lacks(&column) && std::ranges::none_of(parents, lacks)) {
                folds[Random(derive(Seed{0}, row)).below(foldCount)].push_back(row);
            }
        }
        for (const std::vector<std::size_t>& fold : folds) {
            rows.insert(rows.end(), fold.begin(), fold.end());
            foldEnds.push_back(rows.size());
        }
        response = gather(column);
        for (const Column* parent : parents) {
            predictors.push_back(gather(*parent));
        }
    }

    Column gather(const Column& column) const
    {
        Column result{column.name, column.kind, column.levels, std::vector<double>(rows.size())};
        std::ranges::transform(rows, result.values.begin(),
                               [&](std::size_t row) { return column.values[row]; });
        return result;
    }

    std::vector<std::size_t> rows;
    std::vector<std::size_t> foldEnds;
    Column response;
    std::vector<Column> predictors;
};

class Fitter {
public:
    Fitter(const FoldedRows& data, const Domain& domain, const MechanismOptions& options)
        : m_data(data), m_options(options), m_levelCount(data.response.levels.size())
    {
        if (!hasLevels(data.response.kind)) {
            m_numbers.emplace(data.response.values, domain);
        } else {
            const bool scale = data.response.kind == ValueKind::Ordered && m_levelCount > 2;
            m_family = scale ? Family::OrderedLogit : Family::Multinomial;
        }
    }

    Result<FittedMechanism> run(std::size_t tableRows)
    {
        Candidate linear{basisWith([](std::size_t) { return false; })};
        if (problem(linear.basis).size() > mostCoefficients) {
            return fail("its equation would have {} coefficients, and at most {} can be fitted; "
                        "merge some of its levels or its causes' levels",
                        problem(linear.basis).size(), mostCoefficients);
        }
        linear.fit = fitAdditive(problem(linear.basis));
        imputeCensored(linear);

        FittedMechanism result{.rows = m_data.rows.size()};
        std::optional<Candidate> smooth = fitSmooth(linear);
        const bool choosing = smooth && m_options.choice == MechanismChoice::Automatic &&
                              std::ranges::max(smooth->fit.bendiness) >= leastBendiness;
        if (choosing || m_options.scored) {
            validate(linear);
            if (smooth) {
                validate(*smooth);
            }
        }
        const bool curved = choosing ? predictsClearlyBetter(*smooth, linear)
                                     : smooth && m_options.choice == MechanismChoice::Smooth;
        if (m_options.scored) {
            result.linearScore = score(linear);
            result.smoothScore = smooth ? std::optional(score(*smooth)) : std::nullopt;
            result.heldOut = predictions(curved ? *smooth : linear, tableRows);
        }
        if (curved) {
            result.form = MechanismChoice::Smooth;
            if (choosing) {
                dropUnneededSplines(*smooth);
            }
            imputeCensored(*smooth);
        }
        result.definition.equation = spell(curved ? *smooth : linear);
        return result;
    }

private:
    struct Candidate {
        Basis basis;
        AdditiveFit fit;
        HeldOut heldOut;
    };

    template <class IsCurved>
    Basis basisWith(IsCurved isCurved) const
    {
        Basis basis(m_data.rows.size());
        for (std::size_t at = 0; at < m_data.predictors.size(); ++at) {
            basis.add(m_data.predictors[at], isCurved(at) ? knotsFor(basis.rows()) : 0);
        }
        return basis;
    }

    AdditiveProblem problem(const Basis& basis) const
    {
        return {basis, m_numbers ? m_numbers->values() : m_data.response.values, m_family,
                m_levelCount, m_options.stop};
    }

    Candidate fitFrom(const Candidate& earlier, Basis basis) const
    {
        AdditiveFit fit = fitAdditive(problem(basis), earlier.basis, earlier.fit);
        return {std::move(basis), std::move(fit)};
    }

    std::optional<Candidate> fitSmooth(const Candidate& linear) const
    {
        if (m_options.choice == MechanismChoice::Linear && !m_options.scored) {
            return std::nullopt;
        }
        Basis basis = basisWith([](std::size_t) { return true; });
        const std::size_t most =
            m_options.choice == MechanismChoice::Smooth ? mostCoefficients : mostSmoothCoefficients;
        if (!basis.hasBends() || problem(basis).size() > most) {
            return std::nullopt;
        }
        return fitFrom(linear, std::move(basis));
    }

    void dropUnneededSplines(Candidate& smooth) const
    {
        Basis basis =
            basisWith([&](std::size_t at) { return smooth.fit.bendiness[at] >= leastBendiness; });
        if (basis.width() < smooth.basis.width()) {
            smooth = fitFrom(smooth, std::move(basis));
        }
    }

    /// Alternates between guessing what rounding and the domain's ends hid, and fitting again.
    void imputeCensored(Candidate& candidate)
    {
        const int rounds = m_numbers ? m_numbers->roundsNeeded(candidate.fit.dispersion) : 0;
        for (int round = 0; round < rounds && !m_options.stop.stop_requested(); ++round) {
            const double moved = m_numbers->imputeCensored(
                scoresOf(problem(candidate.basis), candidate.fit), candidate.fit.dispersion);
            candidate.fit = fitAdditive(problem(candidate.basis), candidate.basis, candidate.fit);
            if (moved < 0.005) {
                break;
            }
        }
    }

    void validate(Candidate& candidate) const
    {
        candidate.heldOut = crossValidate(problem(candidate.basis), candidate.fit, m_data.foldEnds);
    }

    /// The held-out log-likelihood must gain what BIC asks of one more coefficient, so that a
    /// near tie goes to the shorter equation.
    static bool predictsClearlyBetter(const Candidate& smooth, const Candidate& linear)
    {
        const double gain = (linear.heldOut.loss - smooth.heldOut.loss) / smooth.fit.dispersion;
        return gain > std::log(static_cast<double>(linear.basis.rows())) / 2;
    }

    double score(const Candidate& candidate) const
    {
        if (m_numbers) {
            return explainedVariance(m_data.response.values,
                                     m_numbers->expected(candidate.heldOut.scores));
        }
        const double baseline = logLossOfShares(m_data.response.values, m_levelCount);
        return baseline > 0 ? 1 - candidate.heldOut.loss / baseline : 0;
    }

    std::vector<double> predictions(const Candidate& candidate, std::size_t tableRows) const
    {
        if (m_levelCount > 2) {
            return {};
        }
        const std::vector<double>& scores = candidate.heldOut.scores;
        const std::vector<double> numbers =
            m_numbers ? m_numbers->expected(scores) : std::vector<double>();
        std::vector<double> result(tableRows, gap);
        for (std::size_t at = 0; at < scores.size(); ++at) {
            result[m_data.rows[at]] = m_numbers ? numbers[at] : sigmoid(scores[at]);
        }
        return result;
    }

    std::string spell(const Candidate& candidate) const
    {
        if (m_numbers) {
            return spellNumber(candidate);
        }
        const std::span<const double> coefficients = candidate.fit.coefficients;
        const std::size_t width = candidate.basis.width();
        std::vector<std::string> parts;
        if (m_family == Family::OrderedLogit) {
            ScoreText text = spellScore(candidate.basis, coefficients, roundingTolerance);
            const double shift = std::exchange(text.intercept, 0);
            const auto cuts = coefficients.subspan(width);
            double tolerance = roundingTolerance;
            for (std::size_t at = 1; at < cuts.size(); ++at) {
                tolerance = std::min(tolerance, (cuts[at] - cuts[at - 1]) / 10);
            }
            for (const double cut : cuts) {
                parts.push_back(formatExact(roundWithin(cut - shift, tolerance)));
            }
            return fmt::format("ordered_logit({}, {})", text.whole(), fmt::join(parts, ", "));
        }
        for (std::size_t level = 1; level < m_levelCount; ++level) {
            parts.push_back(spellScore(candidate.basis, coefficients.subspan((level - 1) * width),
                                       roundingTolerance)
                                .whole());
        }
        return parts.size() == 1 ? fmt::format("bernoulli(sigmoid({}))", parts.front())
                                 : fmt::format("categorical_logit(0, {})", fmt::join(parts, ", "));
    }

    std::string spellNumber(const Candidate& candidate) const
    {
        const double unit = m_numbers->unit();
        std::vector<double> residuals = scoresOf(problem(candidate.basis), candidate.fit);
        for (std::size_t row = 0; row < residuals.size(); ++row) {
            residuals[row] = (m_numbers->values()[row] - residuals[row]) * unit;
        }
        std::vector<double> coefficients = candidate.fit.coefficients;
        for (double& coefficient : coefficients) {
            coefficient *= unit;
        }
        coefficients.front() += m_numbers->centre();
        const double deviation = std::sqrt(candidate.fit.dispersion) * unit;
        return spellScore(candidate.basis, coefficients, roundingTolerance * deviation).whole() +
               " + " + fitNoise(std::move(residuals), deviation);
    }

    const FoldedRows& m_data;
    const MechanismOptions& m_options;
    std::size_t m_levelCount;
    Family m_family = Family::Gaussian;
    std::optional<NumericResponse> m_numbers;
};

Result<void> checkFittable(const Column& column)
{
    if (hasLevels(column.kind) && column.levels.size() > maxLevels) {
        return fail("column {} has {} different values, but a column of categories may have at "
                    "most {}",
                    quote(column.name), column.levels.size(), maxLevels);
    }
    if (std::ranges::any_of(column.values, [](double x) { return std::abs(x) > largestValue; })) {
        return fail("column {} has numbers beyond {}, which cannot be fitted; change its unit",
                    quote(column.name), largestValue);
    }
    return {};
}

} // namespace

Result<FittedMechanism> fitMechanism(const Column& column, std::span<const Column* const> parents,
                                     const MechanismOptions& options)
{
    if (hasLevels(column.kind) && column.levels.size() < 2) {
        return fail("column {} has the same value in every row, so nothing can be learnt from it; "
                    "leave it out",
                    quote(column.name));
    }
    ICR_TRY(checkFittable(column));
    for (const Column* parent : parents) {
        ICR_TRY(checkFittable(*parent));
    }
    const FoldedRows data(column, parents, options.rows);
    if (data.rows.size() < fewestRowsToFit) {
        return fail("only {} rows have a value for {}{}, and a fit needs {}", data.rows.size(),
                    quote(column.name), parents.empty() ? "" : " and all of its causes",
                    fewestRowsToFit);
    }
    const Domain domain = hasLevels(column.kind) ? Domain{}
                          : options.domain       ? *options.domain
                                                 : domainOf(column);
    auto result = Fitter(data, domain, options).run(column.values.size());
    if (options.stop.stop_requested()) {
        return failAsCancelled();
    }
    if (!result) {
        return failAt("column " + quote(column.name), result.error());
    }
    VariableDefinition& definition = result->definition;
    definition.name = column.name;
    definition.domain = domain;
    definition.ordered = column.kind != ValueKind::Unordered;
    if (column.levels != std::vector<std::string>{"0", "1"}) {
        definition.levels = column.levels;
    }
    return result;
}

Domain domainOf(const Column& column)
{
    /// Whole numbers that span no more than this are taken for a scale with fixed ends.
    constexpr double widestScale = 12;

    std::vector<double> values = column.values;
    std::erase_if(values, isGap);
    Domain domain{.whole = column.kind == ValueKind::Whole};
    if (values.empty()) {
        return domain;
    }
    const auto [low, high] = std::ranges::minmax(values);
    if (domain.whole && high - low <= widestScale) {
        return {true, low, high};
    }
    const auto pilesUp = [&](double end) {
        const auto away = [&](double x) {
            return x == end ? Domain::unbounded : std::abs(x - end);
        };
        const auto count = std::ranges::count(values, end);
        return count >= 10 && 20 * count >= std::ssize(values) &&
               count > 2 * std::ranges::count(values, std::ranges::min(values, {}, away));
    };
    domain.min = pilesUp(low) ? low : low >= 0 ? 0 : -Domain::unbounded;
    domain.max = pilesUp(high) ? high : high <= 0 && low < 0 ? 0 : Domain::unbounded;
    return domain;
}

} // namespace icr
