#include "core/study/Enactment.h"

#include "core/model/Intervention.h"

namespace icr {

namespace {

/// With unknown variables at values that are drawn given the features and the outcome.
const Abduction& drawnCompletion(const Abduction& abduction, Outcome outcome, Random random)
{
    double left = random.uniform() * abduction.chanceOf(outcome);
    const Abduction* drawn = &abduction;
    for (const Abduction& own : abduction.completions()) {
        if (left > 0 && own.chanceOf(outcome) > 0) {
            drawn = &own;
            left -= own.weight() * own.chanceOf(outcome);
        }
    }
    return *drawn;
}

} // namespace

Result<Values> enactUnderModel(const Model& model, const Values& row, Seed noise,
                               const Action& action)
{
    const auto abduction = Abduction::of(model, row);
    ICR_TRY(abduction);
    const Outcome seen = row[model.outcome()] == 1 ? Outcome::Favourable : Outcome::Unfavourable;
    const Outcome other = seen == Outcome::Favourable ? Outcome::Unfavourable : Outcome::Favourable;
    // A model that rules out the row's outcome has no noise for it.
    const Outcome before = abduction->chanceOf(seen) > 0 ? seen : other;

    const Abduction& known =
        drawnCompletion(*abduction, before, Random(derive(noise, model.size())));
    Values values = known.completed();
    values[model.outcome()] = codeOf(before);
    ModelState state(model);
    state.load(values);
    std::ranges::for_each(model.features(), [&](NodeId node) {
        if (isGap(values[node])) {
            state.set(node, Lanes::of(0));
        }
    });
    auto after = carryOut(
        action, Intervention(model, action), model, state, [&](NodeId node, Parameters parameters) {
            if (known.unknowns().idle[node]) {
                return state.lanes()[node][0];
            }
            const Mechanism& mechanism = model.mechanism(node);
            const double draw =
                mechanism.prepareDraw(Random(derive(noise, indexOf(node))).uniform());
            double room = 0;
            return mechanism.recompute(&known.evidence(node, before), parameters, Lanes::of(draw),
                                       {&room, 1})[0];
        });
    // What was missing is still missing when the person comes back.
    for (const NodeId node : after ? model.features() : std::vector<NodeId>()) {
        (*after)[node] = isGap(row[node]) ? gap : (*after)[node];
    }
    return after;
}

} // namespace icr
