#include "core/discover/OrderSearch.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

namespace icr {

namespace {

/// Equivalent graphs differ by rounding.
constexpr double scoreTolerance = 1e-6;

struct Family {
    ColumnSet parents;
    double score = 0;
};

/// Remembers every path that the greedy choice of one column's parents has taken.
class GrowShrinkTree {
public:
    using Measure = double (FamilyScore::*)(std::size_t, const ColumnSet&);

    GrowShrinkTree(FamilyScore& score, Measure measure, const ArrowLimits& limits,
                   std::size_t child)
        : m_score(score), m_measure(measure), m_child(child), m_required(limits.required[child])
    {
        for (std::size_t at = 0; at < score.size(); ++at) {
            m_allowed[at] = limits.allows(at, child) && !m_required[at];
        }
        m_root.score = scoreOf(m_required);
    }

    const Family& among(const ColumnSet& earlier)
    {
        Branch* branch = &m_root;
        ColumnSet parents = m_required;
        ColumnSet open = m_allowed;
        for (Branch* next = branch; next != nullptr;) {
            branch = std::exchange(next, nullptr);
            if (!std::exchange(branch->grown, true)) {
                grow(*branch, parents, open);
            }
            // A better branch that is passed over is not among the earlier, there or further down.
            for (auto own = branch->next.begin(); own != branch->next.end() && next == nullptr;
                 ++own) {
                open.reset(own->added);
                if (earlier[own->added]) {
                    parents.set(own->added);
                    next = &*own;
                }
            }
        }
        if (!branch->shrunk) {
            branch->shrunk = shrink({parents, branch->score});
        }
        return *branch->shrunk;
    }

private:
    struct Branch {
        std::size_t added = 0;
        double score = 0;
        bool grown = false;
        /// The best first.
        std::vector<Branch> next;
        std::optional<Family> shrunk;
    };

    double scoreOf(const ColumnSet& parents) { return (m_score.*m_measure)(m_child, parents); }

    void grow(Branch& branch, const ColumnSet& parents, const ColumnSet& open)
    {
        for (std::size_t at = 0; at < m_score.size(); ++at) {
            if (const double score = open[at] ? scoreOf(ColumnSet(parents).set(at)) : branch.score;
                score > branch.score + scoreTolerance) {
                branch.next.push_back({at, score});
            }
        }
        std::ranges::stable_sort(branch.next, std::greater(), &Branch::score);
    }

    Family shrink(Family family)
    {
        Family best = family;
        for (std::size_t at = 0; at < m_score.size(); ++at) {
            if (family.parents[at] && !m_required[at]) {
                const ColumnSet fewer = ColumnSet(family.parents).reset(at);
                if (const double score = scoreOf(fewer); score > best.score) {
                    best = {fewer, score};
                }
            }
        }
        return best.parents == family.parents ? family : shrink(best);
    }

    FamilyScore& m_score;
    Measure m_measure;
    std::size_t m_child;
    ColumnSet m_required;
    ColumnSet m_allowed;
    Branch m_root;
};

struct ScoredOrder {
    std::vector<std::size_t> order;
    double score = 0;
};

class OrderImprover {
public:
    OrderImprover(FamilyScore& score, const ArrowLimits& limits, std::stop_token stop)
        : m_limits(limits), m_stop(std::move(stop))
    {
        for (std::size_t at = 0; at < score.size(); ++at) {
            m_trees.emplace_back(score, &FamilyScore::of, limits, at);
        }
    }

    ScoredOrder improved(const std::vector<std::size_t>& start, Random& random)
    {
        ScoredOrder result{nearestAllowed(start)};
        std::vector<std::size_t> turns = start;
        for (bool moved = true; moved && !m_stop.stop_requested();) {
            moved = false;
            random.shuffle(turns);
            for (const std::size_t column : turns) {
                moved =
                    (!m_stop.stop_requested() && moveToBest(column, result.order, random)) || moved;
            }
        }
        ColumnSet earlier;
        for (const std::size_t column : result.order) {
            result.score += scoreOf(column, earlier);
            earlier.set(column);
        }
        return result;
    }

private:
    /// Required parents alone may be too many to score, which no order changes.
    double scoreOf(std::size_t column, const ColumnSet& earlier)
    {
        return std::max(m_trees[column].among(earlier).score, -1e8);
    }

    std::vector<std::size_t> nearestAllowed(std::vector<std::size_t> order) const
    {
        ColumnSet placed;
        for (auto place = order.begin(); place != order.end(); placed.set(*place++)) {
            const auto ready = std::find_if(place, order.end(), [&](std::size_t column) {
                return (m_limits.earlier[column] & ~placed).none();
            });
            std::rotate(place, ready, ready + 1);
        }
        return order;
    }

    /// Whether that raised the score. Among equally good places it takes any, which lets the search
    /// cross a plateau.
    bool moveToBest(std::size_t column, std::vector<std::size_t>& order, Random& random)
    {
        const auto from =
            static_cast<std::size_t>(std::ranges::find(order, column) - order.begin());
        std::erase(order, column);
        // The scores of the places, up to a constant.
        std::vector<double> scores(order.size() + 1, -HUGE_VAL);
        ColumnSet earlier;
        double passed = 0;
        for (std::size_t place = 0; place <= order.size(); earlier.set(order[place++])) {
            const bool allowed = (m_limits.earlier[column] & ~earlier).none();
            scores[place] = allowed ? passed + scoreOf(column, earlier) : -HUGE_VAL;
            if (place == order.size() || m_limits.earlier[order[place]][column]) {
                break;
            }
            passed += allowed && m_limits.allows(column, order[place])
                          ? scoreOf(order[place], earlier) -
                                scoreOf(order[place], ColumnSet(earlier).set(column))
                          : 0;
        }
        const double best = std::ranges::max(scores);
        std::size_t to = from;
        for (std::size_t place = 0, ties = 0; place < scores.size(); ++place) {
            to = scores[place] >= best - scoreTolerance && random.below(++ties) == 0 ? place : to;
        }
        order.insert(order.begin() + static_cast<std::ptrdiff_t>(to), column);
        return best > scores[from] + 1000 * scoreTolerance;
    }

    const ArrowLimits& m_limits;
    std::stop_token m_stop;
    std::vector<GrowShrinkTree> m_trees;
};

/// A few columns go to random places.
std::vector<std::size_t> shaken(std::vector<std::size_t> order, Random& random)
{
    for (std::size_t moves = 2 + random.below(order.size() / 2 + 1); moves > 0; --moves) {
        std::swap(order[random.below(order.size())], order[random.below(order.size())]);
    }
    return order;
}

} // namespace

OrderedGraph searchOrders(FamilyScore& score, const ArrowLimits& limits,
                          const OrderSearchOptions& options, const std::stop_token& stop)
{
    Random random(options.seed);
    std::vector<std::size_t> start = options.start;
    if (start.empty()) {
        start.resize(score.size());
        std::iota(start.begin(), start.end(), std::size_t{0});
        random.shuffle(start);
    }
    OrderImprover improver(score, limits, stop);
    ScoredOrder best = improver.improved(start, random);
    for (std::size_t turn = 0;
         turn < options.restarts && score.work() < options.mostWork && !stop.stop_requested();
         ++turn) {
        if (ScoredOrder next = improver.improved(shaken(best.order, random), random);
            next.score > best.score - scoreTolerance) {
            best = std::move(next);
        }
    }
    std::vector<ColumnSet> parents(score.size());
    ColumnSet earlier;
    for (const std::size_t column : best.order) {
        parents[column] = GrowShrinkTree(score, &FamilyScore::givenTheOrder, limits, column)
                              .among(earlier)
                              .parents;
        earlier.set(column);
    }
    return {std::move(best.order), std::move(parents)};
}

} // namespace icr
