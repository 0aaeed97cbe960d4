// Prints the figures of docs/your-data.md. With "table ROWS" or "graph" it prints the input of the
// timing instead.

#include "core/io/graphs/GraphWriter.h"
#include "core/io/tables/People.h"
#include "core/model/Sampling.h"
#include "tests/support/Checks.h"
#include "tests/support/KnownTruth.h"
#include "tests/support/PlainModels.h"

using namespace icr;
using namespace icr::test;

namespace {

/// Thirty columns with up to three parents each, and eight for the outcome. Half are curved
/// numbers, and the rest are binary, whole or of four levels.
Model wideModel()
{
    std::vector<TypedVariable> variables{
        {"x0", "normal(0, 1)"}, {"x1", "uniform(-2, 2)"}, {"x2", "gamma(3, 2)"}};
    for (int at = 3; at < 29; ++at) {
        const std::string score =
            fmt::format("tanh(x{}) - 0.4*x{} + 0.3*sqrt(1 + x{}^2)", at - 1, at - 3, at / 2 - 1);
        const std::array<std::string, 6> equations{
            score + " + normal(0, 1)",
            fmt::format("bernoulli(sigmoid({}))", score),
            score + " + gamma(2, 2)",
            fmt::format("poisson(1 + 4*sigmoid({}))", score),
            score + " + normal(0, 1)",
            fmt::format("categorical_logit(0, {0}, 0.5, -({0}))", score)};
        variables.push_back({fmt::format("x{}", at), equations[static_cast<std::size_t>(at % 6)]});
    }
    variables.push_back({"y", "bernoulli(sigmoid(x0 + tanh(x4) - 0.2*x6^2 + x7 + 0.3*x9 - 0.5*x14"
                              " + 0.4*x20 - 0.3*x28))"});
    Project project = typedProject(variables);
    for (std::size_t at = 5; at < 29; at += 6) {
        project.variables[at].definition.levels = {"north", "east", "south", "west"};
        project.variables[at].definition.ordered = false;
    }
    return must(buildModel(project));
}

void measure(std::string_view name, const Project& truth, std::size_t rows, std::size_t samples,
             std::size_t people, Caution caution)
{
    Promises all;
    for (std::size_t number = 1; number <= samples; ++number) {
        all.add(tryRecommendations(truth, fitSample(truth, rows, Seed{number}), people, caution));
    }
    fmt::print("{},{},{},{},{},{},{:.4f},{:.4f},{:.3f},{:.2f}\n", name, rows, samples,
               caution == Caution::Cautious ? "yes" : "no", all.people, all.kept.size(),
               all.meanGap(), all.meanAbsoluteGap(), all.shareReaching(truth.target),
               all.meanCost());
    std::fflush(stdout);
}

} // namespace

int main(int argc, char** argv)
{
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() == 2 && arguments[0] == "table") {
        const Model model = wideModel();
        std::vector<Values> people = must(sample(model, std::stoul(arguments[1]), Seed{1}));
        for (Values& person : people) {
            for (const NodeId node : model.graph().nodes()) {
                person[node] = std::round(person[node] * 1e4) / 1e4;
            }
        }
        fmt::print("{}", peopleAsCsv(model, people));
    } else if (arguments.size() == 1 && arguments[0] == "graph") {
        fmt::print(
            "{}", must(exportGraph(must(toDiagram(wideModel().graph())), GraphFormat::Edges)).text);
    } else {
        fmt::print("model,rows,samples,cautious,people,actions,mean_gap,mean_absolute_gap,"
                   "truly_reach,cost\n");
        for (const auto& [name, truth] :
             {std::pair{"health", healthModel()}, std::pair{"plateau", plateauModel()}}) {
            measure(name, truth, 5000, 20, 50, Caution::None);
            measure(name, truth, 300, 100, 10, Caution::None);
            measure(name, truth, 300, 100, 10, Caution::Cautious);
        }
    }
}
