#include "core/advice/Measuring.h"

#include "core/base/Numbers.h"

#include <map>

namespace icr {
namespace {

std::vector<double> valuesToTry(const Abduction& abduction, NodeId node)
{
    const Model& model = abduction.model();
    std::map<double, double> weights;
    for (const Abduction& own : abduction.completions()) {
        weights[own.completed()[node]] += own.weight();
    }
    std::vector<double> values;
    double below = 0;
    for (const auto& [value, weight] : weights) {
        const auto holds = [&, own = weight](double share) {
            return below <= share && share < below + own;
        };
        if (hasLevels(model.kind(node)) ? weight >= 0.05 : holds(0.1) || holds(0.9)) {
            values.push_back(model.domain(node).nearest(roundToDigits(value, 3)));
        }
        below += weight;
    }
    return values;
}

} // namespace

std::optional<Diagnostic> worthMeasuring(const Forecast& forecast, const Action& action)
{
    const Model& model = forecast.context().model;
    Diagnostic best{.code = DiagnosticCode::GapsMatterLittle};
    // Less would not show in whole percentages.
    double widest = 0.015;
    for (const NodeId node : forecast.abduction().unknowns().nodes) {
        if (model.isHidden(node) || model.definition(node).computed) {
            continue;
        }
        std::map<double, double> byChance;
        for (const double value : valuesToTry(forecast.abduction(), node)) {
            Values person = forecast.person();
            person[node] = value;
            if (auto known = Forecast::of(forecast.context(), std::move(person))) {
                if (const auto chance =
                        known->improvement(action, Scope::Individual, Precision::Search)) {
                    byChance[chance->value] = value;
                }
            }
        }
        if (!byChance.empty() && byChance.rbegin()->first - byChance.begin()->first > widest) {
            const auto [worst, ofWorst] = *byChance.begin();
            const auto [most, ofMost] = *byChance.rbegin();
            widest = most - worst;
            best = {.code = DiagnosticCode::WorthMeasuring,
                    .variables = {model.name(node)},
                    .texts = {model.format(node, ofMost), model.format(node, ofWorst)},
                    .numbers = {100 * most, 100 * worst}};
        } else if (best.code == DiagnosticCode::GapsMatterLittle) {
            best.variables.push_back(model.name(node));
        }
    }
    return best.variables.empty() ? std::nullopt : std::optional(std::move(best));
}

} // namespace icr
