#include "core/project/editing/ArrowCurves.h"

#include "core/kernels/Kernels.h"
#include "core/model/Mechanism.h"
#include "core/model/ModelState.h"
#include "core/model/Sampling.h"
#include "core/project/document/Scenario.h"
#include "core/project/document/Variables.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

constexpr std::size_t tracedPeople = 200;
constexpr std::size_t tracedPlaces = 41;

/// A variable's levels, or even steps from its 3rd percentile to its 97th.
std::vector<double> placesOf(const Model& model, NodeId node, std::vector<double> values)
{
    const std::size_t levels = model.levels(node).size();
    std::ranges::sort(values);
    const std::size_t tail = 3 * values.size() / 100;
    std::vector<double> places(levels > 0 ? levels : tracedPlaces);
    for (std::size_t at = 0; at < places.size(); ++at) {
        const auto place = static_cast<double>(at);
        places[at] = levels > 0 ? place
                                : model.domain(node).nearest(
                                      std::lerp(values[tail], values[values.size() - 1 - tail],
                                                place / (tracedPlaces - 1)));
    }
    places.erase(std::ranges::unique(places).begin(), places.end());
    return places;
}

double meanResponse(const Mechanism& mechanism, Parameters parameters)
{
    Scratch scratch;
    const LaneBuffer room = scratch.first(tracedPeople);
    const auto mean = [](Lanes lanes) {
        return dot(Lanes::of(1.0 / tracedPeople), lanes, tracedPeople);
    };
    if (mechanism.levelCount() == 0) {
        return mean(
            mechanism.recompute(nullptr, parameters, Lanes::of(mechanism.prepareDraw(0.5)), room));
    }
    const auto chanceOf = [&](std::size_t level) {
        return mean(mechanism.chanceOf(static_cast<double>(level), nullptr, parameters, room));
    };
    if (mechanism.kind() == ValueKind::Unordered) {
        return chanceOf(mechanism.levelCount() - 1);
    }
    double sum = 0;
    for (std::size_t level = 1; level < mechanism.levelCount(); ++level) {
        sum += static_cast<double>(level) * chanceOf(level);
    }
    return sum;
}

void judgeCurve(ArrowCurve& curve, double range, bool hasOrder)
{
    double up = 0;
    double down = 0;
    for (std::size_t at = 1; at < curve.points.size(); ++at) {
        const double step = curve.points[at].y - curve.points[at - 1].y;
        (step > 0 ? up : down) += std::abs(step);
    }
    const auto [lowest, highest] = std::ranges::minmax(curve.points, {}, &Point::y);
    curve.strength = range > 0 ? std::min(1.0, (highest.y - lowest.y) / range) : 0;
    if (hasOrder && std::min(up, down) < 0.15 * std::max(up, down)) {
        curve.direction = up > down ? Trend::Rises : Trend::Falls;
    }
}

} // namespace

Result<ArrowCurves> traceArrows(const Project& project, const std::stop_token& stop)
{
    std::vector<VariableDefinition> definitions(project.variables.size());
    std::ranges::transform(project.variables, definitions.begin(), &ProjectVariable::definition);
    const auto model = modelWithoutOutcome(std::move(definitions));
    ICR_TRY(model);
    const auto people = sample(*model, tracedPeople, sampleSeedOf(project), stop);
    ICR_TRY(people);

    PerNode<std::vector<double>> columns(model->size());
    PerNode<std::vector<double>> places(model->size());
    ModelState state(*model);
    for (const NodeId node : model->features()) {
        if (stop.stop_requested()) {
            return failAsCancelled();
        }
        for (const Values& person : *people) {
            columns[node].push_back(person[node]);
        }
        places[node] = placesOf(*model, node, columns[node]);
        state.set(node, {columns[node].data()});
    }
    ArrowCurves curves;
    for (const NodeId effect : model->features()) {
        const bool unordered = model->kind(effect) == ValueKind::Unordered;
        for (const NodeId cause : model->graph().parents(effect)) {
            ArrowCurve curve;
            for (const double place : places[cause]) {
                state.set(cause, Lanes::of(place));
                if (const auto parameters = state.parameters(effect, tracedPeople)) {
                    curve.points.push_back(
                        {place, meanResponse(model->mechanism(effect), *parameters)});
                }
            }
            state.set(cause, {columns[cause].data()});
            if (curve.points.size() > 1) {
                judgeCurve(curve, unordered ? 1 : places[effect].back() - places[effect].front(),
                           !unordered && model->kind(cause) != ValueKind::Unordered);
                curves[{project.variables[indexOf(cause)].id,
                        project.variables[indexOf(effect)].id}] = std::move(curve);
            }
        }
    }
    return curves;
}

} // namespace icr
