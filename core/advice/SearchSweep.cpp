#include "core/advice/SearchSweep.h"

#include "core/advice/FrontHypervolume.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"

namespace icr {

Result<BestCost> bestCostOf(const Context& context, const Values& person, RecourseOptions options,
                            const std::stop_token& stop)
{
    options.search = {};
    const auto found = findRecourse(context, person, options, {stop});
    ICR_TRY(found);
    const Recommendation& best = found->recommendations.front();
    if (stop.stop_requested()) {
        return failAsCancelled();
    }
    if (best.status != Status::Found || !(best.plan.cost > 0)) {
        return fail("{}, so there is no cost to compare",
                    best.status == Status::Unreachable
                        ? "no plan reaches this person's target"
                        : "this person reaches the target at no cost");
    }
    return BestCost{best.plan.cost, best.proof.kind == Proof::Kind::Complete, best.target};
}

std::vector<const SearchSetting*> sweptSettings()
{
    std::vector<const SearchSetting*> settings;
    for (const SearchSetting& setting : searchSettings()) {
        if (setting.member != decltype(setting.member)(&SearchOptions::localSearch)) {
            settings.push_back(&setting);
        }
    }
    return settings;
}

Result<std::vector<double>> parseSweepValues(std::string_view text, const SearchSetting& setting)
{
    const bool isWhole = setting.is<SearchSetting::Count>() || setting.is<SearchSetting::Switch>();
    const std::string spaced = replaceAll(text, ",", " ");
    std::vector<double> values;
    for (const std::string_view word : split(spaced, ' ')) {
        const std::optional<double> value = parseNumber(word);
        if (value && *value >= setting.least && *value <= setting.most &&
            (!isWhole || *value == std::floor(*value))) {
            values.push_back(*value);
        } else if (!word.empty()) {
            return fail("{} must be a {} from {} to {}, not {}", setting.key,
                        isWhole ? "whole number" : "number", setting.least, setting.most,
                        quote(word));
        }
    }
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
    if (values.empty() || values.size() > mostSweepValues) {
        return fail("a sweep takes from 1 to {} values, not {}", mostSweepValues, values.size());
    }
    return values;
}

Result<SearchSweep> sweepSearch(const Context& context, const Values& person,
                                const RecourseOptions& options, const SweepRequest& request,
                                const FitControl& control)
{
    const auto best = bestCostOf(context, person, options, control.stop);
    ICR_TRY(best);
    const double reference = referenceCost(context, person);
    std::vector<Result<SweepRun>> runs(request.values.size() * request.seeds, failAsCancelled());
    forEachCounted(runs.size(), control, [&](std::size_t at) {
        SweepRun run{request.values[at / request.seeds], at % request.seeds + 1};
        Context seeded = context;
        seeded.seed = derive(context.seed, run.seed);
        RecourseOptions own = options;
        own.aim.reset();
        own.targets = {best->target};
        own.outOfReach = OutOfReach::MostConfident;
        own.search.localSearch = false;
        request.setting->set(own.search, run.value);
        const auto measure = [&](const SearchProgress& progress) {
            run.hypervolume = frontHypervolume(progress.front, reference);
        };
        runs[at] = findRecourse(seeded, person, own, {control.stop, measure})
                       .map([&](const Recourse& found) {
                           const Recommendation& cheapest = found.recommendations.front();
                           run.generations = found.generations;
                           run.evaluations = found.evaluations;
                           run.cost = cheapest.status == Status::Found
                                          ? std::optional(cheapest.plan.cost)
                                          : std::nullopt;
                           return run;
                       });
    });
    SearchSweep sweep{request, *best};
    for (const Result<SweepRun>& run : runs) {
        ICR_TRY(run);
        sweep.runs.push_back(*run);
    }
    return control.stop.stop_requested() ? failAsCancelled()
                                         : Result<SearchSweep>(std::move(sweep));
}

} // namespace icr
