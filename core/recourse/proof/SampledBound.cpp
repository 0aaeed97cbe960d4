#include "core/recourse/proof/SampledBound.h"
#include "core/classifier/Classifier.h"
#include "core/model/MechanismRanges.h"

namespace icr {

static_assert(sampleSizeOf(Precision::Search).replicates *
                  sampleSizeOf(Precision::Search).drawsEach ==
              batchSize);

SampledBound::SampledBound(const Forecast& forecast, const ActionSpace& space, Method method,
                           std::vector<Clash> clashes)
    : BoxBound(forecast, space, method, std::move(clashes)),
      m_narrowed(forecast.abduction(), *forecast.context().draws),
      m_possible(forecast.abduction().chanceOf(Outcome::Unfavourable) > 0 ? Outcome::Unfavourable
                                                                          : Outcome::Favourable),
      m_values(model().size()), m_rooms(steps().size())
{
    for (const NodeId node : model().order()) {
        m_values[node] = LaneRange::of(ValueRange::of(startOf(node)));
    }
}

double SampledBound::bound(std::span<const MoveRange> /*box*/, double /*spare*/)
{
    Scratch room;

    const Lanes bounds = walk(0, m_possible, room.first(batchSize));
    return dot(bounds, Lanes::of(1), batchSize) / batchSize;
}

Lanes SampledBound::walk(std::size_t first, Outcome before, LaneBuffer out)
{
    for (std::size_t at = first; at < steps().size(); ++at) {
        Step& step = steps()[at];
        addWork(4 + step.parents.size());
        if (step.node == model().outcome()) {
            return overOutcome(at, out);
        }
        const LaneRange setTo = LaneRange::of(step.setTo);
        m_values[step.node] = step.set == Extent::Surely ? setTo
                              : step.set == Extent::Maybe
                                  ? joined(setTo, follow(step, before, m_rooms[at]), m_rooms[at])
                                  : follow(step, before, m_rooms[at]);
    }
    return accepts(out);
}

LaneRange SampledBound::follow(Step& step, Outcome before, RangeRoom& room)
{
    const LaneRange own = LaneRange::of(Lanes::of(forecast().person()[step.node]));
    if (step.reach == Extent::Never) {
        return own;
    }
    const Mechanism& mechanism = model().mechanism(step.node);
    NarrowedDraws::Noise noise{evidenceOf(step.node, before), nullptr};
    if (noise.evidence == nullptr) {
        noise.draws = forecast().context().draws->column(step.node, Precision::Search).data();
    } else if (!mechanism.isRevealedBy(*noise.evidence)) {
        noise = m_narrowed.of(step.node, before, Precision::Search);
    }
    LaneRange values = encloseDrawn(
        mechanism, noise.evidence, step.program.run(m_values, m_programRooms), {noise.draws}, room);
    addWork(columnWork * (3 + mechanism.levelCount()));
    if (constexpr double largest = std::numeric_limits<double>::max();
        !values.isWithin(-largest, largest)) {
        values =
            LaneRange::of(ValueRange{model().domain(step.node).min, model().domain(step.node).max});
    }
    return step.reach == Extent::Surely ? values : joined(values, own, room);
}

Lanes SampledBound::overOutcome(std::size_t at, LaneBuffer out)
{
    const auto followsOutcome = [&](const Step& later) {
        return later.set != Extent::Surely && later.reach != Extent::Never &&
               std::ranges::count(later.parents, model().outcome()) > 0;
    };
    if (!aimsAtImprovement(method()) &&
        std::ranges::none_of(steps().subspan(at + 1), followsOutcome)) {

        return walk(at + 1, m_possible, out);
    }
    if (isForSubpopulation(method())) {
        return afterOutcome(at, Outcome::Unfavourable, out);
    }
    Lanes sum = Lanes::of(0);
    Scratch room;
    for (const Outcome before : bothOutcomes) {
        if (const double prior = forecast().abduction().chanceOf(before); prior > 0) {
            sum = addScaled(sum, prior, afterOutcome(at, before, room.first(batchSize)), out);
        }
    }
    return sum;
}

Lanes SampledBound::afterOutcome(std::size_t at, Outcome before, LaneBuffer out)
{
    using enum Operation;
    const LaneRange chance = favourableChance(steps()[at], before, m_rooms[at]);
    if (aimsAtImprovement(method())) {
        return compute(Min, chance.high, Lanes::of(1), out);
    }
    Scratch first;
    Scratch second;
    m_values[model().outcome()] = LaneRange::of(Lanes::of(codeOf(Outcome::Unfavourable)));
    const Lanes without = walk(at + 1, before, out);
    m_values[model().outcome()] = LaneRange::of(Lanes::of(codeOf(Outcome::Favourable)));
    const Lanes gain = compute(Subtract, walk(at + 1, before, first.first(batchSize)), without,
                               first.first(batchSize));
    const Lanes atLowest = compute(Multiply, gain, chance.low, second.first(batchSize));
    const Lanes atHighest = compute(Multiply, gain, chance.high, first.first(batchSize));
    addWork(3 * columnWork);
    return compute(Add, without, compute(Max, atLowest, atHighest, first.first(batchSize)), out);
}

LaneRange SampledBound::favourableChance(Step& step, Outcome before, RangeRoom& room)
{
    const LaneRange any = LaneRange::of(ValueRange{0, 1});
    const Evidence* evidence = evidenceOf(step.node, before);
    if (evidence == nullptr && step.reach != Extent::Surely) {
        return any;
    }
    const LaneRange p = step.program.run(m_values, m_programRooms).outputs[0];
    addWork(6 * columnWork);
    if (!p.isWithin(-Domain::unbounded, Domain::unbounded)) {
        return any;
    }
    const auto chanceAt = [&](Lanes end, LaneBuffer out) {
        const Lanes allowed = nearestIn({.min = 0, .max = 1}, end, out);
        return model().mechanism(step.node).chanceOf(codeOf(Outcome::Favourable), evidence,
                                                     {&allowed, 1}, out);
    };
    return {chanceAt(p.low, room.low()), chanceAt(p.high, room.high())};
}

Lanes SampledBound::accepts(LaneBuffer out)
{
    const Context& context = forecast().context();
    const auto [scores, work] = context.classifier->highestScores(m_values, out);
    addWork(work);
    return compute(Operation::GreaterOrEqual, scores, Lanes::of(context.threshold - 1e-12), out);
}

} // namespace icr
