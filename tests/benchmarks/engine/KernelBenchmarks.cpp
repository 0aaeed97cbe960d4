#include "core/io/project/BuiltInProjects.h"
#include "core/project/document/Scenario.h"
#include "core/recourse/confidence/Forecast.h"
#include "tests/benchmarks/engine/Stopwatch.h"
#include "tests/support/Checks.h"

#include <benchmark/benchmark.h>
#include <hwy/targets.h>

namespace icr::test {
namespace {

/// γ^sub and η^sub on 4,096 draws, after a change of the first cause: the equations and the
/// classifier, with the widest vectors and with the scalar reference in turn.
void vectorBesideScalar(benchmark::State& state, const char* name)
{
    const Scenario scenario = must(prepare(must(openProject(name)).project));
    Forecast forecast = must(Forecast::of(scenario.context, scenario.rejected().front().values));
    const NodeId cause = scenario.context.model.features().front();
    const Action action{{cause, forecast.person()[cause] + 1}};
    const auto timeWith = [&](std::int64_t targets) {
        hwy::SetSupportedTargetsForTest(targets);
        return cpuMilliseconds([&] {
            must(forecast.improvement(action, Scope::Subpopulation));
            must(forecast.acceptance(action, Scope::Subpopulation));
        });
    };
    std::vector<double> scalar;
    std::vector<double> vector;
    while (state.KeepRunning()) {
        scalar.push_back(timeWith(HWY_SCALAR | HWY_EMU128));
        vector.push_back(timeWith(0));
    }
    state.SetLabel(hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()));
    state.counters["scalar_ms"] = quantileOf(scalar, 0.5);
    state.counters["vector_ms"] = quantileOf(vector, 0.5);
    state.counters["speedup"] = quantileOf(scalar, 0.5) / quantileOf(vector, 0.5);
}

bool registerKernels()
{
    for (const char* name :
         {"3var-causal", "3var-noncausal", "5var-nonlinear", "5var-skill", "7var-covid"}) {
        benchmark::RegisterBenchmark(fmt::format("vectorBesideScalar/{}", name).c_str(),
                                     vectorBesideScalar, name)
            ->Iterations(501)
            ->Unit(benchmark::kMillisecond);
    }
    return true;
}

const bool kernelsAreRegistered = registerKernels();

} // namespace
} // namespace icr::test
