#include "ui/data/Findings.h"

#include "core/data/ColumnWarnings.h"
#include "core/data/Weighting.h"
#include "core/model/Sampling.h"
#include "core/project/document/Invalidation.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/DesignSteps.h"
#include "core/project/fitting/FitProject.h"
#include "core/project/fitting/TableGaps.h"

#include <array>

namespace icr::ui {
namespace {

constexpr std::size_t simulatedRows = 10'000;
constexpr std::uint64_t simulationStream = 0x5151;

Table tableOf(const Model& model, std::span<const Values> first, std::span<const Person> rest = {})
{
    Table table;
    for (const NodeId node : model.graph().nodes()) {
        Column& column = table.columns.emplace_back(
            Column{model.name(node), model.kind(node), model.levels(node)});
        for (const Values& person : first) {
            column.values.push_back(person[node]);
        }
        for (const Person& person : rest) {
            column.values.push_back(person.values[node]);
        }
    }
    return table;
}

/// Far outliers would squeeze everyone else into one bin, so they are left off.
Histogram binsOf(const Column& column, Summary summary, std::size_t count)
{
    if (hasLevels(column.kind)) {
        return {-0.5, 1, std::vector<double>(column.levels.size())};
    }
    if (const double reach = std::ceil((summary.lastPercentile - summary.firstPercentile) / 3 /
                                       (summary.whole ? 1 : summary.scale())) *
                             (summary.whole ? 1 : summary.scale());
        reach > 0) {
        summary.min = std::max(summary.min, summary.firstPercentile - reach);
        summary.max = std::min(summary.max, summary.lastPercentile + reach);
    }
    return binsFor(summary, count < 1000 ? 16 : 26);
}

VariableFindings describe(const ProjectVariable& variable, const Table* table)
{
    VariableFindings found{variable.id,
                           table != nullptr ? table->find(variable.definition.name) : nullptr};
    if (found.column != nullptr) {
        std::vector<std::size_t> rows;
        std::vector<double> values;
        for (std::size_t row = 0; row < found.column->values.size(); ++row) {
            if (!isGap(found.column->values[row])) {
                rows.push_back(row);
                values.push_back(found.column->values[row]);
            }
        }
        const std::vector<double> weights =
            rowWeights(weightingOfRows(table->weighting, rows, std::array{found.column}));
        found.gaps = found.column->values.size() - rows.size();
        found.summary = summarize(values, weights);
        found.real =
            countInto(binsOf(*found.column, found.summary, values.size()), values, weights);
    }
    return found;
}

void simulate(const Model& model, Findings& findings, const std::stop_token& stop)
{
    const auto people =
        sample(model, simulatedRows, derive(findings.project->seed, simulationStream), stop);
    if (!people) {
        findings.remarks.push_back("the model cannot be simulated: " + people.error().message);
        return;
    }
    const Table simulated = tableOf(model, *people);
    for (std::size_t at = 0; at < findings.variables.size(); ++at) {
        if (findings.variables[at].column == nullptr) {
            continue;
        }
        Histogram bins = findings.variables[at].real;
        std::ranges::fill(bins.shares, 0);
        findings.variables[at].simulated = countInto(std::move(bins), simulated.columns[at].values);
    }
}

void examineModel(Findings& findings, const Scenario* scenario, const FitControl& control)
{
    Project project = *findings.project;
    if (project.table) {
        Table used{.fileRows = project.table->fileRows};
        std::ranges::copy_if(
            project.table->columns, std::back_inserter(used.columns),
            [&](const Column& column) { return findVariable(project, column.name) != nullptr; });
        if (std::string gaps = describeGaps(project); !gaps.empty()) {
            findings.remarks.push_back(std::move(gaps));
        }
        std::ranges::move(describeDesign(*project.table, project.steps),
                          std::back_inserter(findings.remarks));
        for (const ColumnWarning& warning :
             columnWarnings(used, project.outcome, answersOf(project))) {
            findings.remarks.push_back(warning.message);
        }
    } else if (scenario != nullptr) {
        project.table = std::make_shared<const Table>(
            tableOf(scenario->context.model, scenario->training, scenario->heldOut));
        for (ProjectVariable& variable : project.variables) {
            variable.fitted = false;
        }
    }
    findings.table = project.table;
    for (const ProjectVariable& variable : project.variables) {
        findings.variables.push_back(describe(variable, project.table.get()));
    }
    if (scenario == nullptr) {
        return;
    }
    const Model& model = findings.model.emplace(scenario->context.model);
    if (findings.project->table) {
        simulate(model, findings, control.stop);
    }
    if (const auto checks = checkMechanisms(project, model, control)) {
        for (std::size_t at = 0; at < findings.variables.size(); ++at) {
            if (findings.variables[at].column != nullptr) {
                findings.variables[at].check = (*checks)[nodeAt(at)];
            }
        }
    } else {
        findings.remarks.push_back("the equations cannot be checked: " + checks.error().message);
    }
}

} // namespace

Result<Findings> examine(std::shared_ptr<const Project> project, const Scenario* scenario,
                         const Findings* earlier, const FitControl& control)
{
    const bool reusable = earlier != nullptr && scenario != nullptr &&
                          !earlier->calibration.empty() &&
                          !invalidatedBy(*earlier->project, *project).model;
    Findings findings = reusable ? *earlier : Findings();
    findings.project = std::move(project);
    if (!reusable) {
        examineModel(findings, scenario, control);
    }
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }
    if (scenario != nullptr) {
        std::vector<Observation> scores;
        scores.reserve(scenario->heldOut.size());
        for (const Person& person : scenario->heldOut) {
            scores.push_back({person.score, person.values[scenario->context.model.outcome()]});
        }
        findings.calibration = calibrationOf(std::move(scores));
        findings.quality = scenario->quality;
    }
    return findings;
}

} // namespace icr::ui
