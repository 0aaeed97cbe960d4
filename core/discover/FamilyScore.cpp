#include "core/discover/FamilyScore.h"

#include "core/data/Extremes.h"
#include "core/data/Weighting.h"
#include "core/fit/Basis.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace icr {

namespace {

constexpr std::size_t mostValuesAsLevels = 5;
/// Rarer levels are pooled.
constexpr std::size_t mostScoredLevels = 16;
constexpr std::size_t scoredKnots = 4;
/// Twice the BIC's, since a sum of curves is never quite the truth.
constexpr double penaltyDiscount = 2;
/// Of the penalty for a pair's bends, the share that they must gain for the pair to count as
/// curved.
constexpr double curvedShare = 0.3;
constexpr double mostTableCells = 65'536;

/// The commonest is 0. Empty for a column that counts as a number.
std::vector<std::uint8_t> codesOf(const Column& column)
{
    std::map<double, std::size_t> counts;
    for (const double value : column.values) {
        if (++counts[value] == 1 && counts.size() > mostValuesAsLevels &&
            column.kind != ValueKind::Unordered) {
            return {};
        }
    }
    std::vector<std::pair<double, std::size_t>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<double, std::size_t>::second);
    for (std::size_t at = 0; at < ranked.size(); ++at) {
        counts[ranked[at].first] = std::min(at, mostScoredLevels - 1);
    }
    std::vector<std::uint8_t> codes(column.values.size());
    std::ranges::transform(column.values, codes.begin(),
                           [&](double value) { return static_cast<std::uint8_t>(counts[value]); });
    return codes;
}

/// A line and its bends, column after column. The outermost values are drawn in, so that no few
/// rows decide.
std::vector<double> curveOf(Column column)
{
    std::vector<double> sorted = column.values;
    std::ranges::sort(sorted);
    const std::size_t outer = sorted.size() / 1000;
    const UsualRange usual = usualRangeOf(column);
    const double low = std::max(sorted[outer], usual.low);
    const double high = std::min(sorted[sorted.size() - 1 - outer], usual.high);
    std::ranges::for_each(column.values,
                          [&](double& value) { value = std::clamp(value, low, high); });

    column.kind = ValueKind::Continuous;
    column.levels.clear();
    Basis basis(sorted.size());
    basis.add(column, scoredKnots);
    std::vector<double> values(basis.width() * sorted.size());
    basis.fill(0, sorted.size(), values.data());
    return {values.begin() + std::ssize(sorted), values.end()};
}

/// Of a multinomial, as approximated by Szpankowski and Weinberger (2012).
double regretOf(double cells, double rows)
{
    const double ratio = cells / rows;
    const double c = 0.5 + 0.5 * std::sqrt(1 + 4 / ratio);
    return cells <= 1 ? 0
                      : rows * (std::log(ratio) + (ratio + 2) * std::log(c) - 1 / c) -
                            0.5 * std::log(c + 2 / ratio);
}

/// A Cholesky factor that grows by one column of a Gram matrix at a time, and what those columns
/// leave of a response.
class GrowingRegression {
public:
    GrowingRegression(const Matrix& gram, std::size_t first, std::size_t width)
        : m_gram(gram), m_first(first), m_width(width)
    {
        m_taken.reserve(32);
        m_factor.reserve(512);
        m_explained.reserve(32 * m_width);
        add(0, 1);
    }

    std::size_t rank() const { return m_taken.size(); }

    /// A column that the others already span is passed over.
    void add(std::size_t first, std::size_t count)
    {
        for (std::size_t column = first; column < first + count; ++column) {
            const std::size_t start = m_factor.size();
            double left = m_gram(column, column);
            for (std::size_t i = 0; i < rank(); ++i) {
                const double* row = &m_factor[i * (i + 1) / 2];
                const double entry =
                    (m_gram(m_taken[i], column) -
                     std::inner_product(row, row + i, m_factor.data() + start, 0.0)) /
                    row[i];
                m_factor.push_back(entry);
                left -= entry * entry;
            }
            if (!(left > 1e-8 * m_gram(column, column))) {
                m_factor.resize(start);
                continue;
            }
            m_factor.push_back(std::sqrt(left));
            for (std::size_t at = 0; at < m_width; ++at) {
                double own = m_gram(m_first + at, column);
                for (std::size_t i = 0; i < rank(); ++i) {
                    own -= m_factor[start + i] * m_explained[i * m_width + at];
                }
                m_explained.push_back(own / m_factor.back());
            }
            m_taken.push_back(column);
        }
    }

    /// Of the residuals' Gram matrix, for the response's first columns. A trace of the response's
    /// own is left, so that a formula has a finite score.
    double logDeterminant(std::size_t width) const
    {
        std::array<std::array<double, mostScoredLevels>, mostScoredLevels> lower;
        double sum = 0;
        for (std::size_t a = 0; a < width; ++a) {
            for (std::size_t b = 0; b <= a; ++b) {
                double left =
                    m_gram(m_first + a, m_first + b) * (a == b ? 1 + 1e-4 : 1) -
                    std::inner_product(lower[a].data(), lower[a].data() + b, lower[b].data(), 0.0);
                for (std::size_t i = 0; i < rank(); ++i) {
                    left -= m_explained[i * m_width + a] * m_explained[i * m_width + b];
                }
                lower[a][b] = a == b ? std::sqrt(std::max(left, 1e-12)) : left / lower[b][b];
            }
            sum += 2 * std::log(lower[a][a]);
        }
        return sum;
    }

private:
    const Matrix& m_gram;
    std::size_t m_first;
    std::size_t m_width;
    std::vector<std::size_t> m_taken;
    /// Row after row.
    std::vector<double> m_factor;
    std::vector<double> m_explained;
};

} // namespace

ScoredColumns::ScoredColumns(std::span<const Column> columns)
{
    const std::size_t rows = columns.front().values.size();
    std::vector<double> entries(rows, 1);
    for (const Column& column : columns) {
        Block& block =
            blocks.emplace_back(Block{.first = entries.size() / rows, .codes = codesOf(column)});
        if (block.codes.empty()) {
            const std::vector<double> curve = curveOf(column);
            entries.insert(entries.end(), curve.begin(), curve.end());
            block.straight = 1;
            block.bends = curve.size() / rows - 1;

            continue;
        }
        block.straight = std::ranges::max(block.codes);
        block.levels = block.straight + 1;
        for (std::size_t level = 1; level < block.levels; ++level) {
            std::ranges::transform(block.codes, std::back_inserter(entries),
                                   [&](std::size_t code) { return code == level ? 1 : 0; });
        }
    }
    design = Matrix(rows, entries.size() / rows, entries);
}

std::vector<double> ScoredColumns::weightsUnder(const Weighting& weighting) const
{
    std::vector<double> weights = rowWeights(weighting);
    if (weighting.clusters.empty()) {
        return weights;
    }
    std::vector<double> effects{1, 1};
    for (const Block& block : blocks) {
        if (block.straight > 0) {
            effects.push_back(designEffectOfMean(
                {design.data() + block.first * design.rows(), design.rows()}, weighting));
        }
    }
    std::ranges::sort(effects, std::greater());
    weights.resize(design.rows(), 1);
    std::ranges::for_each(weights, [&](double& weight) { weight /= effects[1]; });
    return weights;
}

FamilyScore::FamilyScore(const ScoredColumns& columns, std::span<const double> weights)
    : m_columns(columns),
      m_gram(weights.empty() ? gram(columns.design) : gram(columns.design, weights)),
      m_codes(size()), m_known(size()), m_curved(size())
{
    for (std::size_t row = 0; row < columns.design.rows(); ++row) {
        if (const double weight = weights.empty() ? 1 : weights[row]; weight > 0) {
            m_rows += weight;
            m_weights.push_back(weight);

            for (std::size_t at = 0; at < size(); ++at) {
                if (columns.blocks[at].levels > 0) {
                    m_codes[at].push_back(columns.blocks[at].codes[row]);
                }
            }
        }
    }
    for (std::size_t at = 0; at < size(); ++at) {
        m_withLevels[at] = columns.blocks[at].levels > 0;
        // Whole runs of 16 let the compiler use vector instructions.
        m_codes[at].resize((m_codes[at].size() + 15) / 16 * 16);
    }
    m_cells.resize((m_weights.size() + 15) / 16 * 16);
    findCurves();
    m_entropies.push_back(0);
    while (m_entropies.size() <= columns.design.rows()) {
        const auto count = static_cast<double>(m_entropies.size());
        m_entropies.push_back(count * std::log(count));
    }
}

double FamilyScore::penalty() const
{
    return penaltyDiscount * std::log(m_rows) / 2;
}

double FamilyScore::of(std::size_t child, const ColumnSet& parents)
{
    const auto [known, isNew] = m_known[child].try_emplace(parents);
    if (isNew) {
        known->second = scoreOf(child, parents, m_curved[child]);
    }
    return known->second;
}

double FamilyScore::givenTheOrder(std::size_t child, const ColumnSet& parents)
{
    return std::max(of(child, parents),
                    (parents & m_curved[child]).any() ? scoreOf(child, parents, {}) : -HUGE_VAL);
}

double FamilyScore::scoreOf(std::size_t child, const ColumnSet& parents, const ColumnSet& bent)
{
    const ColumnSet tabled = m_withLevels[child] ? parents & m_withLevels : ColumnSet();
    double score = tabled.none() ? 0
                                 : ofTable(ColumnSet(tabled).set(child)) - ofTable(tabled) -
                                       ofTable(ColumnSet().set(child)) + ofTable({});
    if (tabled != parents) {
        const Regression counted = regress(child, tabled);
        const Regression all = regress(child, parents, bent);
        score += all.gain - counted.gain -
                 penalty() * std::max(all.parameters - counted.parameters, 1.0);
    }
    // Filled-in values repeat what chance has put into the known ones, and add noise.
    const ScoredColumns::Block& own = m_columns.blocks[child];
    for (std::size_t at = 0; at < size(); ++at) {
        if (const ScoredColumns::Block& parent = m_columns.blocks[at]; parents[at]) {
            score -= penalty() * static_cast<double>(own.straight * parent.straight) *
                     (std::pow(own.known * parent.known, -2) - 1);
        }
    }
    return std::isnan(score) ? -HUGE_VAL : score;
}

FamilyScore::Regression FamilyScore::regress(std::size_t child, const ColumnSet& parents,
                                             const ColumnSet& bent)
{
    const ScoredColumns::Block& own = m_columns.blocks[child];
    GrowingRegression regression(m_gram, own.first, own.straight + own.bends);
    Regression result;
    for (const bool curved : {true, false}) {
        const ColumnSet chosen = parents & (curved ? bent : ~bent);
        if (chosen.none()) {
            continue;
        }
        const std::size_t width = own.straight + (curved ? own.bends : 0);
        const std::size_t rank = regression.rank();
        const double before = regression.logDeterminant(width);
        for (std::size_t at = 0; at < size(); ++at) {
            if (const ScoredColumns::Block& parent = m_columns.blocks[at]; chosen[at]) {
                regression.add(parent.first, parent.straight + (curved ? parent.bends : 0));
            }
        }
        result.gain += m_rows / 2 * (before - regression.logDeterminant(width));
        // A parent that adds nothing must still cost something.
        result.parameters +=
            static_cast<double>(std::max(width * (regression.rank() - rank), chosen.count()));
    }
    m_work += 2000 + 20 * regression.rank() * regression.rank();
    return result;
}

void FamilyScore::findCurves()
{
    for (std::size_t a = 0; a < size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            const Regression straight = regress(a, ColumnSet().set(b));
            m_curved[a].set(b);
            const Regression curved = regress(a, ColumnSet().set(b));
            const auto net = [&](const Regression& own) {
                return own.gain - penalty() * own.parameters;
            };
            // The price of the bends must not bury an edge that a line shows clearly.
            m_curved[a][b] = m_curved[b][a] =
                curved.parameters > straight.parameters &&
                (net(straight) <= 0 || net(curved) > net(straight) / 2) &&
                curved.gain - straight.gain >
                    curvedShare * penalty() * (curved.parameters - straight.parameters);
        }
    }
}

double FamilyScore::ofTable(const ColumnSet& columns)
{
    const auto [known, isNew] = m_tables.try_emplace(columns, -HUGE_VAL);
    double cells = 1;
    for (std::size_t at = 0; at < size() && isNew; ++at) {
        cells *= columns[at] ? static_cast<double>(m_columns.blocks[at].levels) : 1;
    }
    if (!isNew || cells > std::min(mostTableCells, m_rows)) {
        return known->second;
    }
    std::ranges::fill(m_cells, 0);
    for (std::size_t at = 0; at < size(); ++at) {
        const auto levels = static_cast<std::uint16_t>(m_columns.blocks[at].levels);
        for (std::size_t first = 0; first < m_cells.size() && columns[at]; first += 16) {
            std::array<std::uint16_t, 16> run;
            for (std::size_t row = 0; row < run.size(); ++row) {
                run[row] = static_cast<std::uint16_t>(m_cells[first + row] * levels +
                                                      m_codes[at][first + row]);
            }
            std::ranges::copy(run, &m_cells[first]);
        }
    }
    // Neighbouring rows count apart, since they often fall in one cell and would wait for each
    // other.
    constexpr std::size_t tallies = 4;
    m_counts.assign(static_cast<std::size_t>(cells) * tallies, 0);
    for (std::size_t row = 0; row < m_weights.size(); ++row) {
        m_counts[m_cells[row] * tallies + row % tallies] += m_weights[row];
    }
    double sum = 0;
    for (auto cell = m_counts.begin(); cell != m_counts.end(); cell += tallies) {
        const double count = std::accumulate(cell, cell + tallies, 0.0);
        const auto whole = static_cast<std::size_t>(count);
        sum += static_cast<double>(whole) == count && whole < m_entropies.size()
                   ? m_entropies[whole]
                   : count * std::log(count);
    }
    m_work += m_weights.size();
    return known->second = sum - regretOf(cells, m_rows);
}

} // namespace icr
