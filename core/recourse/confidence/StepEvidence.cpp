#include "core/recourse/confidence/StepEvidence.h"

#include "core/model/LinkedValues.h"
#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/confidence/Forecast.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace icr {

namespace {

constexpr std::size_t mostPeopleRemembered = 64;
constexpr std::size_t mostTrialsKept = 8;
constexpr int placesTried = 6;
constexpr int halvings = 3;
/// Where nothing bounds a number, it is tried up to so many standard deviations away.
constexpr double farthestTried = 4;

/// Of the other models, the share in which a change may fail to help: for it to be shown, and to be
/// likely.
constexpr double failuresIfShown = 0.025;
constexpr double failuresIfLikely = 0.15;
/// A change that helps in all of so many needs no more trials. One that is not even likely to would
/// get that far once in 3,000 times.
constexpr std::size_t clearRun = 50;

/// Has the median of every feature but one, and the person's own categories.
Values typicalPersonWith(NodeId own, const Values& person, const Context& context)
{
    Values values = person;
    for (const NodeId node : context.model.features()) {
        if (node != own && context.model.category(node).empty()) {
            values[node] = (*context.cdfs)[node].median();
        }
    }
    return withComputed(context.model, std::move(values));
}

using Helps = std::function<bool(double value)>;

/// The ends of the longest run of places that help, nearest first.
std::optional<std::pair<double, double>> helpfulRun(const Axis& axis, int direction,
                                                    const Helps& helps)
{
    const double all = direction > 0 ? axis.highest() : -axis.lowest();
    const double tried = all < Axis::farthest ? all : std::ceil(farthestTried * axis.spread());
    const int count = static_cast<int>(std::min<double>(tried, placesTried));
    const auto moveAt = [&](int place) {
        return static_cast<Move>(1 + std::round((tried - 1) * place / std::max(count - 1, 1)));
    };
    const auto valueOf = [&](Move move) { return axis.value(direction * move); };
    int last = 0;
    int longest = 0;
    for (int place = 0, length = 0; place < count; ++place) {
        length = helps(valueOf(moveAt(place))) ? length + 1 : 0;
        if (length > longest) {
            longest = length;
            last = place;
        }
    }
    if (longest == 0) {
        return std::nullopt;
    }
    // A cheapest plan stops at the near end, so that one is found more closely.
    Move nearest = moveAt(last - longest + 1);
    Move tooNear = last < longest ? nearest : moveAt(last - longest);
    for (int halving = 0; halving < halvings && nearest - tooNear > 1; ++halving) {
        const Move middle = std::midpoint(tooNear, nearest);
        (helps(valueOf(middle)) ? nearest : tooNear) = middle;
    }
    return std::pair(valueOf(nearest),
                     valueOf(last + 1 == count ? static_cast<Move>(all) : moveAt(last)));
}

/// New values that share one verdict.
struct ValueRun {
    double nearest;
    double tried;
    double farthest;
};

/// Each level by itself, and a number's two sides.
std::vector<ValueRun> valueRunsOf(const Axis& axis, bool levels)
{
    std::vector<ValueRun> runs;
    for (const Move end : {axis.lowest(), axis.highest()}) {
        const Move direction = end > 0 ? 1 : -1;
        for (Move move = end; levels && move != 0; move -= direction) {
            runs.push_back({axis.value(move), axis.value(move), axis.value(move)});
        }
        if (!levels && end != 0) {
            const double length =
                std::min<double>(std::abs(end), std::ceil(farthestTried * axis.spread()));
            runs.push_back({axis.value(direction),
                            axis.value(direction * static_cast<Move>(length)), axis.value(end)});
        }
    }
    return runs;
}

void narrowNumber(ActionRule& rule, const Axis& axis, const Helps& helps)
{
    const auto up = helpfulRun(axis, 1, helps);
    const auto down = helpfulRun(axis, -1, helps);
    if (!up && !down) {
        rule.change = Permission::Locked;
        return;
    }
    rule.change = !down ? Permission::Up : !up ? Permission::Down : Permission::Any;
    rule.min = down ? down->second : up->first;
    rule.max = up ? up->second : down->first;
}

} // namespace

/// Tries changes for one person. Each forecast is made when it is first needed.
class StepEvidence::ChangeTrials {
public:
    ChangeTrials(const std::vector<Context>& others, Values person)
        : m_others(others), m_person(std::move(person))
    {
    }

    /// The share of the other models in which it does not help. It stops counting once that is over
    /// `most`.
    double failures(Change change, std::optional<NodeId> held, double most)
    {
        Action action{change};
        if (held) {
            action.push_back({*held, m_person[*held]});
            std::ranges::sort(action, {}, &Change::node);
        }
        if (!m_others.empty()) {
            completeSwaps(m_others.front().model, m_person, action);
        }
        double share = 0;
        for (std::size_t at = 0;
             at < m_others.size() && share <= most && (at < clearRun || share > 0); ++at) {
            if (at == m_forecasts.size()) {
                m_forecasts.push_back(at > 0 && m_forecasts.front()
                                          ? m_forecasts.front()->under(m_others[at])
                                          : Forecast::of(m_others[at], m_person));
            }
            Result<Forecast>& forecast = m_forecasts[at];
            const auto after =
                forecast ? forecast->improvement(action, Scope::Individual, Precision::Search)
                         : Estimate();
            const bool helps =
                forecast && after &&
                after->value > forecast->abduction().chanceOf(Outcome::Favourable) + 1e-12;
            share += helps ? 0 : 1 / static_cast<double>(m_others.size());
        }
        return share;
    }

private:
    const std::vector<Context>& m_others;
    Values m_person;
    std::vector<Result<Forecast>> m_forecasts;
};

/// Gives the verdicts for one person, and adds them to those that are remembered.
class StepEvidence::Judge {
public:
    Judge(const StepEvidence& evidence, const Context& context, const Values& person)
        : m_evidence(evidence), m_context(context), m_person(person),
          m_key(person.begin(), person.end())
    {
        const std::scoped_lock lock(evidence.m_mutex);
        m_verdicts = evidence.m_known[m_key];
        m_own = std::exchange(evidence.m_lent[m_key], nullptr);
        evidence.m_lent.erase(m_key);
        if (!m_own) {
            m_own = std::make_shared<ChangeTrials>(evidence.m_others, person);
        }
    }

    bool helps(Change change, std::optional<NodeId> held = std::nullopt)
    {
        const auto [verdict, fresh] = m_verdicts.try_emplace({change.node, change.value, held});
        if (fresh) {
            const double failures = m_own->failures(change, held, failuresIfLikely);
            verdict->second =
                failures <= failuresIfShown ||
                (failures <= failuresIfLikely &&
                 typical(change.node).failures(change, held, failuresIfShown) <= failuresIfShown);
        }
        return verdict->second;
    }

    void remember()
    {
        const std::scoped_lock lock(m_evidence.m_mutex);
        if (m_evidence.m_known.size() > mostPeopleRemembered) {
            m_evidence.m_known.clear();
        }
        m_evidence.m_known[m_key].merge(m_verdicts);
    }

    /// Leaves the person's forecasts for the next judge of them.
    void handOn()
    {
        const std::scoped_lock lock(m_evidence.m_mutex);
        if (m_evidence.m_lent.size() >= mostTrialsKept) {
            m_evidence.m_lent.clear();
        }
        m_evidence.m_lent[m_key] = std::move(m_own);
    }

private:
    ChangeTrials& typical(NodeId node)
    {
        if (std::exchange(m_typicalOf, node) != node) {
            m_typical.emplace(m_evidence.m_others,
                              m_context.cdfs ? typicalPersonWith(node, m_person, m_context)
                                             : m_person);
        }
        return *m_typical;
    }

    const StepEvidence& m_evidence;
    const Context& m_context;
    const Values& m_person;
    std::vector<double> m_key;
    Verdicts m_verdicts;
    std::shared_ptr<ChangeTrials> m_own;
    std::optional<NodeId> m_typicalOf;
    std::optional<ChangeTrials> m_typical;
};

PerNode<ActionRule> StepEvidence::narrow(const Context& context, const Values& person) const
{
    Judge judge(*this, context, person);
    PerNode<ActionRule> rules = context.rules;
    for (const NodeId node : context.model.features()) {
        if (!mayActOn(context, Method::IcrIndividual, node) ||
            context.model.role(node) != CausalRole::Cause) {
            continue;
        }
        const Axis axis(context, node, person[node]);
        const Helps helps = [&](double value) { return judge.helps({node, value}); };
        if (!hasLevels(context.model.kind(node))) {
            narrowNumber(rules[node], axis, helps);
            continue;
        }
        for (Move move = axis.lowest(); move <= axis.highest(); ++move) {
            if (move != 0 && !helps(axis.value(move))) {
                rules[node].never.push_back({.to = axis.value(move)});
            }
        }
    }
    judge.remember();
    judge.handOn();
    return rules;
}

std::vector<Clash> StepEvidence::clashes(const Context& context, const Values& person,
                                         const ActionSpace& space) const
{
    Judge judge(*this, context, person);
    std::vector<Clash> found;
    for (const Axis& axis : space.axes()) {
        const NodeId cause = axis.node();
        for (const NodeId effect : context.model.graph().children(cause)) {
            if (context.model.role(effect) != CausalRole::Cause ||
                std::ranges::count(space.axes(), effect, &Axis::node) == 0 ||
                std::ranges::count(context.model.category(cause), effect) > 0) {
                continue;
            }
            for (const auto& [nearest, tried, farthest] :
                 valueRunsOf(axis, hasLevels(context.model.kind(cause)))) {
                if (!judge.helps({cause, tried}, effect)) {
                    found.push_back(
                        {cause, std::min(nearest, farthest), std::max(nearest, farthest), effect});
                }
            }
        }
    }
    judge.remember();
    return found;
}

} // namespace icr
