#include "core/search/Nsga2.h"
#include "tests/benchmarks/engine/Stopwatch.h"
#include "tests/support/Zdt.h"

#include <benchmark/benchmark.h>
#include <pagmo/algorithms/nsga2.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problems/zdt.hpp>
#include <pagmo/utils/multi_objective.hpp>

namespace icr::test {
namespace {

constexpr unsigned peerPopulation = 300;
constexpr unsigned peerGenerations = 250;

/// ZDT1, one seed to an iteration. Both cross 90% of pairs and mutate one gene in 30, with a
/// distribution index of 15.
void nsga2BesidePagmo(benchmark::State& state)
{
    std::vector<double> ourTimes;
    std::vector<double> theirTimes;
    std::vector<double> ourDistances;
    std::vector<double> theirDistances;
    for (unsigned seed = 1; state.KeepRunning(); ++seed) {
        SearchSummary ours;
        ourTimes.push_back(cpuMilliseconds([&] {
            ours = runNsga2(
                {std::vector<Gene>(Zdt::genes)}, Zdt(),
                {.populationSize = peerPopulation, .generations = peerGenerations, .patience = 0},
                Seed{seed});
        }));
        std::vector<Objectives> front;
        std::ranges::transform(ours.front, std::back_inserter(front), &Solution::objectives);
        ourDistances.push_back(Zdt().distanceTo(front));

        pagmo::population theirs;
        theirTimes.push_back(cpuMilliseconds([&] {
            theirs =
                pagmo::nsga2(peerGenerations, 0.9, 15, 1.0 / Zdt::genes, 15, seed)
                    .evolve(pagmo::population(pagmo::zdt(1, Zdt::genes), peerPopulation, seed));
        }));
        front.clear();
        for (const auto member : pagmo::non_dominated_front_2d(theirs.get_f())) {
            front.push_back({theirs.get_f()[member][0], theirs.get_f()[member][1]});
        }
        theirDistances.push_back(Zdt().distanceTo(front));
    }
    state.counters["ours_ms"] = quantileOf(ourTimes, 0.5);
    state.counters["pagmo_ms"] = quantileOf(theirTimes, 0.5);
    state.counters["speedup"] = quantileOf(theirTimes, 0.5) / quantileOf(ourTimes, 0.5);
    state.counters["ours_igd"] = quantileOf(ourDistances, 0.5);
    state.counters["pagmo_igd"] = quantileOf(theirDistances, 0.5);
}

BENCHMARK(nsga2BesidePagmo)->Iterations(11)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace icr::test
