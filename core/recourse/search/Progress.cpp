#include "core/recourse/search/Progress.h"

namespace icr {
namespace {

constexpr std::size_t mostWatched = 1000;

TradeOff tradeOffOf(Objectives objectives)
{
    return {objectives.first, -objectives.second};
}

Breeding breedingOf(const Mating& mating, std::span<const Contender> contenders,
                    const ActionSpace& space)
{
    Breeding breeding;
    std::size_t at = 0;
    for (const Genome& genome :
         {mating.parents[0], mating.parents[1], mating.crossed, mating.mutated}) {
        space.translate(Moves(genome.begin(), genome.end()), breeding.actions[at++]);
    }
    std::ranges::transform(mating.places, breeding.tradeOffs.begin(), [&](std::size_t place) {
        return tradeOffOf(contenders[place].objectives);
    });
    return breeding;
}

} // namespace

SearchProgress progressOf(const Generation& generation, std::size_t evaluations,
                          const ActionSpace& space)
{
    SearchProgress progress{generation.number, evaluations, generation.hypervolume};
    for (std::size_t member = 0; member < generation.population.size(); ++member) {
        if (const TradeOff own = tradeOffOf(generation.population[member]); own.confidence >= 0) {
            (member < generation.frontSize ? progress.front : progress.dominated).push_back(own);
        }
    }
    if (generation.contenders.size() > mostWatched) {
        return progress;
    }
    for (const auto& [objectives, rank, isChild, survives] : generation.contenders) {
        if (objectives.second <= 0) {
            progress.contenders.push_back(
                {tradeOffOf(objectives), static_cast<std::uint16_t>(rank), isChild, survives});
        }
    }
    if (generation.mating != nullptr) {
        progress.breeding = breedingOf(*generation.mating, generation.contenders, space);
    }
    return progress;
}

} // namespace icr
