#include "core/model/LinkedValues.h"

#include "core/model/ModelState.h"

#include <algorithm>

namespace icr {

namespace {

bool shareCategory(const Model& model, NodeId a, NodeId b)
{
    return a != b && std::ranges::count(model.category(a), b) > 0;
}

bool entersAnother(const Model& model, const Action& action, NodeId node)
{
    return std::ranges::any_of(action, [&](const Change& other) {
        return other.value == 1 && shareCategory(model, node, other.node);
    });
}

/// Of a number.
double atQuantile(const Mechanism& mechanism, Parameters parameters, double quantile)
{
    double room = 0;
    return mechanism.recompute(nullptr, parameters, Lanes::of(mechanism.prepareDraw(quantile)),
                               {&room, 1})[0];
}

/// The noise of a computed number is its rounding.
bool differsOnlyByNoise(const Mechanism& mechanism, Parameters parameters, double value)
{
    constexpr double tail = 1e-12;
    return mechanism.levelCount() == 0 && atQuantile(mechanism, parameters, tail) <= value &&
           value <= atQuantile(mechanism, parameters, 1 - tail);
}

double withoutNoise(const Mechanism& mechanism, Parameters parameters)
{
    double room = 0;
    for (std::size_t level = 0; level < mechanism.levelCount(); ++level) {
        if (mechanism.chanceOf(static_cast<double>(level), nullptr, parameters, {&room, 1})[0] >=
            0.5) {
            return static_cast<double>(level);
        }
    }
    return mechanism.levelCount() > 0 ? 0 : atQuantile(mechanism, parameters, 0.5);
}

} // namespace

std::optional<NodeId> heldMember(const Model& model, const Values& person, NodeId node)
{
    const std::vector<NodeId>& members = model.category(node);
    const auto held =
        std::ranges::find(members, 1.0, [&](NodeId member) { return person[member]; });
    return held == members.end() ? std::nullopt : std::optional(*held);
}

void completeSwaps(const Model& model, const Values& person, Action& action)
{
    const std::size_t count = action.size();
    for (std::size_t at = 0; at < count; ++at) {
        const auto held =
            action[at].value == 1 ? heldMember(model, person, action[at].node) : std::nullopt;
        if (held && std::ranges::count(action, *held, &Change::node) == 0) {
            action.push_back({*held, 0});
        }
    }
    if (action.size() > count) {
        std::ranges::sort(action, {}, &Change::node);
    }
}

Action stepsOf(const Model& model, Action action)
{
    const Action whole = action;
    std::erase_if(action, [&](const Change& change) {
        return change.value == 0 && entersAnother(model, whole, change.node);
    });
    return action;
}

Action withoutStep(const Model& model, Action action, NodeId node)
{
    std::erase_if(action, [&](const Change& change) {
        return change.node == node || shareCategory(model, node, change.node);
    });
    return action;
}

bool entersTwice(const Model& model, const Action& action)
{
    return std::ranges::any_of(action, [&](const Change& change) {
        return change.value == 1 && !model.category(change.node).empty() &&
               entersAnother(model, action, change.node);
    });
}

Values withComputed(const Model& model, Values values, const Values* before)
{
    if (model.computed().empty()) {
        return values;
    }
    ModelState state(model);
    state.load(values);
    for (const NodeId node : model.computed()) {
        const auto differs = [&](NodeId other) {
            return !isSameNumber(values[other], (*before)[other]);
        };
        if (std::ranges::any_of(model.graph().parents(node),
                                [&](NodeId parent) { return isGap(values[parent]); })) {
            continue;
        }
        if (before != nullptr &&
            (differs(node) || std::ranges::none_of(model.graph().parents(node), differs))) {
            continue;
        }
        if (const auto parameters = state.parameters(node);
            parameters && (before != nullptr ||
                           !differsOnlyByNoise(model.mechanism(node), *parameters, values[node]))) {
            values[node] = withoutNoise(model.mechanism(node), *parameters);
            state.set(node, Lanes::of(values[node]));
        }
    }
    return values;
}

} // namespace icr
