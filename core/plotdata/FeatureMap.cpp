#include "core/plotdata/FeatureMap.h"

#include "core/advice/Appraisal.h"
#include "core/base/DiagnosticWords.h"
#include "core/recourse/confidence/Forecast.h"

namespace icr {

MapSide mapSideFor(const Context& context, NodeId node, std::span<const double> wanted)
{
    if (const auto& levels = context.model.levels(node); !levels.empty()) {
        return {node, -0.5, static_cast<double>(levels.size()) - 0.5};
    }
    MapSide side{node, context.summaries[node].firstPercentile,
                 context.summaries[node].lastPercentile};
    for (const double value : wanted) {
        side.low = std::min(side.low, value);
        side.high = std::max(side.high, value);
    }
    const double room = std::max(0.06 * (side.high - side.low), context.step(node) / 2);
    return {node, side.low - room, side.high + room};
}

Result<FeatureMap> mapFeatures(const Context& context, const Values& person, MapSide across,
                               MapSide up, std::size_t columns, const std::stop_token& stop)
{
    for (const NodeId node : {across.node, up.node}) {
        if (isGap(person[node])) {
            return refuse(DiagnosticCode::StepFromGap, {context.model.name(node)});
        }
    }
    auto forecast = Forecast::of(context, person);
    ICR_TRY(forecast);
    const auto changeAt = [&](MapSide side, std::size_t place) {
        const double share = static_cast<double>(place) / static_cast<double>(columns - 1);
        Domain domain = context.model.domain(side.node);
        // Steps that are not much wider than the grid's would only make the lines ragged.
        domain.whole = domain.whole && (!context.model.levels(side.node).empty() ||
                                        4 * (side.high - side.low) < static_cast<double>(columns));
        return Change{side.node, domain.nearest(std::lerp(side.low, side.high, share))};
    };
    const auto valueOf = [](const Result<Estimate>& estimate) {
        return estimate ? estimate->value : gap;
    };

    FeatureMap map{across, up, columns};
    std::map<std::pair<double, double>, std::array<double, 3>> known;
    for (std::size_t cell = 0; cell < columns * columns; ++cell) {
        if (stop.stop_requested()) {
            return failAsCancelled();
        }
        const Change first = changeAt(across, cell % columns);
        const Change second = changeAt(up, cell / columns);
        const auto [entry, isNew] = known.try_emplace({first.value, second.value});
        if (isNew) {
            const Action action =
                withChange(withChange({}, first, person, context), second, person, context);
            entry->second = {
                valueOf(forecast->improvement(action, Scope::Individual, Precision::Search)),
                valueOf(forecast->acceptance(action, Scope::Individual, Precision::Search)),
                forecast->score(action)};
        }
        map.improvement.push_back(entry->second[0]);
        map.acceptance.push_back(entry->second[1]);
        map.score.push_back(entry->second[2]);
    }
    return map;
}

} // namespace icr
