#include "core/study/Enactment.h"

#include "core/model/ModelState.h"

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
    std::vector<NodeId> touched;
    for (const Change& change : action) {
        touched.push_back(change.node);
        values[change.node] = change.value;
    }
    const NodeSet reached = model.graph().descendants(touched);
    ModelState state(model);
    state.load(values);
    for (const NodeId node : model.order()) {
        if (!reached[node] || std::ranges::count(touched, node) > 0) {
            continue;
        }
        const auto parameters = state.parameters(node);
        ICR_TRY(parameters);
        const Mechanism& mechanism = model.mechanism(node);
        const double draw = mechanism.prepareDraw(Random(derive(noise, indexOf(node))).uniform());
        double room = 0;
        values[node] = mechanism.recompute(&abduction->evidence(node, before), *parameters,
                                           Lanes::of(draw), {&room, 1})[0];
        state.set(node, Lanes::of(values[node]));
        ICR_TRY(state.checkFinite(node));
    }
    return values;
}

} // namespace icr
