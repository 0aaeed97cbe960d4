#include "core/study/Enactment.h"

#include "core/model/Intervention.h"

namespace icr {

Result<Values> enactUnderModel(const Model& model, const Values& row, Seed noise,
                               const Action& action)
{
    const auto abduction = Abduction::of(model, row);
    ICR_TRY(abduction);
    const Outcome seen = row[model.outcome()] == 1 ? Outcome::Favourable : Outcome::Unfavourable;
    const Outcome other = seen == Outcome::Favourable ? Outcome::Unfavourable : Outcome::Favourable;
    // A model that rules out the row's outcome has no noise for it.
    const Outcome before = abduction->chanceOf(seen) > 0 ? seen : other;

    Values values = row;
    values[model.outcome()] = codeOf(before);
    ModelState state(model);
    state.load(values);
    return carryOut(action, Intervention(model, action), model, state,
                    [&](NodeId node, Parameters parameters) {
                        const Mechanism& mechanism = model.mechanism(node);
                        const double draw =
                            mechanism.prepareDraw(Random(derive(noise, indexOf(node))).uniform());
                        double room = 0;
                        return mechanism.recompute(&abduction->evidence(node, before), parameters,
                                                   Lanes::of(draw), {&room, 1})[0];
                    });
}

} // namespace icr
