#include "core/recourse/proof/ConfidenceBound.h"

#include "core/classifier/Classifier.h"
#include "core/model/MechanismRanges.h"
#include "core/model/Moderation.h"

#include <algorithm>
#include <utility>

namespace icr {
namespace {

/// Beyond this many combinations, a variable's levels are bounded together.
constexpr double mostBoundedCombinations = 128;

/// Of the equation of a binary variable, if it is a sigmoid.
constexpr std::size_t logOddsOutput = 1;

/// The outcome's equation as it is written, whose log-odds may be a sum.
const Program& plainOutcomeOf(const Model& model)
{
    const Moderation* moderation = model.moderation();
    return (moderation != nullptr ? *moderation->plain : model.mechanism(model.outcome()))
        .program();
}

Knapsack::Term termsOf(const Forecast& forecast, Method method)
{
    const Context& context = forecast.context();
    if (!aimsAtImprovement(method)) {
        return [&context](NodeId node, double value) {
            return ValueRange::of(context.classifier->termOf(node, value).value_or(0))
                .padded(1e-12);
        };
    }
    PerNode<ValueRange> own(context.model.size());
    for (const NodeId node : context.model.order()) {
        own[node] = ValueRange::of(forecast.abduction().completed()[node]);
    }
    return [own, program = RangeProgram(plainOutcomeOf(context.model))](NodeId node,
                                                                        double value) mutable {
        const ValueRange before = std::exchange(own[node], ValueRange::of(value));
        const ValueRange logOdds = program.run(own)[logOddsOutput];
        own[node] = before;
        const double error = program.roundingOfSums();
        return std::isfinite(error) ? ValueRange{logOdds.low - error, logOdds.high + error}
                                    : ValueRange();
    };
}

/// The largest mean of the bounds under any chances within the ranges that add up to 1.
double largestMean(std::span<const ValueRange> chances, std::span<double> bounds)
{
    double mean = 0;
    double left = 1;
    for (std::size_t level = 0; level < chances.size(); ++level) {
        mean += chances[level].low * bounds[level];
        left -= chances[level].low;
    }
    for (std::size_t turn = 0; turn < chances.size() && left > 0; ++turn) {
        const auto best = std::ranges::max_element(bounds);
        const ValueRange chance = chances[static_cast<std::size_t>(best - bounds.begin())];
        const double added = std::min(left, chance.high - chance.low);
        mean += added * std::exchange(*best, -1);
        left -= added;
    }
    return mean;
}

} // namespace

ConfidenceBound::ConfidenceBound(const Forecast& forecast, const ActionSpace& space, Method method,
                                 std::vector<Clash> clashes)
    : BoxBound(forecast, space, method, std::move(clashes)), m_values(model().size()),
      m_knapsack(space, termsOf(forecast, method)), m_plainOutcome(plainOutcomeOf(model()))
{
    if (model().moderation() != nullptr) {
        m_divisor.emplace(model().moderation()->divisor.program());
    }
    for (const NodeId node : model().order()) {
        m_values[node] = ValueRange::of(startOf(node));
    }
    findSummands();
}

void ConfidenceBound::findSummands()
{
    NodeSet changing(model().size());
    for (const Step& step : steps()) {
        changing[step.node] = true;
    }
    const auto stepOf = [this](NodeId node) {
        return std::ranges::find(steps(), node, &Step::node);
    };
    for (std::size_t axis = 0; axis < space().size(); ++axis) {
        const NodeId node = space().axes()[axis].node();
        const bool addsApart =
            aimsAtImprovement(method())
                ? std::ranges::count(model().graph().parents(model().outcome()), node) > 0 &&
                      m_plainOutcome.addsApart(logOddsOutput, node, changing)
                : forecast().context().classifier->termOf(node, 0).has_value();
        if (addsApart && model().category(node).empty() && stepOf(node) != steps().end()) {
            m_summands.push_back({axis, &*stepOf(node)});
        }
    }
}

std::size_t ConfidenceBound::work() const
{
    return BoxBound::work() + m_knapsack.work() + m_plainOutcome.work() +
           (m_divisor ? m_divisor->work() / 4 : 0);
}

double ConfidenceBound::bound(std::span<const MoveRange> box, double spare)
{
    m_held.clear();
    m_knapsack.clear();
    for (const auto [axis, step] : m_summands) {
        // One that may follow its causes is not at the value that its move says.
        const bool staysPut = step->reach == Extent::Never || step->set == Extent::Surely;
        if (staysPut && std::isfinite(spare) && m_knapsack.add(axis, box[axis])) {
            m_held.emplace_back(step->node,
                                ValueRange::of(space().axes()[axis].value(box[axis].nearest())));
        }
    }
    m_gain = m_knapsack.mostGain(std::max(spare, 0.0));
    return walk({});
}

void ConfidenceBound::swapHeld()
{
    for (auto& [node, other] : m_held) {
        std::swap(m_values[node], other);
    }
}

ValueRange ConfidenceBound::follow(Step& step, Outcome before)
{
    const Extent reach = step.reach;
    const ValueRange own = ValueRange::of(forecast().person()[step.node]);
    if (reach == Extent::Never) {
        return own;
    }
    const Mechanism& mechanism = model().mechanism(step.node);
    const Evidence* evidence = method() == Method::Ce ? nullptr : evidenceOf(step.node, before);
    const Domain& domain = model().domain(step.node);
    const bool revealed =
        mechanism.levelCount() == 0 && evidence != nullptr && mechanism.isRevealedBy(*evidence);
    const ValueRange values = revealed
                                  ? encloseValue(mechanism, *evidence, step.program.run(m_values))
                                  : ValueRange{domain.min, domain.max};
    return reach == Extent::Surely && method() != Method::Ce ? values : values.joined(own);
}

double ConfidenceBound::walk(Walk path)
{
    for (; path.step < steps().size(); ++path.step) {
        Step& step = steps()[path.step];
        const NodeId node = step.node;
        addWork(4 + step.parents.size());
        if (node == model().outcome()) {
            return overOutcome(path);
        }
        const auto levels = static_cast<double>(model().mechanism(node).levelCount());
        // A person keeps their level while its causes stay, so their chances also hold if nothing
        // reaches it. Fresh noise is drawn only where something does.
        const bool summable =
            method() != Method::Ce && levels > 0 &&
            levels * path.combinations <= mostBoundedCombinations &&
            step.reach >= (isForSubpopulation(method()) ? Extent::Surely : Extent::Maybe);
        if (summable && step.set != Extent::Surely) {
            path.combinations *= step.set == Extent::Maybe ? 2 : 1;
            const double following = overLevels(path, evidenceOf(node, path.before));
            m_values[node] = step.setTo;
            return step.set == Extent::Never
                       ? following
                       : std::max(following, walk({path.step + 1, path.before, path.combinations}));
        }
        m_values[node] = step.set == Extent::Surely  ? step.setTo
                         : step.set == Extent::Maybe ? step.setTo.joined(follow(step, path.before))
                                                     : follow(step, path.before);
    }
    return finish();
}

double ConfidenceBound::overLevels(Walk path, const Evidence* evidence)
{
    Step& step = steps()[path.step];
    const Mechanism& mechanism = model().mechanism(step.node);
    const std::size_t count = mechanism.levelCount();
    std::vector<ValueRange> chances(count);
    std::vector<double> bounds(count);
    encloseChances(mechanism, evidence, step.program.run(m_values), chances, step.program.tails());
    addWork(8 * count);
    for (std::size_t level = 0; level < count; ++level) {
        if (chances[level].high > 0) {
            m_values[step.node] = ValueRange::of(static_cast<double>(level));
            bounds[level] =
                walk({path.step + 1, path.before, path.combinations * static_cast<double>(count)});
        }
    }
    return largestMean(chances, bounds);
}

ValueRange ConfidenceBound::chanceByKnapsack()
{
    swapHeld();
    const ValueRange logOdds = m_plainOutcome.run(m_values)[logOddsOutput];
    swapHeld();
    ValueRange most = ValueRange::of(logOdds.high + m_gain + m_plainOutcome.roundingOfSums());
    if (m_divisor) {
        most = enclose(Operation::Divide, most, m_divisor->run(m_values)[0]);
    }
    return enclose(Operation::Sigmoid, {-Domain::unbounded, most.high});
}

double ConfidenceBound::overOutcome(Walk path)
{
    Step& step = steps()[path.step];
    const NodeId y = step.node;
    const Extent reach = step.reach;
    const auto staysAt = [&](Outcome outcome) {
        m_values[y] = ValueRange::of(codeOf(outcome));
        return aimsAtImprovement(method()) ? codeOf(outcome)
                                           : walk({path.step + 1, outcome, path.combinations});
    };
    const auto follows = [&](Outcome before) {
        if (!aimsAtImprovement(method())) {
            return overLevels({path.step, before, path.combinations}, evidenceOf(y, before));
        }
        std::array<ValueRange, 2> chances;
        const ValueRange p = m_held.empty() ? step.program.run(m_values)[0] : chanceByKnapsack();
        encloseChances(model().mechanism(y), evidenceOf(y, before), {&p, 1}, chances);
        return chances[1].high;
    };
    if (isForSubpopulation(method())) {
        // A subgroup's outcome that nothing reaches has some chance between those of its two
        // values.
        return reach == Extent::Surely
                   ? follows(Outcome::Unfavourable)
                   : std::max(staysAt(Outcome::Unfavourable), staysAt(Outcome::Favourable));
    }
    double sum = 0;
    for (const Outcome before : bothOutcomes) {
        if (const double prior = forecast().abduction().chanceOf(before); prior > 0) {
            sum += prior * (reach == Extent::Never ? staysAt(before) : follows(before));
        }
    }
    return sum;
}

double ConfidenceBound::finish()
{
    const Context& context = forecast().context();
    swapHeld();
    Classifier::HighestScore highest = context.classifier->highestScore(m_values);
    swapHeld();
    if (m_gain > 0) {
        highest.score =
            sigmoid(std::log(highest.score) - std::log1p(-highest.score) + m_gain) + 1e-14;
    }
    addWork(highest.work);
    return method() == Method::Ce ? highest.score : highest.score >= context.threshold ? 1 : 0;
}

} // namespace icr
