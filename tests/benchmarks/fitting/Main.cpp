// Prints the figures of docs/fitting-measurements.md. With "table MODEL ROWS" or "graph MODEL" it
// prints the input of a timing instead, and with "plans MODEL FIRST-TABLE" the figures of one model
// on other tables.

#include "tests/benchmarks/fitting/Designs.h"
#include "tests/benchmarks/fitting/GraphWarning.h"
#include "tests/benchmarks/fitting/LargeModels.h"
#include "tests/benchmarks/fitting/Networks.h"
#include "tests/benchmarks/fitting/Selection.h"
#include "tests/benchmarks/fitting/Shapes.h"
#include "tests/support/Checks.h"
#include "tests/support/KnownTruth.h"

using namespace icr;
using namespace icr::test;

namespace {

constexpr std::size_t tableRows = 5000;
constexpr std::uint64_t tablesEach = 10;
/// The fitter was tuned on those before it.
constexpr std::uint64_t firstFreshTable = 41;
constexpr std::size_t peopleEach = 40;
/// A plan is far off if the truth is this far from its confidence.
constexpr double farOff = 0.15;
/// It is sound if the truth is this near.
constexpr double sound = 0.05;

std::vector<TrueModel> scoredModels()
{
    std::vector<TrueModel> models{loanModel(), nonAdditiveModel()};
    if (std::filesystem::exists(sharedPath("networks"))) {
        models.push_back(readNetwork(sharedPath("networks/sachs.bif"), "Akt", {"LOW"}));
        models.push_back(readNetwork(sharedPath("networks/alarm.bif"), "BP", {"NORMAL", "HIGH"}));
    }
    std::ranges::move(familiarShapes(), std::back_inserter(models));
    std::ranges::move(laterShapes(), std::back_inserter(models));
    std::ranges::move(unseenShapes(), std::back_inserter(models));
    return models;
}

TrueModel modelCalled(const std::string& name)
{
    if (name.starts_with("wide-")) {
        return wideModel(std::stoul(name.substr(5)));
    }
    std::vector<TrueModel> models = scoredModels();
    models.insert(models.end(), {manyCausesModel(), manyLevelsModel()});
    std::ranges::move(blindSpots(), std::back_inserter(models));
    const auto found = std::ranges::find(models, name, &TrueModel::name);
    return must(found != models.end() ? Result<TrueModel>(*found)
                                      : fail("there is no model {}", name));
}

void printScores(std::string_view model, std::string_view method,
                 const std::vector<ScoredPlan>& plans)
{
    const auto errorOf = [](const ScoredPlan& plan) {
        return std::abs(plan.reported - plan.actual);
    };
    const auto count = [&](auto holds) { return std::ranges::count_if(plans, holds); };
    const auto size = static_cast<double>(plans.size());
    double error = 0;
    std::vector<double> widths;
    for (const ScoredPlan& plan : plans) {
        error += errorOf(plan) / size;
        widths.push_back(plan.interval.high - plan.interval.low);
    }
    std::ranges::sort(widths);
    const auto covered = count([](const ScoredPlan& plan) {
        return plan.interval.low <= plan.actual && plan.actual <= plan.interval.high;
    });
    fmt::print(
        "{},{},{},{:.4f},{:.3f},{:.3f},{},{},{},{},{},{},{}\n", model, method, plans.size(), error,
        static_cast<double>(covered) / size, widths.empty() ? gap : widths[widths.size() / 2],
        count([](const ScoredPlan& plan) { return plan.warned; }),
        count([&](const ScoredPlan& plan) { return errorOf(plan) > farOff; }),
        count([&](const ScoredPlan& plan) { return errorOf(plan) > farOff && !plan.warned; }),
        count([](const ScoredPlan& plan) {
            return plan.actual < plan.withoutActing && !plan.warned;
        }),
        count([&](const ScoredPlan& plan) { return errorOf(plan) <= sound; }),
        count([&](const ScoredPlan& plan) { return errorOf(plan) <= sound && plan.extrapolates; }),
        count([&](const ScoredPlan& plan) { return errorOf(plan) > farOff && plan.extrapolates; }));
    std::fflush(stdout);
}

void scoreModels(const std::vector<TrueModel>& models, std::uint64_t firstTable)
{
    fmt::print("model,method,plans,mean_error,coverage,median_width,warned,far_off,far_off_"
               "unwarned,harmful_unwarned,sound,sound_extrapolating,far_off_extrapolating\n");
    std::vector<ScoredPlan> pooled;
    for (const TrueModel& truth : models) {
        for (const Method method : {Method::IcrIndividual, Method::IcrSubpopulation}) {
            // A network says nothing of how a person's noise carries over.
            if (method == Method::IcrIndividual &&
                std::ranges::count(truth.variables, 0U, [](const TrueVariable& variable) {
                    return variable.levels.size();
                }) == 1) {
                continue;
            }
            std::vector<ScoredPlan> plans;
            for (std::uint64_t table = firstTable; table < firstTable + tablesEach; ++table) {
                std::ranges::copy(scorePlans(truth, Seed{table}, tableRows, method, peopleEach),
                                  std::back_inserter(plans));
            }
            printScores(truth.name, nameOf(method), plans);
            pooled.insert(pooled.end(), plans.begin(), plans.end());
        }
    }
    printScores("all", "both", pooled);
}

enum class Caution { Off, Required };

void measure(std::string_view name, const Project& truth, std::size_t rows, std::size_t samples,
             std::size_t people, Caution caution)
{
    std::vector<Promises> parts(samples);
    forEachInParallel(samples, Threads::All, [&](std::size_t at) {
        Project fitted = fitSample(truth, rows, Seed{at + 1});
        fitted.cautious = caution == Caution::Required;
        parts[at] = tryRecommendations(truth, fitted, people);
    });
    Promises all;
    std::ranges::for_each(parts, [&](const Promises& part) { all.add(part); });
    fmt::print("{},{},{},{},{},{},{:.4f},{:.4f},{:.3f},{:.2f}\n", name, rows, samples,
               caution == Caution::Required ? "yes" : "no", all.people, all.kept.size(),
               all.meanGap(), all.meanAbsoluteGap(), all.shareReaching(truth.target),
               all.meanCost());
    std::fflush(stdout);
}

void measureSizes(Caution caution)
{
    fmt::print("\nmodel,rows,samples,cautious,people,actions,mean_gap,mean_absolute_gap,truly_"
               "reach,cost\n");
    for (const auto& [name, truth] :
         {std::pair{"health", healthModel()}, std::pair{"plateau", plateauModel()}}) {
        if (caution == Caution::Off) {
            measure(name, truth, tableRows, 20, 50, caution);
        }
        measure(name, truth, 300, 100, 10, caution);
    }
}

} // namespace

int main(int argc, char** argv)
{
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 3 && words[0] == "table") {
        fmt::print("{}", modelCalled(words[1]).tableCsv(Seed{1}, std::stoul(words[2])));
    } else if (words.size() == 2 && words[0] == "graph") {
        fmt::print("{}", modelCalled(words[1]).edgesCsv());
    } else if (words.size() == 3 && words[0] == "plans") {
        scoreModels(words[1] == "all" ? scoredModels() : std::vector{modelCalled(words[1])},
                    std::stoul(words[2]));
    } else if (words.size() == 1 && words[0] == "sizes") {
        measureSizes(Caution::Off);
        measureSizes(Caution::Required);
    } else if (words.size() == 1 && words[0] == "selection") {
        measureSelection();
    } else if (words.size() == 1 && words[0] == "designs") {
        measureDesigns();
    } else if (words.size() == 1 && words[0] == "gaps") {
        measureGaps();
    } else if (words.size() == 1 && words[0] == "trials") {
        measureTrials();
    } else if (words.size() == 1 && words[0] == "warning") {
        measureGraphWarning();
    } else {
        measureSelection();
        measureDesigns();
        measureGaps();
        measureTrials();
        measureGraphWarning();
        scoreModels(scoredModels(), firstFreshTable);
        scoreModels(blindSpots(), firstFreshTable);
        measureSizes(Caution::Off);
        measureSizes(Caution::Required);
    }
}
