#include "core/search/Nsga2.h"

#include "core/search/Ranking.h"
#include "core/search/Variation.h"

#include <algorithm>
#include <numeric>

namespace icr {
namespace {

/// A generation that grows the hypervolume by a smaller share than this has stagnated.
constexpr double leastProgress = 1e-4;

class Population {
public:
    Population(const Problem& problem, const BatchEvaluator& evaluate, const SearchOptions& options,
               Seed seed)
        : m_problem(problem), m_evaluate(evaluate), m_options(options), m_random(seed),
          m_width(problem.genes.size())
    {
        const std::size_t seeded = problem.seeds.size();
        const std::size_t size = options.populationSize;
        resize(std::max(size, seeded + size / 2));
        for (std::size_t member = 0; member < m_objectives.size(); ++member) {
            if (member < seeded) {
                std::ranges::copy(problem.seeds[member], genome(member).begin());
            } else {
                randomize(genome(member), problem.genes, m_random);
                limitActive(genome(member), problem.genes, problem.mostActive, m_random);
            }
        }
        evaluateFrom(0);
        select(m_objectives.size());
    }

    void advance()
    {
        const std::size_t parents = m_objectives.size();
        const double mutation =
            m_options.mutationProbability.value_or(std::min(0.5, 1 / static_cast<double>(m_width)));
        resize(2 * parents + parents % 2);
        bool hasExample = false;
        for (std::size_t child = parents; child < m_objectives.size(); child += 2) {
            const std::array chosen{tournament(), tournament()};
            std::ranges::copy(genome(chosen[0]), genome(child).begin());
            std::ranges::copy(genome(chosen[1]), genome(child + 1).begin());
            if (m_random.chance(m_options.crossoverProbability)) {
                crossOver(genome(child), genome(child + 1), m_problem.genes, m_random);
            }
            if (!hasExample) {
                m_mating = {{copyOf(chosen[0]), copyOf(chosen[1])},
                            copyOf(child),
                            {},
                            {chosen[0], chosen[1], child}};
            }
            for (const std::size_t twin : {child, child + 1}) {
                mutate(genome(twin), m_problem.genes, mutation, m_random);
                limitActive(genome(twin), m_problem.genes, m_problem.mostActive, m_random);
            }
            if (!hasExample) {
                m_mating->mutated = copyOf(child);
                hasExample = std::ranges::count(m_mating->parents, m_mating->crossed) == 0 &&
                             m_mating->mutated != m_mating->crossed;
            }
        }
        evaluateFrom(parents);
        select(parents);
    }

    Genome copyOf(std::size_t member) { return {genome(member).begin(), genome(member).end()}; }
    Generation generation(std::size_t number, double hypervolume) const
    {
        return {number,      m_objectives, m_front.size(),
                hypervolume, m_contenders, m_mating ? &*m_mating : nullptr};
    }
    std::span<double> genome(std::size_t member) { return {&m_genomes[member * m_width], m_width}; }
    const std::vector<Objectives>& objectives() const { return m_objectives; }
    const Front& front() const { return m_front; }
    std::size_t evaluations() const { return m_evaluations; }

private:
    struct RankAndCrowding {
        std::size_t rank;
        double crowding;
    };

    void resize(std::size_t members)
    {
        m_genomes.resize(members * m_width);
        m_objectives.resize(members);
    }

    void evaluateFrom(std::size_t first)
    {
        m_evaluate(std::span(m_genomes).subspan(first * m_width),
                   std::span(m_objectives).subspan(first));
        m_evaluations += m_objectives.size() - first;
    }

    std::size_t tournament()
    {
        const std::size_t a = m_random.below(m_ranks.size());
        const std::size_t b = m_random.below(m_ranks.size());
        const RankAndCrowding& first = m_ranks[a];
        const RankAndCrowding& second = m_ranks[b];
        if (first.rank != second.rank) {
            return first.rank < second.rank ? a : b;
        }
        return first.crowding >= second.crowding ? a : b;
    }

    /// Keeps whole fronts while they fit, and the least crowded members of the next.
    void select(std::size_t parents)
    {
        m_ranks.clear();
        m_keptGenomes.clear();
        m_keptObjectives.clear();
        const std::vector<Front> fronts = sortIntoFronts(m_objectives);
        m_contenders.resize(m_objectives.size());
        for (std::size_t rank = 0; rank < fronts.size(); ++rank) {
            for (const std::size_t member : fronts[rank]) {
                m_contenders[member] = {m_objectives[member], rank, member >= parents};
            }
        }
        for (std::size_t rank = 0; m_ranks.size() < m_options.populationSize; ++rank) {
            const Front& front = fronts[rank];
            const std::vector<double> crowding = crowdingDistances(m_objectives, front);
            std::vector<std::size_t> kept(front.size());
            std::iota(kept.begin(), kept.end(), 0);
            if (const std::size_t room = m_options.populationSize - m_ranks.size();
                room < kept.size()) {
                std::ranges::nth_element(
                    kept, kept.begin() + static_cast<std::ptrdiff_t>(room), {},
                    [&](std::size_t at) { return std::pair(-crowding[at], at); });
                kept.resize(room);
                std::ranges::sort(kept);
            }
            for (const std::size_t at : kept) {
                const std::span<double> genes = genome(front[at]);
                m_keptGenomes.insert(m_keptGenomes.end(), genes.begin(), genes.end());
                m_keptObjectives.push_back(m_objectives[front[at]]);
                m_ranks.push_back({rank, crowding[at]});
                m_contenders[front[at]].survives = true;
            }
            if (rank == 0) {
                m_front.resize(kept.size());
                std::iota(m_front.begin(), m_front.end(), 0);
            }
        }
        m_genomes.swap(m_keptGenomes);
        m_objectives.swap(m_keptObjectives);
    }

    const Problem& m_problem;
    const BatchEvaluator& m_evaluate;
    const SearchOptions& m_options;
    Random m_random;
    std::size_t m_width;
    std::vector<double> m_genomes;
    std::vector<Objectives> m_objectives;
    std::vector<RankAndCrowding> m_ranks;
    std::vector<double> m_keptGenomes;
    std::vector<Objectives> m_keptObjectives;
    Front m_front;
    std::vector<Contender> m_contenders;
    std::optional<Mating> m_mating;
    std::size_t m_evaluations = 0;
};

Objectives referencePoint(const std::vector<Objectives>& points)
{
    const auto beyond = [&](double Objectives::*objective) {
        const auto [best, worst] = std::ranges::minmax(points, {}, objective);
        const double range = worst.*objective - best.*objective;
        return worst.*objective + (range > 0 ? range / 10 : 1);
    };
    return {beyond(&Objectives::first), beyond(&Objectives::second)};
}

} // namespace

SearchSummary runNsga2(const Problem& problem, const BatchEvaluator& evaluate,
                       const SearchOptions& options, Seed seed, const std::stop_token& stop,
                       const std::function<void(const Generation&)>& onGeneration)
{
    Population population(problem, evaluate, options, seed);
    const Objectives reference = referencePoint(population.objectives());
    SearchSummary summary{.seed = seed};
    double record = 0;
    std::size_t lastProgress = 0;
    for (;; ++summary.generations) {
        const double volume = hypervolume(population.objectives(), population.front(), reference);
        if (volume > record * (1 + leastProgress)) {
            record = volume;
            lastProgress = summary.generations;
        }
        if (onGeneration) {
            onGeneration(population.generation(summary.generations, volume));
        }
        if (stop.stop_requested()) {
            summary.stopReason = StopReason::Cancelled;
            break;
        }
        if (summary.generations == options.generations) {
            break;
        }
        if (options.patience > 0 && summary.generations - lastProgress >= options.patience) {
            summary.stopReason = StopReason::Stagnation;
            break;
        }
        population.advance();
    }
    for (const std::size_t member : population.front()) {
        summary.front.push_back({population.copyOf(member), population.objectives()[member]});
    }
    summary.evaluations = population.evaluations();
    return summary;
}

} // namespace icr
