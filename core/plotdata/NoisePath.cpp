#include "core/plotdata/NoisePath.h"

#include "core/base/Text.h"
#include "core/model/Mechanism.h"
#include "core/model/ModelState.h"

#include <algorithm>
#include <cmath>

namespace icr {

Result<NoisePath> traceNoise(const Context& context, const Values& person,
                             const Appraisal& appraisal, NodeId node)
{
    const Model& model = context.model;
    std::vector<NodeId> causes = model.graph().parents(node);
    std::erase_if(causes, [&](NodeId parent) { return hasLevels(model.kind(parent)); });
    if (hasLevels(model.kind(node)) || causes.empty() ||
        model.graph().hasEdge({model.outcome(), node})) {
        return fail("the noise of {} cannot be drawn: that takes a number with a numeric cause, "
                    "which is no effect of the outcome",
                    quote(model.name(node)));
    }
    if (isGap(person[node]) || std::ranges::any_of(model.graph().parents(node), [&](NodeId cause) {
            return isGap(person[cause]);
        })) {
        return fail(
            "the noise of {} cannot be drawn, since this person has a gap in it or its causes",
            quote(model.name(node)));
    }
    const auto shiftOf = [&](NodeId cause) {
        return appraisal.valueAfter(cause, person) - person[cause];
    };
    NoisePath path{*std::ranges::max_element(causes, {}, [&](NodeId cause) {
        return std::abs(shiftOf(cause)) / context.summaries[cause].scale();
    })};
    const bool moves = shiftOf(path.cause) != 0;

    const Mechanism& mechanism = model.mechanism(node);
    ModelState state(model);
    state.load(person);
    const auto parameters = state.parameters(node);
    ICR_TRY(parameters);
    const Evidence evidence = mechanism.abduct(*parameters, person[node]);
    const auto standAt = [&](double share) {
        for (const NodeId cause : causes) {
            const double reach =
                moves || cause != path.cause ? shiftOf(cause) : context.summaries[cause].scale();
            state.set(cause, Lanes::of(person[cause] + share * reach));
        }
        return state.parameters(node).map([&](Parameters moved) {
            double room = 0;
            const auto valueWith = [&](const Evidence* known) {
                return mechanism.recompute(known, moved, Lanes::of(mechanism.prepareDraw(0.5)),
                                           {&room, 1})[0];
            };
            return NoisePath::Stand{state.lanes()[path.cause][0], valueWith(nullptr),
                                    valueWith(&evidence)};
        });
    };
    for (int tenth = -8; tenth <= 18; ++tenth) {
        if (const auto stand = standAt(tenth / 10.0)) {
            path.typical.push_back({stand->cause, stand->typical});
            path.own.push_back({stand->cause, stand->own});
        }
    }
    path.now = *standAt(0);
    if (const auto stand = standAt(1);
        stand && moves && std::ranges::count(appraisal.plan.action, node, &Change::node) == 0) {
        path.after = *stand;
    }
    return path;
}

} // namespace icr
