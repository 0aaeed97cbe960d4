#include "core/advice/Appraisal.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/tables/TableReader.h"
#include "core/project/document/Scenario.h"
#include "core/project/fitting/FitProject.h"
#include "core/recourse/confidence/Forecast.h"
#include "tests/benchmarks/engine/Stopwatch.h"
#include "tests/support/BruteForce.h"
#include "tests/support/Checks.h"
#include "tests/support/Diagrams.h"
#include "tests/support/RandomModels.h"

#include <benchmark/benchmark.h>

namespace icr::test {
namespace {

/// Fitting is slow, so each project is made once. Null if its table is absent.
const Scenario* scenarioOf(const std::string& name)
{
    static std::map<std::string, Scenario> made;
    if (!made.contains(name) && name != "brfss") {
        made.emplace(name, must(prepare(must(openProject(name)).project)));
    } else if (!made.contains(name)) {
        const auto table = readTable(sharedPath("data/public/brfss2015_diabetes_subset.csv"));
        if (!table) {
            return nullptr;
        }
        const Diagram diagram =
            must(readDiagram(sharedPath("data/public/brfss2015_diabetes_subset.edges.csv")));
        const FittedProject fitted = must(fitProject(*table, diagram, {"Diabetes_binary", "0"}));
        made.emplace(name, must(prepare(fitted.project)));
    }
    return &made.at(name);
}

/// Each iteration is another rejected person.
template <class Work>
void timeEachPerson(benchmark::State& state, const std::string& name, Work work)
{
    const Scenario* scenario = scenarioOf(name);
    if (scenario == nullptr) {
        state.SkipWithError("its table is not in ../shared");
        return;
    }
    const std::vector<Person> people = scenario->rejected();
    std::vector<double> times;
    while (state.KeepRunning()) {
        const Values& person = people[times.size() % people.size()].values;
        times.push_back(cpuMilliseconds([&] { work(scenario->context, person); }));
    }
    state.counters["median_ms"] = quantileOf(times, 0.5);
    state.counters["p95_ms"] = quantileOf(times, 0.95);
}

void recourse(benchmark::State& state, const std::string& name, Method method)
{
    timeEachPerson(state, name, [&](const Context& context, const Values& person) {
        const Recourse found = must(findRecourse(context, person, {method}));
        state.counters["actions"] += static_cast<double>(found.evaluations);
        state.counters["cost"] += found.recommendations.front().plan.cost;
        state.counters["proven"] +=
            found.recommendations.front().proof.kind == Proof::Kind::Complete ? 1 : 0;
    });
    state.counters["proven"].flags = state.counters["actions"].flags =
        state.counters["cost"].flags = benchmark::Counter::kAvgIterations;
}

/// Abduction, and all figures for a change of the feature that has the most descendants.
void whatIf(benchmark::State& state, const std::string& name)
{
    timeEachPerson(state, name, [&](const Context& context, const Values& person) {
        const NodeId node = std::ranges::max(context.model.features(), {}, [&](NodeId feature) {
            const NodeSet reached = context.model.graph().descendants({&feature, 1});
            return std::count(reached.begin(), reached.end(), true);
        });
        const Action action{{node, person[node] > 0 ? person[node] - 1 : person[node] + 1}};
        must(appraise(context, person, action, Method::IcrIndividual));
    });
}

/// One evaluation of η^ind, for a change of each feature in turn, over five random models.
void evaluation(benchmark::State& state)
{
    double time = 0;
    double edges = 0;
    double count = 0;
    std::uint64_t models = 0;
    while (state.KeepRunning()) {
        const Seed seed{++models};
        const Scenario scenario =
            must(prepare(randomModel(std::size_t(state.range()), seed).project));
        const Model& model = scenario.context.model;
        Forecast forecast = must(Forecast::of(scenario.context, scenario.heldOut.front().values));
        for (const NodeId node : model.features()) {
            NodeSet reached = model.graph().descendants({&node, 1});
            reached[node] = true;
            edges += static_cast<double>(std::ranges::count_if(
                model.graph().edges(), [&](Edge edge) { return bool(reached[edge.cause]); }));
            const Action action{{node, forecast.person()[node] == 1 ? 0.0 : 1.0}};
            time += cpuMilliseconds([&] {
                for (int repeat = 0; repeat < 1000; ++repeat) {
                    must(forecast.confidence(action, Method::CrIndividual, Precision::Search));
                }
            });
            ++count;
        }
    }
    state.counters["us_each"] = time / count;
    state.counters["edges"] = edges / count;
    state.counters["ns_per_edge"] = 1e3 * time / edges;
}

/// icr-ind at 0.9 for four people on each of ten random models. It is compared with all cheaper
/// actions, or on the larger models all on two variables, and with a far longer search.
void closeness(benchmark::State& state)
{
    const auto features = static_cast<std::size_t>(state.range());
    Audit audit;
    std::vector<double> times;
    std::vector<double> ratios;
    std::vector<double> shares;
    for (std::uint64_t seed = 1; state.KeepRunning(); ++seed) {
        const PlainModel model = randomModel(features, Seed{seed});
        auditRecourse(model,
                      {.targets = {0.9}, .people = 4, .mostChanges = features > 10 ? 2 : features},
                      audit);
        const Scenario scenario = must(prepare(model.project));
        const std::vector<Person> people = scenario.rejected();
        for (const Person& person :
             std::span(people).first(std::min<std::size_t>(4, people.size()))) {
            const auto bestWith = [&](const SearchOptions& search) {
                return must(findRecourse(scenario.context, person.values, {.search = search}))
                    .recommendations.front();
            };
            Recommendation found;
            times.push_back(cpuMilliseconds([&] { found = bestWith({}); }));
            const double cost = found.plan.cost;
            const double best =
                bestWith({.populationSize = 300, .generations = 300, .patience = 0}).plan.cost;
            state.counters["proven"] += found.proof.kind == Proof::Kind::Complete ? 1 : 0;
            if (found.proof.kind == Proof::Kind::Bounded && found.status == Status::Found) {
                shares.push_back(found.proof.lowerBound / cost);
            }
            ratios.push_back(cost > best + 1e-9 ? cost / best : 1);
        }
    }
    state.counters["median_ms"] = quantileOf(times, 0.5);
    fmt::print(stderr, "{}", audit.findings);
    state.counters["people"] = static_cast<double>(audit.recommendations);
    state.counters["valid"] = static_cast<double>(audit.valid);
    state.counters["unbeaten"] = static_cast<double>(audit.cheapest);
    state.counters["as_cheap"] = static_cast<double>(std::ranges::count(ratios, 1));
    state.counters["bound_share"] = shares.empty() ? 1 : quantileOf(shares, 0.5);
    state.counters["worst_ratio"] = quantileOf(ratios, 1);
}

bool registerRecourse()
{
    for (const std::string name : {"3var-causal", "3var-noncausal", "5var-nonlinear", "5var-skill",
                                   "7var-covid", "wcgs", "brfss"}) {
        const int people = name == "brfss" || name == "wcgs" ? 21 : 101;
        for (const Method method : allMethods) {
            const std::string label = fmt::format("recourse/{}/{}", name, nameOf(method));
            benchmark::RegisterBenchmark(label.c_str(), recourse, name, method)
                ->Iterations(people)
                ->Unit(benchmark::kMillisecond);
        }
        benchmark::RegisterBenchmark(("whatIf/" + name).c_str(), whatIf, name)
            ->Iterations(101)
            ->Unit(benchmark::kMillisecond);
    }
    return true;
}

const bool recourseIsRegistered = registerRecourse();
BENCHMARK(evaluation)->Arg(10)->Arg(30)->Arg(100)->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK(closeness)->Arg(10)->Arg(30)->Arg(100)->Iterations(10)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace icr::test
