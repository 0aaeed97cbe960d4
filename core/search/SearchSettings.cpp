#include "core/search/SearchSettings.h"

#include <array>

namespace icr {

std::span<const SearchSetting> searchSettings()
{
    static const auto settings = std::to_array<SearchSetting>({
        {&SearchOptions::populationSize, "population", "--population", "Population",
         "How many actions each generation of NSGA-II keeps", minPopulation, maxPopulation},
        {&SearchOptions::generations, "generations", "--generations", "Generations",
         "The most generations that a search runs", 1, maxGenerations},
        {&SearchOptions::crossoverProbability, "crossover", "--crossover", "Crossover",
         "The probability that two parent actions are mixed"},
        {&SearchOptions::mutationProbability, "mutation", "--mutation", "Mutation",
         "The probability that each variable of a new action is changed at random", 0, 1,
         "automatic"},
        {&SearchOptions::patience, "patience", "--patience", "Patience",
         "Stop once this many generations in a row have not improved the front; 0 never does", 0,
         maxGenerations, "never stop"},
        {&SearchOptions::scouting, "scouting", "--random-start", "Start from scouted actions",
         "Seeding the first population with good actions on one variable. Without it, NSGA-II "
         "starts at random"},
        {&SearchOptions::localSearch, "localSearch", "--no-local-search",
         "Finish with a local search",
         "The search on the step grid after NSGA-II, and the proof. Without them, plans may be "
         "dearer"},
    });
    return settings;
}

std::optional<double> SearchSetting::valueIn(const SearchOptions& options) const
{
    return std::visit([&](auto own) { return std::optional<double>(options.*own); }, member);
}

void SearchSetting::set(SearchOptions& options, double value) const
{
    if (is<OptionalProbability>() && value < 0) {
        return (options.*std::get<OptionalProbability>(member)).reset();
    }
    std::visit(
        [&]<class Value>(Value SearchOptions::*own) { options.*own = static_cast<Value>(value); },
        member);
}

Result<void> validate(const SearchOptions& options)
{
    for (const SearchSetting& setting : searchSettings()) {
        const double value = setting.valueIn(options).value_or(setting.least);
        if (!(value >= setting.least && value <= setting.most)) {
            return fail("{} must be from {} to {}, not {}", setting.key, setting.least,
                        setting.most, value);
        }
    }
    return {};
}

} // namespace icr
