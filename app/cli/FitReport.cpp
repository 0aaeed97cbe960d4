#include "app/cli/FitReport.h"

#include "app/flags/Console.h"
#include "core/base/Text.h"
#include "core/data/MissingCodes.h"
#include "core/model/Equation.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/DefaultRules.h"
#include "core/project/editing/ModelMatching.h"
#include "core/trust/ArrowEffects.h"

#include <fmt/format.h>

namespace icr::cli {

namespace {

/// What to add to a warning that a flag can answer.
std::string flagFor(const ColumnWarning& warning, const Project& project)
{
    const Column& column = project.table->columns[warning.column];
    const auto flag = [&](std::string_view name, const auto& value) {
        const std::string_view mark = quoteName(column.name) == column.name ? "" : "\"";
        return fmt::format(" {0} {1}{2}={3}{1}", name, mark, column.name, value);
    };
    if (warning.concern == ColumnConcern::CategoryCodes) {
        return " with" + flag("--kind", "unordered");
    }
    std::string flags;
    for (const double code : warning.concern == ColumnConcern::MissingCode
                                 ? suspectCodes(column, findVariable(project, column.name)->label)
                                 : std::vector<double>()) {
        flags += flag("--missing", code);
    }
    return flags.empty() ? flags : "; if it is one, add" + flags;
}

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
        warn(warning.message + flagFor(warning, fitted.project));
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
    note(fmt::format("{} is favourable ({}) in {} of them.", quote(outcome.name),
                     outcome.levels.back(), std::ranges::count(outcome.values, 1.0)));
    for (const NodeId node : model.order()) {
        if (!model.graph().parents(node).empty()) {
            note(fmt::format(
                "  {}: {}", quote(model.name(node)),
                describeMechanism(project.variables[indexOf(node)], model.kind(node), true)));
        }
    }
    std::ranges::for_each(fitted.notes, note);
    if (fitted.rowsWithGaps > 0) {
        warn(describeGaps(project));
    }
    warnOfColumns(fitted);
    if (!fitted.unusedColumns.empty()) {
        note(fmt::format("Not in the graph, so not used: {}.", quoteList(fitted.unusedColumns)));
    }
    (tests.rejectedCount() > 0 ? warn : note)(verdictOf(tests));
    for (std::size_t at = 0; at < std::min(tests.rejectedCount(), mostListed); ++at) {
        note(fmt::format("  the table rejects that {} (partial correlation {:.2f}); {}",
                         claimOf(tests.tests[at], model), tests.tests[at].correlation,
                         remedyFor(tests.tests[at], model)));
    }
    for (const Misfit& misfit : misfits) {
        warn(describe(misfit, model));
    }
    const std::optional<double> auc = scenario.quality.auc;
    note(fmt::format("The classifier accepts from {:.3f} and rejects {} of {} held-out people{}.",
                     scenario.context.threshold, scenario.rejected().size(),
                     scenario.heldOut.size(), auc ? fmt::format("; its AUC is {:.3f}", *auc) : ""));
    if (const auto doubt = doubtOfMatch(project, scenario)) {
        warn(*doubt);
    }
    warnOfFlatArrows(project, model);
}

Words notesOnDates(const Project& fitted, const RuleArguments& rules)
{
    Words notes;
    for (const ProjectVariable& variable : fitted.variables) {
        const std::string name = foldName(variable.definition.name);
        if (variable.rule.change == Permission::Locked &&
            std::ranges::count(rules.locked, name, foldName) == 0) {
            notes.push_back(fmt::format(
                "{} holds dates, so it is read in years{}.", quote(variable.definition.name),
                std::ranges::count(rules.unlocked, name, foldName) == 0 ? " and locked" : ""));
        }
    }
    return notes;
}

void reportLocks(const Project& project, const RuleArguments& rules)
{
    Words open;
    for (const ProjectVariable& variable : project.variables) {
        const std::string& name = variable.definition.name;
        if (variable.rule.change == Permission::Any && !variable.latent &&
            !variable.definition.computed && name != project.outcome && soundsUnchangeable(name)) {
            open.push_back(name);
        }
    }
    if (!open.empty()) {
        warn(fmt::format("a plan may change {}; add --lock for what nobody can change",
                         quoteList(open)));
    } else if (rules.locked.empty()) {
        note("A plan may change any feature that is not locked. See --lock.");
    }
}

} // namespace icr::cli
