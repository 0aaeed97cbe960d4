#include "core/io/reports/PinsCsv.h"

#include "core/base/DiagnosticWords.h"
#include "core/io/tables/CsvWriter.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace icr {

std::string pinsCsv(std::span<const PinnedPlan> pins, std::span<const PinReview> reviews)
{
    CsvWriter csv;
    csv.texts({"name", "note", "person", "method", "target", "origin", "action", "cost", "q",
               "improvement", "improvement_low", "improvement_high", "acceptance", "warning",
               "model_changed", "cost_now", "improvement_now", "acceptance_now", "broken_rules"})
        .endRow();
    for (std::size_t at = 0; at < pins.size(); ++at) {
        const PinnedPlan& pin = pins[at];
        std::vector<std::string> steps(pin.steps.size());
        std::ranges::transform(pin.steps, steps.begin(), [](const PinnedStep& step) {
            return fmt::format("{} from {} to {}", step.change.name, step.from, step.to);
        });
        const Interval interval = pin.interval.value_or(Interval{gap, gap});
        const Plan now =
            reviews[at].now.value_or(Plan{.cost = gap, .improvement = {gap}, .acceptance = {gap}});
        csv.text(pin.name)
            .text(pin.note)
            .text(pin.person.name)
            .text(nameOf(pin.method))
            .number(pin.target)
            .text(pin.origin)
            .text(fmt::format("{}", fmt::join(steps, "; ")))
            .number(pin.cost)
            .number(pin.favourable)
            .number(pin.improvement.value)
            .number(interval.low)
            .number(interval.high)
            .number(pin.acceptance.value)
            .text(pin.warning)
            .number(reviews[at].modelChanged ? 1 : 0)
            .number(now.cost)
            .number(now.improvement.value)
            .number(now.acceptance.value)
            .text(describeAll(reviews[at].brokenRules, "; "))
            .endRow();
    }
    return csv.str();
}

} // namespace icr
