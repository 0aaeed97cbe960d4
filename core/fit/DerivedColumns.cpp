#include "core/fit/DerivedColumns.h"

#include "core/base/Numbers.h"
#include "core/data/Summary.h"
#include "core/expression/Equation.h"
#include "core/fit/FitRows.h"
#include "core/fit/Matrix.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <optional>

namespace icr {

namespace {

constexpr std::size_t mostRowsCompared = 2000;
constexpr std::size_t fewestRowsCompared = 30;
constexpr std::size_t mostColumnsRelated = 200;
/// Of a column's standard deviation: what the rounding of its inputs may leave over.
constexpr double inputRounding = 0.015;
/// Of the variance. A column with more left over is not looked at closely.
constexpr double looselyDetermined = 0.012;

using Sample = std::vector<double>;

/// The power of ten that all values are multiples of, or 0.
double resolutionOf(const Sample& values)
{
    for (int decimals = -6; decimals <= 6; ++decimals) {
        const double scale = std::pow(10.0, decimals);
        if (std::ranges::all_of(values, [&](double x) {
                return std::abs(x * scale - std::round(x * scale)) < 1e-6 * std::min(1.0, scale);
            })) {
            return 1 / scale;
        }
    }
    return 0;
}

/// The largest root mean square that rounding explains. Rounding to r leaves r / sqrt(12).
double roundingOf(const Sample& values)
{
    const double deviation = summarize(values).deviation;
    return std::max(inputRounding * deviation,
                    std::min(0.35 * resolutionOf(values), 0.1 * deviation));
}

double rootMeanSquare(const Sample& values)
{
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                     static_cast<double>(values.size()));
}

/// The inverse of the correlation matrix of some columns. 1 over a diagonal entry is the share of
/// that column's variance which the others leave unexplained.
class Precisions {
public:
    explicit Precisions(const std::vector<Sample>& columns)
    {
        Matrix standard(columns.front().size(), columns.size());
        for (std::size_t at = 0; at < columns.size(); ++at) {
            const Summary summary = summarize(columns[at]);
            m_scales.push_back(summary.scale());
            for (std::size_t row = 0; row < standard.rows(); ++row) {
                standard(row, at) = (columns[at][row] - summary.mean) / summary.scale() /
                                    std::sqrt(static_cast<double>(standard.rows() - 1));
            }
        }
        Matrix correlations = gram(standard);
        for (std::size_t at = 0; at < columns.size(); ++at) {
            correlations(at, at) = 1 + 1e-9;
        }
        m_inverse = inverse(correlations);
    }

    double unexplained(std::size_t at) const { return 1 / m_inverse(at, at); }
    /// Of the regression of one column on all that are left.
    double slope(std::size_t of, std::size_t on) const
    {
        return -m_inverse(of, on) / m_inverse(of, of) * m_scales[of] / m_scales[on];
    }

    void drop(std::size_t gone)
    {
        const Matrix old = m_inverse;
        for (std::size_t b = 0; b < old.rows(); ++b) {
            for (std::size_t a = 0; a < old.rows(); ++a) {
                m_inverse(a, b) -= old(a, gone) * old(gone, b) / old(gone, gone);
            }
        }
    }

    /// Drops, least useful first, the inputs that the column can do without.
    void prune(std::size_t of, std::vector<std::size_t>& inputs)
    {
        const double allowed = 2 * unexplained(of) + 1e-7;
        const auto without = [&](std::size_t input) {
            return m_inverse(of, of) - std::pow(m_inverse(of, input), 2) / m_inverse(input, input);
        };
        while (!inputs.empty()) {
            const auto least = std::ranges::max_element(inputs, {}, without);
            if (!(without(*least) * allowed >= 1)) {
                return;
            }
            drop(*least);
            inputs.erase(least);
        }
    }

private:
    Matrix m_inverse;
    std::vector<double> m_scales;
};

struct FormulaTerm {
    const Column* column;
    const Sample* values;
    double slope;
};

/// With its residual.
struct Spelt {
    std::string formula;
    std::string expression;
    double residual;
};

Spelt sumWithDigits(const Sample& target, const std::vector<FormulaTerm>& terms, int digits,
                    bool constant)
{
    Sample rest = target;
    std::string text;
    for (const auto& [column, values, exact] : terms) {
        const double slope = roundToDigits(exact, digits);
        std::ranges::transform(rest, *values, rest.begin(),
                               [&](double left, double x) { return left - slope * x; });
        text += text.empty() ? (slope < 0 ? "-" : "") : (slope < 0 ? " - " : " + ");
        text += (std::abs(slope) == 1 ? "" : formatNumber(std::abs(slope)) + '*') +
                quoteName(column->name);
    }
    if (constant) {
        const double mean = roundToDigits(summarize(rest).mean, digits + 3);
        std::ranges::for_each(rest, [&](double& left) { left -= mean; });
        text += (mean < 0 ? " - " : " + ") + formatNumber(std::abs(mean));
    }
    return {text, text, rootMeanSquare(rest)};
}

/// As plain as it can be without getting worse.
Spelt spellSum(const Sample& target, const std::vector<FormulaTerm>& terms)
{
    Spelt exact = sumWithDigits(target, terms, 8, true);
    for (int digits = 1; digits < 8; ++digits) {
        for (const bool constant : {false, true}) {
            if (Spelt plain = sumWithDigits(target, terms, digits, constant);
                plain.residual <= 1.1 * exact.residual + 1e-6 * roundingOf(target)) {
                return plain;
            }
        }
    }
    return exact;
}

/// A simulated person may get a 0 where the table has none, so the equation keeps a divisor from
/// it.
Spelt spellProduct(const Sample& target, const std::vector<FormulaTerm>& terms)
{
    Sample product(target.size(), 1);
    std::vector<std::string> above;
    std::string below;
    std::string guarded;
    for (const auto& [column, values, exact] : terms) {
        const double power = std::round(exact);
        std::ranges::transform(product, *values, product.begin(),
                               [&](double so, double x) { return so * std::pow(x, power); });
        const std::string raised = std::abs(power) == 1 ? "" : '^' + formatNumber(std::abs(power));
        if (power > 0) {
            above.push_back(quoteName(column->name) + raised);
        } else if (power < 0) {
            below += " / " + quoteName(column->name) + raised;
            guarded += fmt::format(" / max({}, {}){}", quoteName(column->name),
                                   formatNumber(summarize(column->values).min / 2, 2), raised);
        } else {
            return {{}, {}, gap};
        }
    }
    const double exact = std::inner_product(product.begin(), product.end(), target.begin(), 0.0) /
                         std::inner_product(product.begin(), product.end(), product.begin(), 0.0);
    const auto residualWith = [&](double factor) {
        Sample rest(target.size());
        std::ranges::transform(target, product, rest.begin(),
                               [&](double y, double x) { return y - factor * x; });
        return rootMeanSquare(rest);
    };
    int digits = 1;
    while (digits < 8 && residualWith(roundToDigits(exact, digits)) >
                             1.1 * residualWith(exact) + 1e-6 * roundingOf(target)) {
        ++digits;
    }
    const double factor = roundToDigits(exact, digits);
    if (factor != 1 || above.empty()) {
        above.insert(above.begin(), formatNumber(factor));
    }
    const std::string top = fmt::format("{}", fmt::join(above, " * "));
    return {top + below, top + guarded, residualWith(factor)};
}

enum class Relation { Sum, InteractionTerm };

/// The columns that can take part in one kind of relation, in the rows where all of them can.
class RelationFinder {
public:
    RelationFinder(std::span<const Column* const> columns, std::span<const std::size_t> rows,
                   Relation relation)
        : m_columns(columns), m_relation(relation)
    {
        std::vector<std::size_t> used(rows.begin(), rows.end());
        for (std::size_t at = 0; at < columns.size() &&
                                 m_members.size() < std::min(mostColumnsRelated, rows.size() / 4);
             ++at) {
            const Column& column = *columns[at];
            std::vector<std::size_t> kept = used;
            std::erase_if(kept, [&](std::size_t row) {
                return relation == Relation::InteractionTerm && !(column.values[row] > 0);
            });
            const bool numeric =
                !hasLevels(column.kind) ||
                (relation == Relation::Sum && column.levels == std::vector<std::string>{"0", "1"});
            if (numeric && 2 * kept.size() > rows.size()) {
                m_members.push_back(at);
                used = std::move(kept);
            }
        }
        std::vector<Sample> scaled;
        for (const std::size_t at : m_members) {
            Sample& own =
                scaled.emplace_back(m_values.emplace_back(gather(*columns[at], used).values));
            std::ranges::for_each(own, [&](double& x) {
                x = relation == Relation::InteractionTerm ? std::log(x) : x;
            });
            m_free.push_back(m_free.size());
        }
        if (scaled.size() > 1) {
            m_precisions.emplace(scaled);
        }
    }

    /// The share of the column's variance that the others leave over.
    double unexplained(std::size_t column) const
    {
        const std::size_t own = placeOf(column);
        return m_precisions && own < m_members.size() ? m_precisions->unexplained(own) : 1;
    }

    std::optional<DerivedColumn> find(std::size_t column) const
    {
        const std::size_t own = placeOf(column);
        if (hasLevels(m_columns[column]->kind) || !(unexplained(column) < looselyDetermined)) {
            return std::nullopt;
        }
        Precisions precisions = *m_precisions;
        std::vector<std::size_t> inputs = m_free;
        std::erase(inputs, own);
        precisions.prune(own, inputs);
        DerivedColumn found{column};
        std::vector<FormulaTerm> terms;
        for (const std::size_t input : inputs) {
            found.inputs.push_back(m_members[input]);
            terms.push_back(
                {m_columns[m_members[input]], &m_values[input], precisions.slope(own, input)});
        }
        const Spelt spelt = m_relation == Relation::Sum ? spellSum(m_values[own], terms)
                                                        : spellProduct(m_values[own], terms);
        const auto dividesByZero = [&](const FormulaTerm& term) {
            return m_relation == Relation::InteractionTerm && term.slope < 0 &&
                   !(summarize(term.column->values).min > 0);
        };
        if (terms.empty() || !(spelt.residual <= roundingOf(m_values[own])) ||
            std::ranges::any_of(terms, dividesByZero)) {
            return std::nullopt;
        }
        found.formula = spelt.formula;
        found.equation = equationOfFormula(spelt.expression, *m_columns[column], spelt.residual);
        return found;
    }

    /// A derived column is no input, or it would give each of its own inputs back.
    void retire(std::size_t column)
    {
        if (m_precisions && std::erase(m_free, placeOf(column)) > 0) {
            m_precisions->drop(placeOf(column));
        }
    }

private:
    std::size_t placeOf(std::size_t column) const
    {
        return static_cast<std::size_t>(std::ranges::find(m_members, column) - m_members.begin());
    }

    std::span<const Column* const> m_columns;
    Relation m_relation;
    std::vector<std::size_t> m_members;
    std::vector<Sample> m_values;
    std::vector<std::size_t> m_free;
    std::optional<Precisions> m_precisions;
};

struct Band {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    std::size_t rows = 0;
};

/// For each level, the condition on the number. None unless their ranges lie apart.
std::vector<std::string> bandsOf(const Column& levels, const Column& number)
{
    constexpr std::size_t fewestInBand = 5;
    std::vector<Band> bands(levels.levels.size());
    for (std::size_t row = 0; row < levels.values.size(); ++row) {
        if (!isGap(levels.values[row]) && !isGap(number.values[row])) {
            Band& band = bands[static_cast<std::size_t>(levels.values[row])];
            band = {std::min(band.low, number.values[row]), std::max(band.high, number.values[row]),
                    band.rows + 1};
            // Most pairs are told apart within a few rows.
            if (bands[0].low <= bands[1].high && bands[1].low <= bands[0].high) {
                return {};
            }
        }
    }
    std::vector<Band> sorted = bands;
    std::ranges::sort(sorted, {}, &Band::low);
    if (std::ranges::min(bands, {}, &Band::rows).rows < fewestInBand ||
        std::ranges::adjacent_find(
            sorted, [](const Band& a, const Band& b) { return a.high >= b.low; }) != sorted.end()) {
        return {};
    }
    const std::string name = quoteName(number.name);
    // The cut is at the rounder of the two values that it lies between.
    const auto cutAbove = [&](std::vector<Band>::iterator band, bool above) {
        const std::string top = formatExact(band->high);
        const std::string next = formatExact(std::next(band)->low);
        const bool atTop =
            std::pair(top.size(), top.back() != '0') < std::pair(next.size(), next.back() != '0');
        return fmt::format("{} {} {}", name, atTop ? (above ? ">" : "<=") : (above ? ">=" : "<"),
                           atTop ? top : next);
    };
    std::vector<std::string> conditions;
    for (const Band& band : bands) {
        const auto own = std::ranges::find(sorted, band.low, &Band::low);
        conditions.push_back(
            own == sorted.begin() ? cutAbove(own, false)
            : own + 1 == sorted.end()
                ? cutAbove(own - 1, true)
                : fmt::format("({}) * ({})", cutAbove(own - 1, true), cutAbove(own, false)));
    }
    return conditions;
}

std::optional<DerivedColumn> findBands(std::span<const Column* const> columns, std::size_t column)
{
    for (std::size_t input = 0; input < columns.size() && columns[column]->levels.size() > 1;
         ++input) {
        const std::vector<std::string> bands = hasLevels(columns[input]->kind)
                                                   ? std::vector<std::string>()
                                                   : bandsOf(*columns[column], *columns[input]);
        if (bands.size() == 2) {
            return DerivedColumn{
                column, {input}, bands[1], equationOfFormula(bands[1], *columns[column])};
        }
        if (!bands.empty()) {
            return DerivedColumn{column,
                                 {input},
                                 "bands of " + quoteName(columns[input]->name),
                                 fmt::format("categorical({})", fmt::join(bands, ", "))};
        }
    }
    return std::nullopt;
}

} // namespace

void findDerivedColumns(std::span<const Column* const> columns,
                        std::vector<DerivedCandidate> candidates,
                        const std::function<bool(const DerivedColumn&)>& accept)
{
    const std::vector<std::size_t> rows = columns.empty()
                                              ? std::vector<std::size_t>()
                                              : atMost(mostRowsCompared, usableRows(columns));
    if (rows.size() < fewestRowsCompared) {
        return;
    }
    RelationFinder sums(columns, rows, Relation::Sum);
    RelationFinder products(columns, rows, Relation::InteractionTerm);
    // A few digits, so that rounding does not decide between two columns that mirror each other.
    std::ranges::stable_sort(candidates, std::greater(), [&](const DerivedCandidate& own) {
        return std::pair(own.rank, -roundToDigits(std::min(sums.unexplained(own.column),
                                                           products.unexplained(own.column)),
                                                  3));
    });
    for (const DerivedCandidate& candidate : candidates) {
        const std::size_t column = candidate.column;
        for (const auto& found :
             {products.find(column), sums.find(column), findBands(columns, column)}) {
            if (found && accept(*found)) {
                sums.retire(column);
                products.retire(column);
                break;
            }
        }
    }
}

std::string equationOfFormula(std::string_view expression, const Column& column, double residual)
{
    if (hasLevels(column.kind)) {
        return fmt::format("bernoulli({})", expression);
    }
    const bool compares = expression.find_first_of("<>=") != std::string_view::npos;
    return fmt::format(
        "{0}{1}{2} + normal(0, {3})", compares ? "(" : "", expression, compares ? ")" : "",
        formatNumber(std::max(residual, 1e-6 * summarize(column.values).scale()), 1));
}

} // namespace icr
