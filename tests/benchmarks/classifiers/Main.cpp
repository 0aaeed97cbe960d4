// Times a model file on a project. tests/benchmarks/classifiers/run makes both.

#include "core/classifier/Classifier.h"
#include "core/io/classifiers/ModelFiles.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/project/editing/ModelMatching.h"
#include "core/recourse/Recourse.h"
#include "tests/benchmarks/engine/Stopwatch.h"
#include "tests/support/Checks.h"

namespace {

using namespace icr;
using namespace icr::test;

/// Every feature differs from lane to lane.
double microsecondsForEachRow(const Scenario& scenario)
{
    const std::size_t batches = scenario.heldOut.size() / batchSize;
    PerNode<std::vector<double>> columns(scenario.context.model.size());
    for (const Person& person : scenario.heldOut) {
        for (const NodeId feature : scenario.context.model.features()) {
            columns[feature].push_back(person.values[feature]);
        }
    }
    std::vector<double> times(7);
    std::ranges::generate(times, [&] {
        return cpuMilliseconds([&] {
            PerNode<Lanes> features(columns.size());
            Scratch room;
            for (std::size_t batch = 0; batch < batches; ++batch) {
                for (const NodeId feature : scenario.context.model.features()) {
                    features[feature] = {&columns[feature][batch * batchSize]};
                }
                scenario.context.classifier->score(features, room.first(batchSize));
            }
        });
    });
    return 1e3 * quantileOf(times, 0.5) / static_cast<double>(batches * batchSize);
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3) {
        fmt::print(stderr, "Give a project and a model file whose favourable class is 1.\n");
        return 2;
    }
    Project project = must(openProject(argv[1])).project;
    project.classifier.kind = ClassifierKind::Imported;
    project.classifier.imported = must(matchModel(must(readModelFile(argv[2])), project));
    project.classifier.imported->favourable = "1";
    const Scenario scenario = must(prepare(project));
    fmt::print("ours: {:.2f} us a row\n", microsecondsForEachRow(scenario));
    const std::vector<Person> people = scenario.rejected();
    for (const Method method : allMethods) {
        std::vector<double> times;
        double cost = 0;
        int proven = 0;
        for (const Person& person :
             std::span(people).first(std::min<std::size_t>(people.size(), 21))) {
            times.push_back(cpuMilliseconds([&] {
                const Recommendation best =
                    must(findRecourse(scenario.context, person.values, {method}))
                        .recommendations.front();
                cost += best.plan.cost;
                proven += best.proof.kind == Proof::Kind::Complete ? 1 : 0;
            }));
        }
        fmt::print("{}: median {:.0f} ms, longest {:.0f} ms, mean cost {:.3f}, {} of {} proven\n",
                   nameOf(method), quantileOf(times, 0.5), quantileOf(times, 1),
                   cost / static_cast<double>(times.size()), proven, times.size());
    }
    return 0;
}
