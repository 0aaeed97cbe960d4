#include "core/recourse/search/LocalSearch.h"
#include "core/classifier/Classifier.h"

#include <set>

namespace icr {
namespace {

constexpr std::size_t workPerTarget = 60'000'000;
constexpr std::size_t trialsPerTarget = 150'000;
constexpr std::size_t mostEnumerated = 20'000;
constexpr std::size_t workToEnumerate = 4'000'000;
constexpr std::size_t mostLandmarks = 64;
constexpr std::size_t starts = 5;
constexpr double leastRise = 1e-7;

std::optional<std::vector<Move>> landmarksOf(const Axis& axis, const Context& context,
                                             Method method)
{
    const std::vector<double>* cuts = context.classifier->cuts(axis.node());
    const bool onlyScores =
        method == Method::Ce ||
        (!aimsAtImprovement(method) && context.model.graph().children(axis.node()).empty());
    const bool linked = !context.constraints.empty() || !context.model.computed().empty();
    if (cuts == nullptr || !onlyScores || linked || axis.unordered()) {
        return std::nullopt;
    }
    // The shortest moves cross nothing, but they cut the feature off from its parents.
    std::set<Move> moves;
    if (method != Method::Ce) {
        moves = {std::max(-1, axis.lowest()), std::min(1, axis.highest())};
    }
    for (const double cut : *cuts) {
        moves.insert(axis.crossing(cut));
    }
    moves.erase(0);
    return std::vector(moves.begin(), moves.end());
}

} // namespace

LocalSearch::LocalSearch(Archive& archive, const Context& context, Method method,
                         std::stop_token stop)
    : m_archive(archive), m_space(archive.space()), m_graph(context.model.graph()),
      m_propagates(method != Method::Ce), m_stop(std::move(stop))
{
    for (const Axis& axis : m_space.axes()) {
        m_landmarks.push_back(landmarksOf(axis, context, method));
    }
}

bool LocalSearch::exhausted() const
{
    return m_archive.work() > m_workLimit || m_archive.size() > m_trialLimit ||
           m_archive.isFull() || m_stop.stop_requested();
}

bool LocalSearch::finish(double target)
{
    m_workLimit = m_archive.work() + workPerTarget;
    m_trialLimit = m_archive.size() + trialsPerTarget;
    if (!m_archive.bestConfirmed(target)) {
        climb(target);
    }
    const Support everywhere(m_space.size(), true);
    if (const auto best = m_archive.bestConfirmed(target)) {
        descend(*best, target, everywhere);
    }
    if (enumerate(target)) {
        return true;
    }
    // Setting a variable cuts it off from its parents, so each support is a landscape of its own.
    for (const Trial start : bestOfEachSupport(target, starts)) {
        descend(descend(start, target, supportOf(start)), target, everywhere);
    }
    if (const auto best = m_archive.bestConfirmed(target)) {
        m_best = *best;
        m_target = target;
        for (std::size_t axis = 0; axis < m_space.size() && m_propagates; ++axis) {
            pinAndSpend(axis);
        }
        descend(m_best, target, everywhere);
    }
    return enumerate(target);
}

LocalSearch::Support LocalSearch::supportOf(Trial trial) const
{
    return {m_archive.view(trial).begin(), m_archive.view(trial).end()};
}

std::vector<Trial> LocalSearch::bestOfEachSupport(double target, std::size_t count)
{
    std::set<Support> seen;
    std::vector<Trial> result;
    for (const Trial trial : m_archive.candidates(target)) {
        if (result.size() == count || exhausted()) {
            break;
        }
        if (!seen.contains(supportOf(trial)) && m_archive.passesConfirmed(trial, target)) {
            seen.insert(supportOf(trial));
            result.push_back(trial);
        }
    }
    return result;
}

/// Other places on the axis: rest, its landmarks, and steps of doubling length to either side.
std::vector<Move> LocalSearch::neighbours(std::size_t axis, Move from) const
{
    const Axis& own = m_space.axes()[axis];
    std::vector<Move> moves{0};
    if (m_landmarks[axis] && m_landmarks[axis]->size() <= mostLandmarks) {
        moves.insert(moves.end(), m_landmarks[axis]->begin(), m_landmarks[axis]->end());
    } else {
        const double longest =
            own.unordered() ? maxLevels : 2.0 * std::abs(from) + 8 * own.spread();
        for (double length = 1; length <= longest;
             length += own.unordered() || length < 4 ? 1 : length) {
            for (const double place : {from - length, from + length}) {
                moves.push_back(
                    static_cast<Move>(std::clamp<double>(place, own.lowest(), own.highest())));
            }
        }
    }
    std::erase(moves, from);
    return moves;
}

/// Raises confidence one axis at a time, whatever the cost, until the target is reached.
void LocalSearch::climb(double target)
{
    Trial best = m_archive.mostConfident(leastRise);
    bool reached = false;
    const auto tryAxis = [&](std::size_t axis) {
        Moves moves = m_archive.moves(best);
        for (const Move move : neighbours(axis, moves[axis])) {
            moves[axis] = move;
            if (reached || !m_space.withinCap(moves)) {
                continue;
            }
            const Trial trial = m_archive.evaluate(moves);
            reached = m_archive.passesConfirmed(trial, target);
            if (m_archive.confidence(trial).value > m_archive.confidence(best).value + leastRise) {
                best = trial;
            }
        }
    };
    for (std::optional<Trial> last; best != last && !reached;) {
        last = best;
        for (std::size_t axis = 0; axis < m_space.size() && !reached && !exhausted(); ++axis) {
            m_archive.tryMany([&] { tryAxis(axis); });
        }
    }
}

Trial LocalSearch::descend(Trial start, double target, const Support& allowed)
{
    m_best = start;
    m_target = target;
    for (std::optional<Trial> last; m_best != last && !exhausted();) {
        last = m_best;
        for (std::size_t axis = 0; axis < m_space.size(); ++axis) {
            shorten(axis);
        }
        for (std::size_t axis = 0; axis < m_space.size(); ++axis) {
            if (allowed[axis]) {
                m_archive.tryMany([&] { exchange(axis, allowed); });
            }
        }
    }
    return m_best;
}

/// Takes the action as the best so far if it passes and is better.
bool LocalSearch::offer(const Moves& moves)
{
    if (!m_space.withinCap(moves) || isCheaper(m_archive.cost(m_best), m_space.cost(moves)) ||
        exhausted()) {
        return false;
    }
    const Trial trial = m_archive.evaluate(moves);
    if (!m_archive.passesConfirmed(trial, m_target) || !m_archive.isBetter(trial, m_best)) {
        return false;
    }
    m_best = trial;
    return true;
}

/// Drops the axis, or bisects for the shortest move along it that still passes.
void LocalSearch::shorten(std::size_t axis)
{
    Moves moves = m_archive.moves(m_best);
    Move enough = std::exchange(moves[axis], 0);
    if (enough == 0 || offer(moves) || m_space.axes()[axis].unordered()) {
        return;
    }
    Move tooShort = 0;
    for (Move next = enough - (enough > 0 ? 1 : -1); next != tooShort && !exhausted();
         next = tooShort + (enough - tooShort) / 2) {
        moves[axis] = next;
        (m_archive.passes(m_archive.evaluate(moves), m_target) ? enough : tooShort) = next;
    }
    moves[axis] = enough;
    offer(moves);
}

/// Moves along the axis, and spends all that is left of the best cost on one other axis. If more
/// of that one is better, a single evaluation tells whether the trade can pay.
void LocalSearch::exchange(std::size_t axis, const Support& allowed)
{
    Moves moves;
    for (const Move move : neighbours(axis, m_archive.view(m_best)[axis])) {
        for (std::size_t other = 0; other < m_space.size() && !exhausted(); ++other) {
            const std::span<const Move> best = m_archive.view(m_best);
            const Axis& spender = m_space.axes()[other];
            const Move own = best[other];
            const bool frees =
                m_space.axes()[axis].cost(move) < m_space.axes()[axis].cost(best[axis]);
            if (!allowed[other] || (other != axis && own == 0 && !frees)) {
                continue;
            }
            moves.assign(best.begin(), best.end());
            moves[other] = 0;
            moves[axis] = move;
            if (other == axis) {
                offer(moves);
                continue;
            }
            const double left = m_archive.cost(m_best) - m_space.cost(moves);
            for (const int direction : {1, -1}) {
                if (own * direction < 0) {
                    continue;
                }
                moves[other] = spender.farthestWithin(left, direction);
                if (offer(moves)) {
                    shorten(other);
                    break;
                }
            }
        }
    }
}

/// A cause may be the best buy only once a descendant that works against it is held in place by
/// the smallest move. Neither pays alone, so no descent would find the pair.
void LocalSearch::pinAndSpend(std::size_t pinned)
{
    const Axis& pin = m_space.axes()[pinned];
    const NodeSet causes = m_graph.ancestors(pin.node());
    for (std::size_t other = 0; other < m_space.size(); ++other) {
        const Axis& spender = m_space.axes()[other];
        if (!causes[spender.node()]) {
            continue;
        }
        Moves moves(m_space.size(), 0);
        for (const Move nudge : {std::max(-1, pin.lowest()), std::min(1, pin.highest())}) {
            for (const int direction : {1, -1}) {
                moves[pinned] = nudge;
                moves[other] =
                    spender.farthestWithin(m_archive.cost(m_best) - pin.cost(nudge), direction);
                if (offer(moves)) {
                    shorten(other);
                }
            }
        }
    }
}

/// Tries every action that costs no more than the best, if there are few enough.
bool LocalSearch::enumerate(double target)
{
    std::optional<Trial> best = m_archive.bestConfirmed(target);
    double budget = best ? m_archive.cost(*best) : Domain::unbounded;
    const std::size_t most =
        std::min(mostEnumerated, workToEnumerate * m_archive.size() / m_archive.work());
    const auto choices = choicesWithin(budget, most);
    std::size_t count = 0;
    if (!choices ||
        !forEachWithin(*choices, budget, [&](const Moves&) { return ++count <= most; })) {
        return false;
    }
    const auto attempt = [&](const Moves& moves) {
        const Trial trial = m_archive.evaluate(moves);
        if (isCheaper(m_archive.cost(trial), budget) && m_archive.passesConfirmed(trial, target)) {
            budget = m_archive.cost(trial);
        }
        return !exhausted();
    };
    bool triedAll = false;
    m_archive.tryMany([&] { triedAll = forEachWithin(*choices, budget, attempt); });
    return triedAll;
}

std::optional<LocalSearch::Choices> LocalSearch::choicesWithin(double budget,
                                                               std::size_t most) const
{
    Choices choices(m_space.size());
    for (std::size_t at = 0; at < m_space.size(); ++at) {
        const Axis& axis = m_space.axes()[at];
        const Move lowest = axis.farthestWithin(budget, -1);
        const Move highest = axis.farthestWithin(budget, 1);
        if (m_landmarks[at]) {
            choices[at] = *m_landmarks[at];
        } else if (static_cast<std::size_t>(highest - lowest) > most) {
            return std::nullopt;
        } else {
            for (Move move = lowest; move <= highest; ++move) {
                choices[at].push_back(move);
            }
            std::erase(choices[at], 0);
        }
        std::ranges::stable_sort(choices[at], {}, [&](Move move) { return axis.cost(move); });
    }
    return choices;
}

/// Stops, and returns false, when `visit` does. The budget may fall along the way.
template <class Visit>
bool LocalSearch::forEachWithin(const Choices& choices, const double& budget, Visit visit) const
{
    Moves moves(m_space.size(), 0);
    const auto extend = [&](const auto& self, std::size_t first, double spent,
                            std::size_t changes) -> bool {
        for (std::size_t at = first; at < moves.size() && changes < m_space.maxChanges(); ++at) {
            for (const Move move : choices[at]) {
                const double total = spent + m_space.axes()[at].cost(move);
                if (isCheaper(budget, total)) {
                    break;
                }
                moves[at] = move;
                if (!visit(moves) || !self(self, at + 1, total, changes + 1)) {
                    return false;
                }
            }
            moves[at] = 0;
        }
        return true;
    };
    return extend(extend, 0, 0, 0);
}

} // namespace icr
