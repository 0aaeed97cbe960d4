#include "core/recourse/proof/BranchAndBound.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace icr {
namespace {

/// A box is dropped only if its bound misses the target by more than any rounding.
constexpr double safeMargin = 1e-9;

/// A free variable makes ties without end.
constexpr std::size_t mostTieWork = defaultProofWork / 10;

constexpr std::size_t mostBoxBytes = std::size_t{200} << 20U;

class BranchAndBound {
public:
    BranchAndBound(Archive& archive, BoxBounds& bounds, const BoxTask& task)
        : m_archive(archive), m_space(archive.space()), m_bounds(bounds), m_target(task.target),
          m_onDraws(task.basis == BoundBasis::Draws),
          m_margin(safeMargin + (m_onDraws ? archive.firstDoubt(task.target) : 0)),
          m_best(task.mostCost), m_bestConfidence(task.target)
    {
    }

    BoxResult run(std::size_t mostWork, const std::stop_token& stop)
    {
        if (const auto best = m_archive.bestConfirmed(m_target);
            best && !isCheaper(m_best, m_archive.cost(*best))) {
            if (!m_onDraws && !m_archive.confidence(*best).exact) {
                return {.metSampled = true};
            }
            take(*best);
        }
        std::size_t limit = work() + mostWork;
        const std::size_t firstLook = work() + mostWork / 8;
        for (const Axis& axis : m_space.axes()) {
            m_box.push_back({axis.lowest(), axis.highest()});
        }
        consider();
        for (std::size_t turn = 0; !m_open.empty() && !isCheaper(m_best, m_open.top().cost);
             ++turn) {
            const Open open = m_open.top();
            const bool tied = !isCheaper(open.cost, m_best);
            const auto endEarly = [&](bool outOfWork) {
                return BoxResult{tied ? Proof{Proof::Kind::Complete, m_best}
                                      : Proof{Proof::Kind::Bounded, open.cost, outOfWork}};
            };
            if (turn % 16 == 0) {
                limit = tied ? std::min(limit, work() + mostTieWork) : limit;
                // Boxes multiply as the bound rises, and on draws a bound alone is worth nothing.
                const bool hopeless = m_onDraws && work() > firstLook && std::isfinite(m_best) &&
                                      open.cost < m_best / 4;
                if (work() > limit || hopeless || stop.stop_requested()) {
                    return endEarly(true);
                }
            }
            if (m_store.size() * sizeof(MoveRange) > mostBoxBytes || m_archive.isFull()) {
                return endEarly(false);
            }
            m_open.pop();
            std::copy_n(m_store.begin() + static_cast<std::ptrdiff_t>(open.place), m_box.size(),
                        m_box.begin());
            m_free.push_back(open.place);
            if (const auto axis = axisToSplit()) {
                split(*axis);
            } else if (std::ranges::any_of(m_box, [](MoveRange own) {
                           return std::abs(own.low) == Axis::farthest;
                       })) {
                // What lies beyond the farthest move cannot be tried.
                return endEarly(false);
            } else if (!settle()) {
                return {.proof = endEarly(false).proof, .metSampled = true};
            }
        }
        return {{Proof::Kind::Complete, m_best}, true};
    }

private:
    struct Open {
        double cost;
        /// Of equally cheap boxes the latest comes first, which dives to an action.
        std::size_t number;
        std::size_t place;

        bool operator<(const Open& other) const
        {
            return cost != other.cost ? cost > other.cost : number < other.number;
        }
    };

    std::size_t work() const
    {
        // A draw in a column takes a small share of the time of a value on its own.
        std::size_t sum = m_work + (m_onDraws ? m_archive.work() / 4 : 8 * m_archive.work());
        for (const auto& [chance, bound] : m_bounds) {
            sum += bound->work();
        }
        return sum;
    }

    void take(Trial trial)
    {
        const double confidence = m_archive.confidence(trial).value;
        m_bestConfidence = isCheaper(m_archive.cost(trial), m_best)
                               ? confidence
                               : std::max(confidence, m_bestConfidence);
        m_best = std::min(m_best, m_archive.cost(trial));
    }

    /// Cuts off what the cap and the best cost rule out, and keeps the box if it may reach the
    /// target.
    void consider()
    {
        m_work += 16 + 12 * m_box.size();
        double cost = 0;
        std::size_t changes = 0;
        m_least.resize(m_box.size());
        for (std::size_t at = 0; at < m_box.size(); ++at) {
            cost += m_least[at] = m_space.axes()[at].cost(m_box[at].nearest());
            changes += m_box[at].holdsZero() ? 0 : 1;
        }
        if (changes > m_space.maxChanges() || isCheaper(m_best, cost)) {
            return;
        }
        m_trimmed = m_box;
        for (std::size_t at = 0; at < m_box.size(); ++at) {
            MoveRange& range = m_trimmed[at];
            if (changes == m_space.maxChanges() && range.holdsZero()) {
                range = {};
            } else if (std::isfinite(m_best)) {
                const double budget = m_best - cost + m_least[at];
                range = {trimmed(at, range.low, range.nearest(), budget),
                         trimmed(at, range.high, range.nearest(), budget)};
            }
        }
        const double needed = (isCheaper(cost, m_best) ? m_target : m_bestConfidence) - m_margin;
        const double spare = m_best * (1 + safeMargin) - cost;
        if (std::ranges::any_of(m_bounds, [&](const auto& own) {
                return own.first.scaled(own.second->over(m_trimmed, spare)) < needed;
            })) {
            return;
        }
        if (m_free.empty()) {
            m_free.push_back(m_store.size());
            m_store.resize(m_store.size() + m_box.size());
        }
        std::ranges::copy(m_trimmed, m_store.begin() + static_cast<std::ptrdiff_t>(m_free.back()));
        m_open.push({cost, ++m_opened, m_free.back()});
        m_free.pop_back();
    }

    /// The move furthest toward `end` that the budget buys.
    Move trimmed(std::size_t at, Move end, Move nearest, double budget) const
    {
        const Axis& axis = m_space.axes()[at];
        if (end == nearest || axis.cost(end) <= budget) {
            return end;
        }
        return std::clamp(axis.farthestWithin(budget, end > 0 ? 1 : -1), std::min(end, nearest),
                          std::max(end, nearest));
    }

    /// The one whose moves differ most in cost. Whether a variable is set at all counts for more.
    std::optional<std::size_t> axisToSplit() const
    {
        std::optional<std::size_t> widest;
        double most = 0;
        for (std::size_t at = 0; at < m_box.size(); ++at) {
            const auto [low, high] = m_box[at];
            if (low == high) {
                continue;
            }
            const Axis& axis = m_space.axes()[at];
            const double span =
                std::max(axis.cost(low), axis.cost(high)) - axis.cost(m_box[at].nearest());
            const double width =
                span > 0 ? span * (m_box[at].holdsZero() ? 4 : 1) : Domain::unbounded;
            if (width > most) {
                most = width;
                widest = at;
            }
        }
        return widest;
    }

    void split(std::size_t at)
    {
        const auto [low, high] = m_box[at];
        const auto tryPart = [&](Move from, Move to) {
            if (from <= to) {
                m_box[at] = {from, to};
                consider();
            }
        };
        if (m_box[at].holdsZero()) {
            tryPart(low, -1);
            tryPart(1, high);
            return tryPart(0, 0);
        }
        // A side without a bound is opened a little at a time.
        const Move near = std::abs(m_box[at].nearest());
        const Move far = std::max(-low, high);
        const auto middle = static_cast<Move>(std::min(
            near + (far - near) / 2.0, 4 * std::max<double>(near, m_space.axes()[at].spread())));
        if (low > 0) {
            tryPart(middle + 1, far);
            tryPart(near, middle);
        } else {
            tryPart(-far, -middle - 1);
            tryPart(-middle, -near);
        }
    }

    /// Tries the box's one action, and returns whether its confidence has the basis of the bound.
    bool settle()
    {
        Moves moves(m_box.size());
        std::ranges::transform(m_box, moves.begin(), &MoveRange::low);
        const Trial trial = m_archive.evaluate(moves);
        const bool counts = m_onDraws || m_archive.confidence(trial).exact;
        if (counts && m_archive.passesConfirmed(trial, m_target)) {
            take(trial);
        }
        return counts;
    }

    Archive& m_archive;
    const ActionSpace& m_space;
    BoxBounds& m_bounds;
    double m_target;
    bool m_onDraws;
    double m_margin;
    double m_best;
    double m_bestConfidence;
    std::priority_queue<Open> m_open;
    std::size_t m_opened = 0;
    /// The ranges of the open boxes, and the places among them that are free again.
    std::vector<MoveRange> m_store;
    std::vector<std::size_t> m_free;
    std::vector<MoveRange> m_box;
    std::vector<MoveRange> m_trimmed;
    std::vector<double> m_least;
    std::size_t m_work = 0;
};

} // namespace

BoxResult searchBoxes(Archive& archive, BoxBounds& bounds, const BoxTask& task,
                      const std::stop_token& stop)
{
    return BranchAndBound(archive, bounds, task).run(task.mostWork, stop);
}

} // namespace icr
