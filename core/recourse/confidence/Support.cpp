#include "core/recourse/confidence/Support.h"

#include "core/data/Table.h"
#include "core/expression/EquationTraits.h"
#include "core/model/Intervention.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace icr {
namespace {

/// In standard deviations. The more rows there are, the narrower an empty patch can be told.
constexpr std::array patchRadii{0.5, 0.25, 0.125};
constexpr double cellsPerDeviation = 11;
constexpr double mostCellsOfNumber = 200;
/// Rows that two values would share if they were independent. The chance of none is then under 1%.
constexpr double tellingAbsence = 5;
/// Of the people, the most who may be alone with their levels for a new combination to be unusual.
constexpr double mostAlone = 0.05;
/// In standard deviations: how far a variable may follow past the range, since whoever has the
/// lowest or highest value must be able to act too.
constexpr double followingSlack = 0.25;

/// Counts of people in any rectangle of cells.
class CellCounts {
public:
    CellCounts(std::span<const std::uint16_t> across, std::size_t width,
               std::span<const std::uint16_t> up, std::size_t height)
        : m_width(width), m_height(height), m_sums((width + 1) * (height + 1))
    {
        for (std::size_t row = 0; row < across.size(); ++row) {
            if (across[row] < width && up[row] < height) {
                ++m_sums[placeOf(across[row] + 1U, up[row] + 1U)];
            }
        }
        for (std::size_t x = 1; x <= width; ++x) {
            for (std::size_t y = 1; y <= height; ++y) {
                m_sums[placeOf(x, y)] += m_sums[placeOf(x - 1, y)] + m_sums[placeOf(x, y - 1)] -
                                         m_sums[placeOf(x - 1, y - 1)];
            }
        }
    }

    /// Within so many cells to each side.
    double near(std::size_t x, std::size_t across, std::size_t y, std::size_t up) const
    {
        const std::size_t left = x - std::min(x, across);
        const std::size_t right = std::min(m_width, x + across + 1);
        const std::size_t bottom = y - std::min(y, up);
        const std::size_t top = std::min(m_height, y + up + 1);
        return m_sums[placeOf(right, top)] - m_sums[placeOf(left, top)] -
               m_sums[placeOf(right, bottom)] + m_sums[placeOf(left, bottom)];
    }

    /// For each column, how high the convex hull of the people reaches. With a sign of -1, how low,
    /// negated.
    std::vector<double> outline(double sign) const
    {
        std::vector<std::pair<double, double>> corners;
        for (std::size_t x = 0; x < m_width; ++x) {
            double top = -HUGE_VAL;
            for (std::size_t y = 0; y < m_height; ++y) {
                top = near(x, 0, y, 0) > 0 ? std::max(top, sign * static_cast<double>(y)) : top;
            }
            if (std::isinf(top)) {
                continue;
            }
            const std::pair corner(static_cast<double>(x), top);
            while (corners.size() > 1 &&
                   slope(corners.end()[-2], corners.back()) <= slope(corners.back(), corner)) {
                corners.pop_back();
            }
            corners.push_back(corner);
        }
        std::vector<double> heights(m_width, -HUGE_VAL);
        for (std::size_t at = 1; at < corners.size(); ++at) {
            const auto [from, height] = corners[at - 1];
            for (std::size_t step = 0; from + static_cast<double>(step) <= corners[at].first;
                 ++step) {
                heights[static_cast<std::size_t>(from) + step] =
                    height + static_cast<double>(step) * slope(corners[at - 1], corners[at]);
            }
        }
        return heights;
    }

private:
    static double slope(std::pair<double, double> from, std::pair<double, double> to)
    {
        return (to.second - from.second) / (to.first - from.first);
    }

    std::size_t placeOf(std::size_t x, std::size_t y) const { return x * (m_height + 1) + y; }

    std::size_t m_width;
    std::size_t m_height;
    std::vector<std::int32_t> m_sums;
};

/// For one level, along a number: past an empty patch that nobody lies beyond, all is empty, though
/// so few are out there that their absence alone would not tell.
void extendIntoTails(std::size_t size, const auto& peopleAt, const auto& emptyAt)
{
    for (const bool upwards : {true, false}) {
        const auto cellAt = [&](std::size_t step) { return upwards ? step : size - 1 - step; };
        std::size_t tail = size;
        while (tail > 0 && peopleAt(cellAt(tail - 1)) == 0) {
            --tail;
        }
        for (; tail > 0 && tail + 1 < size; ++tail) {
            emptyAt(cellAt(tail + 1)) = emptyAt(cellAt(tail + 1)) || emptyAt(cellAt(tail));
        }
    }
}

std::uint64_t combinationOf(std::span<const NodeId> nodes, const auto& cellOf)
{
    std::uint64_t hash = 0;
    for (const NodeId node : nodes) {
        hash = (hash + cellOf(node) + (hash >> 29U) + 1) * 0x9e3779b97f4a7c15U;
    }
    return hash;
}

} // namespace

Support::Cell Support::Grid::cellOf(double value) const
{
    const double place = std::floor((value - start) / width);
    return static_cast<Cell>(
        place >= 0 && place < static_cast<double>(size) ? place : static_cast<double>(size));
}

Support::Support(Model model, PerNode<Summary> summaries,
                 const PerNode<std::vector<double>>& columns)
    : m_model(std::move(model)), m_summaries(std::move(summaries)), m_peers(m_model, columns),
      m_grids(m_model.size()), m_families(m_model.size())
{
    for (const NodeId node : m_model.graph().nodes()) {
        const Summary& seen = m_summaries[node];
        Grid& grid = m_grids[node];
        grid = {.start = -0.5, .size = m_model.levels(node).size()};
        if (const double range = seen.max - seen.min; grid.size == 0 && std::isfinite(range)) {
            const double width =
                std::max(seen.scale() / cellsPerDeviation, range / mostCellsOfNumber);
            grid.width = seen.whole ? std::ceil(width) : width;
            grid.start = seen.min - (seen.whole ? 0.5 : width / 2);
            grid.size = static_cast<std::size_t>(range / grid.width) + 2;
        }
        grid.cells.resize(columns[node].size());
        std::ranges::transform(columns[node], grid.cells.begin(),
                               [&](double value) { return grid.cellOf(value); });
    }
}

Support::Family& Support::familyOf(NodeId node) const
{
    Family& family = m_families[indexOf(node)];
    std::call_once(family.made, [&] {
        const std::vector<NodeId>& parents = m_model.graph().parents(node);
        family.pairs = std::deque<Patches>(parents.size() * (parents.size() - 1) / 2);
        family.isPlainSum = traitsOf(m_model.definition(node).equation).isPlainSum();
        std::ranges::copy_if(parents, std::back_inserter(family.withLevels),
                             [&](NodeId parent) { return hasLevels(m_model.kind(parent)); });
        const std::size_t rows = m_grids[node].cells.size();
        std::unordered_map<std::uint64_t, std::size_t> sizes;
        for (std::size_t row = 0; row < rows && !family.withLevels.empty(); ++row) {
            ++sizes[combinationOf(family.withLevels,
                                  [&](NodeId parent) { return m_grids[parent].cells[row]; })];
        }
        const auto alone =
            std::ranges::count_if(sizes, [](const auto& own) { return own.second == 1; });
        if (static_cast<double>(alone) <= mostAlone * static_cast<double>(rows)) {
            for (const auto& [combination, size] : sizes) {
                family.combinations.insert(combination);
            }
        }
    });
    return family;
}

std::vector<bool> Support::emptyPatches(NodeId first, NodeId second, bool isPlainSum) const
{
    const std::size_t width = m_grids[first].size;
    const std::size_t height = m_grids[second].size;
    const CellCounts counts(m_grids[first].cells, width, m_grids[second].cells, height);
    const double everyone = counts.near(0, width, 0, height);
    const auto reachOf = [&](NodeId node, double radius) {
        return static_cast<std::size_t>(hasLevels(m_model.kind(node))
                                            ? 0
                                            : radius * m_summaries[node].scale() /
                                                  m_grids[node].width);
    };
    // A sum that holds all around an empty patch is taken to hold in it.
    const bool spans =
        isPlainSum && !hasLevels(m_model.kind(first)) && !hasLevels(m_model.kind(second));
    const std::vector<double> top = spans ? counts.outline(1) : std::vector(width, -HUGE_VAL);
    const std::vector<double> bottom = spans ? counts.outline(-1) : top;
    std::vector<bool> empty(width * height);
    for (const double radius : patchRadii) {
        const std::size_t across = reachOf(first, radius);
        const std::size_t up = reachOf(second, radius);
        for (std::size_t x = 0; x < width; ++x) {
            const double share = counts.near(x, across, 0, height) / everyone;
            for (std::size_t y = 0; y < height; ++y) {
                const auto place = static_cast<double>(y);
                if ((place > top[x] + 0.5 || -place > bottom[x] + 0.5) &&
                    share * counts.near(0, width, y, up) >= tellingAbsence &&
                    counts.near(x, across, y, up) == 0) {
                    empty[x * height + y] = true;
                }
            }
        }
    }
    const bool acrossLevels = hasLevels(m_model.kind(first));
    if (acrossLevels != hasLevels(m_model.kind(second))) {
        for (std::size_t level = 0; level < (acrossLevels ? width : height); ++level) {
            extendIntoTails(
                acrossLevels ? height : width,
                [&](std::size_t at) {
                    return acrossLevels ? counts.near(level, 0, at, 0)
                                        : counts.near(at, 0, level, 0);
                },
                [&](std::size_t at) {
                    return empty[acrossLevels ? level * height + at : at * height + level];
                });
        }
    }
    return empty;
}

std::vector<NodeId> Support::unseenParents(NodeId node, const Values& before,
                                           const Values& after) const
{
    Family& family = familyOf(node);
    const std::vector<NodeId>& parents = m_model.graph().parents(node);
    const auto cellsIn = [this](const Values& person) {
        return [this, &person](NodeId own) { return m_grids[own].cellOf(person[own]); };
    };
    const auto isEmpty = [&](std::size_t a, std::size_t b, const Values& person) {
        const std::size_t x = cellsIn(person)(parents[a]);
        const std::size_t y = cellsIn(person)(parents[b]);
        if (x == m_grids[parents[a]].size || y == m_grids[parents[b]].size) {
            return false;
        }
        Patches& patches = family.pairs[a * (a - 1) / 2 + b];
        std::call_once(patches.made, [&] {
            patches.empty = emptyPatches(parents[a], parents[b], family.isPlainSum);
        });
        return bool(patches.empty[x * m_grids[parents[b]].size + y]);
    };
    for (std::size_t a = 0; a < parents.size(); ++a) {
        const bool moves = cellsIn(before)(parents[a]) != cellsIn(after)(parents[a]);
        for (std::size_t b = 0; b < parents.size() && moves; ++b) {
            const auto [low, high] = std::minmax(a, b);
            if (a != b && isEmpty(high, low, after) && !isEmpty(high, low, before)) {
                return {parents[a], parents[b]};
            }
        }
    }
    const auto occurs = [&](const Values& person) {
        return family.combinations.contains(combinationOf(family.withLevels, cellsIn(person)));
    };
    const auto lacks = [&](NodeId parent) { return isGap(before[parent]); };
    return std::ranges::none_of(family.withLevels, lacks) && occurs(before) && !occurs(after)
               ? family.withLevels
               : std::vector<NodeId>();
}

Diagnostic Support::rangeWarning(DiagnosticCode code, NodeId node, double value) const
{
    return warning(code, {m_model.name(node)},
                   {m_model.format(node, value, 4), m_model.format(node, m_summaries[node].min, 4),
                    m_model.format(node, m_summaries[node].max, 4)});
}

std::optional<Diagnostic> Support::beyondRange(const Values& before, const Action& action,
                                               const Values& after) const
{
    for (const NodeId node : m_model.features()) {
        const Summary& seen = m_summaries[node];
        const bool follows = std::ranges::count(action, node, &Change::node) == 0;
        const double slack = (follows ? followingSlack : 1e-9) * seen.scale();
        if (after[node] < std::min(seen.min, before[node]) - slack ||
            after[node] > std::max(seen.max, before[node]) + slack) {
            return rangeWarning(DiagnosticCode::BeyondRange, node, after[node]);
        }
    }
    return std::nullopt;
}

std::optional<Diagnostic> Support::departure(const Values& before, const Action& action,
                                             const Values& after) const
{
    if (auto beyond = beyondRange(before, action, after)) {
        return beyond;
    }
    const Intervention intervention(m_model, action);
    for (const NodeId node : m_model.order()) {
        if (!intervention.follows(node) || m_model.definition(node).computed ||
            (node != m_model.outcome() && m_model.role(node) != CausalRole::Cause)) {
            continue;
        }
        Diagnostic combination = warning(DiagnosticCode::UnseenCombination);
        for (const NodeId parent : unseenParents(node, before, after)) {
            combination.where.push_back(
                {m_model.name(parent),
                 hasLevels(m_model.kind(parent)) ? Comparison::Kind::Is : Comparison::Kind::Near,
                 m_model.format(parent, after[parent], 3)});
        }
        if (!combination.where.empty()) {
            return combination;
        }
    }
    return std::nullopt;
}

std::optional<Diagnostic> Support::extrapolation(const Values& before, const Action& action,
                                                 const Values& after) const
{
    for (const NodeId node : m_model.features()) {
        const Summary& seen = m_summaries[node];
        if (const double slack = 1e-9 * seen.scale();
            before[node] < seen.min - slack || before[node] > seen.max + slack) {
            return rangeWarning(DiagnosticCode::PersonBeyondRange, node, before[node]);
        }
    }
    return departure(before, action, after);
}

} // namespace icr
