#include "app/commands/FitReport.h"

#include "app/flags/Console.h"
#include "core/base/Text.h"
#include "core/checks/ArrowEffects.h"
#include "core/data/Weighting.h"
#include "core/project/editing/ModelMatching.h"
#include "core/project/fitting/TableGaps.h"

#include <fmt/format.h>

namespace icr::cli {

namespace {

void warnOfFlatArrows(const Project& project, const Model& model)
{
    for (const NodeId node : model.order()) {
        const auto effects = project.variables[indexOf(node)].trends.empty()
                                 ? std::vector<ArrowEffect>()
                                 : measureArrows(project, model, node);
        for (const ArrowEffect& effect : effects.value_or(std::vector<ArrowEffect>())) {
            if (effect.isHeldFlat()) {
                warn(describe(effect, model));
            }
        }
    }
}

} // namespace

void warnOfColumns(const FittedProject& fitted)
{
    for (const ColumnWarning& warning : fitted.warnings) {
        warn(warning.message);
    }
}

void reportFit(const FittedProject& fitted, const Scenario& scenario,
               const IndependenceReport& tests, const std::vector<Misfit>& misfits)
{
    constexpr std::size_t mostListed = 5;
    const Project& project = fitted.project;
    const Model& model = scenario.context.model;
    note(fmt::format("Fitted {} variables on {} rows.", project.variables.size(),
                     project.table->rowCount()));
    const Column& outcome = *project.table->find(project.outcome);
    const std::vector<double>& counts = project.table->weighting.counts;
    double favourable = 0;
    for (std::size_t row = 0; row < outcome.values.size(); ++row) {
        favourable += outcome.values[row] == 1 ? weightIn(counts, row) : 0;
    }
    note(fmt::format("{} is favourable ({}) in {:.0f} of {}.", quote(outcome.name),
                     outcome.levels.back(), favourable,
                     counts.empty() ? "them"
                                    : fmt::format("their {:.0f} people", totalWeight(counts, 0))));
    for (const NodeId node : model.order()) {
        if (!model.graph().parents(node).empty()) {
            note(fmt::format(
                "  {}: {}", quote(model.name(node)),
                describeMechanism(project.variables[indexOf(node)], model.kind(node), true)));
        }
    }
    std::ranges::for_each(fitted.notes, note);
    if (fitted.rowsWithGaps > 0) {
        note(describeGaps(project));
    }
    note(scenario.basis);
    warnOfColumns(fitted);
    if (!fitted.unusedColumns.empty()) {
        note(fmt::format("Not in the graph, so not used or saved: {}.",
                         quoteList(fitted.unusedColumns)));
    }
    (tests.rejectedCount() > 0 ? warn : note)(verdictOf(tests));
    for (std::size_t at = 0; at < std::min(tests.rejectedCount(), mostListed); ++at) {
        note(fmt::format("  the table rejects that {} (partial correlation {:.2f}); {}",
                         claimOf(tests.tests[at], model), tests.tests[at].correlation,
                         remedyFor(tests.tests[at], model)));
    }
    for (const Misfit& misfit : misfits) {
        warn(describe(misfit.finding));
    }
    const std::optional<double> auc = scenario.quality.auc;
    note(fmt::format("The classifier accepts from {:.3f} and rejects {} of {} held-out people{}.",
                     scenario.context.threshold, scenario.rejectedCount(), scenario.heldOutCount(),
                     auc ? fmt::format("; its AUC is {:.3f}", *auc) : ""));
    if (const auto doubt = doubtOfMatch(project, scenario)) {
        warn(*doubt);
    }
    warnOfFlatArrows(project, model);
}

void reportLocks(const Project& project)
{
    std::vector<std::string> open;
    for (const ProjectVariable& variable : project.variables) {
        if (variable.rule.change != Permission::Locked && !variable.latent &&
            !variable.definition.computed && variable.definition.name != project.outcome) {
            open.push_back(variable.definition.name);
        }
    }
    note(open.empty() ? "Every feature is locked, so no plan can be made. See --unlock."
                      : fmt::format("A plan may change {}. See --lock.", quoteList(open)));
}

void reportSurvey(const Survey& survey, const Model& model, bool choseAim)
{
    if (survey.tried == 0) {
        return;
    }
    note(survey.changes.empty()
             ? "ICR would advise no change: none is shown to help the rejected."
             : "ICR would advise these changes. A table cannot tell a lever from an effect or from "
               "the past, so --lock any that makes no sense, or name the levers with --change. "
               "Limit one that goes too far with --min or --max:");
    for (const AdvisableChange& change : survey.changes) {
        const Permission permission = permissionWithout(change, survey);
        note(fmt::format("  {} (helps {} of {} people){}",
                         describe(change, model, quote(model.name(change.node))), change.helped,
                         survey.tried,
                         permission == Permission::Locked ? ""
                         : permission == Permission::Up   ? "; strike it with --only-up"
                                                          : "; strike it with --only-down"));
    }
    if (choseAim && !survey.changes.empty()) {
        note(explainAim(survey) + " See --target and --risk-cut.");
    }
}

} // namespace icr::cli
