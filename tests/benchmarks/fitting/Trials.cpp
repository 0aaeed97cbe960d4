#include "core/advice/Advise.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/tables/TableReader.h"
#include "core/project/fitting/FitProject.h"
#include "core/recourse/confidence/Forecast.h"
#include "tests/benchmarks/fitting/Designs.h"
#include "tests/support/Checks.h"

namespace icr::test {
namespace {

struct Trial {
    std::string file;
    std::string treatment;
    /// Codes of the treatment's levels. Any other level counts as treated too.
    std::string untreated;
    std::vector<std::string> covariates;
    FitOptions options;
};

/// The difference of the favourable shares, with its standard error. Censoring weights count.
std::pair<double, double> experimentOf(const Table& table, const Trial& trial, double control,
                                       double treated)
{
    const Column& outcome = *table.find(trial.options.outcome);
    const Column& arm = *table.find(trial.treatment);
    std::array<std::vector<double>, 2> values;
    std::array<std::vector<double>, 2> weights;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        if (!isGap(outcome.values[row]) &&
            (arm.values[row] == control || arm.values[row] == treated)) {
            values[arm.values[row] == treated ? 1 : 0].push_back(outcome.values[row]);
            weights[arm.values[row] == treated ? 1 : 0].push_back(
                outcome.censoringWeights.empty() ? 1 : outcome.censoringWeights[row]);
        }
    }
    double gain = 0;
    double variance = 0;
    for (std::size_t side = 0; side < 2; ++side) {
        const double share = summarize(values[side], weights[side]).mean;
        gain = share - gain;
        variance += share * (1 - share) / static_cast<double>(values[side].size());
    }
    return {gain, std::sqrt(variance)};
}

void measureTrial(Trial trial, const std::string& treatedLevel)
{
    std::string edges = fmt::format("from,to\n{},{}\n", trial.treatment, trial.options.outcome);
    for (const std::string& covariate : trial.covariates) {
        edges += fmt::format("{},{}\n", covariate, trial.options.outcome);
    }
    trial.options.locked = trial.covariates;
    trial.options.assume = true;
    const Project project =
        must(fitProject(must(importTableFile(sharedPath("data/public/" + trial.file))).table,
                        must(importGraph(edges)).diagram, trial.options))
            .project;
    const Scenario scenario = must(prepare(project));
    const Context& context = scenario.context;
    const NodeId arm = *context.model.graph().find(trial.treatment);
    const auto codeOfLevel = [&](const std::string& level) {
        const std::vector<std::string>& levels = context.model.levels(arm);
        return static_cast<double>(std::ranges::find(levels, level) - levels.begin());
    };
    const double control = codeOfLevel(trial.untreated);
    const double treated = codeOfLevel(treatedLevel);
    double people = 0;
    double gain = 0;
    double advised = 0;
    for (const Person* person : scenario.everyone()) {
        Values values = person->values;
        values[arm] = control;
        Forecast forecast = must(Forecast::of(context, values));
        gain += must(forecast.improvement({{arm, treated}}, Scope::Individual)).value -
                forecast.abduction().chanceOf(Outcome::Favourable);
        const Plan plan =
            must(advise(values, context, {}, {.search = {.aim = Aim{Aim::Kind::RiskCut, 0.5}}}))
                .plans.front()
                .recommendation.plan;
        advised += plan.action == Action{{arm, treated}} ? 1 : 0;
        ++people;
    }
    const auto [seen, error] = experimentOf(*project.table, trial, control, treated);
    fmt::print("{},{:.3f},{:.3f},{:.3f},{:.3f}\n", trial.file, gain / people, seen, error,
               advised / people);
}

} // namespace

void measureTrials()
{
    if (!std::filesystem::exists(sharedPath("data/public"))) {
        return;
    }
    fmt::print("\ntable,mean_gain,difference_of_arms,its_standard_error,share_advised\n");
    measureTrial(
        {"ACTG175.txt",
         "treat",
         "0",
         {"age", "wtkg", "karnof", "cd40", "cd80", "symptom", "str2"},
         {.outcome = "cens", .favourable = "0", .steps = {SetHorizon{"days", 730, "cens"}}}},
        "1");
    measureTrial({"indo_rct.csv",
                  "rx",
                  "0_placebo",
                  {"age", "risk", "gender", "sod", "pep"},
                  {.outcome = "outcome", .favourable = "0_no"}},
                 "1_indomethacin");
    measureTrial({"colon.csv",
                  "rx",
                  "Obs",
                  {"age", "sex", "nodes", "obstruct", "differ", "extent"},
                  {.outcome = "status",
                   .favourable = "0",
                   .steps = {KeepRows{"etype = 1"}, SetHorizon{"time", 1826, "status"}},
                   .answers = {{Choice::IndependentRows}}}},
                 "Lev+5FU");
    measureTrial(
        {"rotterdam.csv",
         "hormon",
         "0",
         {"age", "meno", "size", "grade", "nodes", "pgr", "er", "chemo"},
         {.outcome = "death", .favourable = "0", .steps = {SetHorizon{"dtime", 1826, "death"}}}},
        "1");
}

} // namespace icr::test
