#include "core/trust/Cautious.h"

#include "core/recourse/ActionSpace.h"

#include <bit>

namespace icr {
namespace {

/// Distinct actions that each of the two phases may try.
constexpr std::size_t climbBudget = 400;
constexpr std::size_t descentBudget = 4000;
/// Cost is not spent on a smaller gain of the lower end.
constexpr double negligible = 1e-4;
/// The front is sampled at this many places for a start, if none of it passes.
constexpr std::size_t startCount = 8;

/// A pattern search. It first climbs until the lower end reaches the target, and then trades one
/// feature against another for as long as that saves cost.
class CautiousSearch {
public:
    CautiousSearch(Forecast& own, const ModelRefits& refits, Method method, double target,
                   std::stop_token stop)
        : m_own(own), m_refits(refits, own.person()), m_space(own.context(), own.person(), method),
          m_scope(scopeOfImprovement(method)), m_target(target), m_stop(std::move(stop)),
          m_best(m_space.size(), 0)
    {
    }

    Status run(std::span<const Plan> front)
    {
        if (passes(m_best)) {
            return Status::Already;
        }
        std::vector<Moves> starts;
        for (const Plan& plan : front) {
            starts.push_back(movesOf(plan.action));
        }
        const auto safe =
            std::ranges::find_if(starts, [&](const Moves& moves) { return passes(moves); });
        if (safe != starts.end()) {
            m_best = *safe;
        } else if (!climb(starts)) {
            return Status::Unreachable;
        }
        descend();
        return Status::Found;
    }

    Action best() { return actionOf(m_best); }

private:
    Moves movesOf(const Action& action) const
    {
        Moves moves;
        for (const Axis& axis : m_space.axes()) {
            const auto change = std::ranges::find(action, axis.node(), &Change::node);
            moves.push_back(change == action.end() ? 0 : axis.nearest(change->value));
        }
        return moves;
    }

    const Action& actionOf(const Moves& moves)
    {
        m_space.translate(moves, m_action);
        return m_action;
    }

    double estimate(const Action& action, Precision precision)
    {
        const auto value = m_own.improvement(action, m_scope, precision);
        return value ? value->value : 0;
    }

    bool passes(const Moves& moves)
    {
        const auto [entry, fresh] = m_verdicts.try_emplace(moves, false);
        if (fresh && m_space.withinCap(moves) && !m_stop.stop_requested()) {
            const Action& action = actionOf(moves);
            entry->second =
                m_refits.reaches(action, m_scope, estimate(action, Precision::Search), m_target) &&
                m_refits.reaches(action, m_scope, estimate(action, Precision::Confirm), m_target);
        }
        return entry->second;
    }

    /// The step of an axis, which is its spread at level 0 and halves with each level.
    Move stride(std::size_t axis, int level) const
    {
        const double spread = std::min<double>(m_space.axes()[axis].spread(), Axis::farthest);
        return static_cast<Move>(std::max(1.0, std::ldexp(spread, -level)));
    }

    int levelCount() const
    {
        Move widest = 1;
        for (std::size_t axis = 0; axis < m_space.size(); ++axis) {
            widest = std::max(widest, stride(axis, 0));
        }
        return std::min(static_cast<int>(std::bit_width(static_cast<unsigned>(widest))), 8);
    }

    /// The best action with one axis moved by a stride, to another level, or back to untouched.
    std::vector<Moves> neighbours(std::size_t at, int level) const
    {
        const Axis& axis = m_space.axes()[at];
        std::set<Move> moves{0};
        for (const Move step : {-stride(at, level), stride(at, level)}) {
            moves.insert(std::clamp(m_best[at] + step, axis.lowest(), axis.highest()));
        }
        for (Move move = axis.lowest(); axis.unordered() && move <= axis.highest(); ++move) {
            moves.insert(move);
        }
        moves.erase(m_best[at]);
        std::vector<Moves> result;
        for (const Move move : moves) {
            result.emplace_back(m_best)[at] = move;
        }
        return result;
    }

    bool climb(const std::vector<Moves>& starts)
    {
        double highest = -1;
        std::set<Moves> tried;
        const auto consider = [&](const Moves& moves) {
            if (tried.size() >= climbBudget || m_stop.stop_requested() ||
                !m_space.withinCap(moves) || !tried.insert(moves).second) {
                return false;
            }
            const Action& action = actionOf(moves);
            const double own = estimate(action, Precision::Search);
            if (!m_refits.reaches(action, m_scope, own, highest + negligible)) {
                return false;
            }
            highest = m_refits.interval(action, m_scope, own).low;
            m_best = moves;
            return true;
        };
        consider(Moves(m_space.size(), 0));
        for (std::size_t part = 1; part <= startCount && !starts.empty(); ++part) {
            consider(starts[part * (starts.size() - 1) / startCount]);
        }
        for (int level = 0; level < levelCount() && !passes(m_best);) {
            bool gained = false;
            for (std::size_t axis = 0; axis < m_space.size(); ++axis) {
                for (const Moves& moves : neighbours(axis, level)) {
                    gained = consider(moves) || gained;
                }
            }
            level += gained ? 0 : 1;
        }
        return passes(m_best);
    }

    /// Shortens one axis until the action is cheaper than the best and, if it then passes, on by
    /// bisection. Returns whether that gave a new best.
    bool shorten(Moves moves, std::size_t at)
    {
        const Axis& axis = m_space.axes()[at];
        const int direction = moves[at] > 0 ? 1 : -1;
        const double cost = m_space.cost(m_best);
        moves[at] = 0;
        const double left = cost - m_space.cost(moves);
        if (!isCheaper(cost - left, cost)) {
            return false;
        }
        if (!passes(moves)) {
            Move passing = axis.unordered() ? 0 : axis.farthestWithin(left * (1 - 1e-8), direction);
            moves[at] = passing;
            if (passing == 0 || !isCheaper(m_space.cost(moves), cost) || !passes(moves)) {
                return false;
            }
            for (Move failing = 0; std::abs(passing - failing) > 1;) {
                moves[at] = failing + (passing - failing) / 2;
                (passes(moves) ? passing : failing) = moves[at];
            }
            moves[at] = passing;
        }
        m_best = std::move(moves);
        return true;
    }

    bool improveAt(int level)
    {
        for (std::size_t shortened = 0; shortened < m_space.size(); ++shortened) {
            if (m_best[shortened] == 0) {
                continue;
            }
            if (shorten(m_best, shortened)) {
                return true;
            }
            for (std::size_t other = 0; other < m_space.size(); ++other) {
                for (const Moves& moves : neighbours(other, level)) {
                    if (other != shortened && shorten(moves, shortened)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    void descend()
    {
        const std::size_t limit = m_verdicts.size() + descentBudget;
        for (bool gained = true; gained;) {
            gained = false;
            for (int level = -1; level < levelCount(); ++level) {
                while (m_verdicts.size() < limit && improveAt(level)) {
                    gained = true;
                }
            }
        }
    }

    Forecast& m_own;
    RefitForecasts m_refits;
    ActionSpace m_space;
    Scope m_scope;
    double m_target;
    std::stop_token m_stop;
    Moves m_best;
    std::map<Moves, bool> m_verdicts;
    Action m_action;
};

} // namespace

Result<void> checkCautious(Method method)
{
    if (!aimsAtImprovement(method)) {
        return fail("a cautious search asks the interval of improvement to reach the target, so it "
                    "needs icr-ind or icr-sub, not {}",
                    nameOf(method));
    }
    return {};
}

Result<Recommendation> recommendCautiously(const Context& context, const ModelRefits& refits,
                                           const Values& person, Method method,
                                           std::span<const Plan> front, double target,
                                           const std::stop_token& stop)
{
    ICR_TRY(checkCautious(method));
    ICR_TRY(validateTarget(target));
    auto own = Forecast::of(context, person);
    ICR_TRY(own);
    CautiousSearch search(*own, refits, method, target, stop);
    const Status status = search.run(front);
    auto plan = own->assess(search.best(), method);
    ICR_TRY(plan);
    return Recommendation{target, status, *std::move(plan)};
}

Result<Recourse> findCautiousRecourse(const Context& context, const ModelRefits& refits,
                                      const Values& person, RecourseOptions options,
                                      const std::stop_token& stop,
                                      const std::function<void(SearchProgress)>& onGeneration)
{
    ICR_TRY(checkCautious(options.method));
    const bool frontWanted = std::exchange(options.wholeFront, true);
    auto recourse = findRecourse(context, person, options, stop, onGeneration);
    ICR_TRY(recourse);
    for (Recommendation& recommendation : recourse->recommendations) {
        auto cautious = recommendCautiously(context, refits, person, options.method,
                                            recourse->front, recommendation.target, stop);
        ICR_TRY(cautious);
        recommendation = *std::move(cautious);
    }
    if (stop.stop_requested()) {
        recourse->stopReason = StopReason::Cancelled;
    }
    if (!frontWanted) {
        recourse->front.clear();
    }
    return recourse;
}

} // namespace icr
