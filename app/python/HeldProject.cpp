#include "app/python/HeldProject.h"

#include "app/flags/SharedFlags.h"
#include "core/classifier/Classifier.h"
#include "core/io/project/ProjectFile.h"
#include "core/project/document/Invalidation.h"
#include "core/project/document/Variables.h"

namespace icr::python {

std::shared_ptr<const HeldProject::Prepared> HeldProject::keptFor(const Project& project) const
{
    const std::scoped_lock lock(m_mutex);
    return m_kept && !invalidatedBy(m_kept->project, project).scenario() ? m_kept : nullptr;
}

void HeldProject::keep(Prepared prepared, const std::stop_token& stop)
{
    if (!stop.stop_requested() && !prepared.scenario.context.classifier->isCalled()) {
        const std::scoped_lock lock(m_mutex);
        m_kept = std::make_shared<const Prepared>(std::move(prepared));
    }
}

Result<Scenario> HeldProject::prepared(const Project& project, const FitControl& control)
{
    if (const auto kept = keptFor(project)) {
        ICR_TRY(validateSettings(project, kept->scenario.context.model));
        return kept->scenario;
    }
    auto scenario = prepare(project, control.stop, control.threads);
    if (scenario) {
        keep({project, *scenario}, control.stop);
    }
    return scenario;
}

Safeguards HeldProject::safeguardsOf(const Project& project, const Scenario& scenario,
                                     std::optional<std::size_t> draws, const FitControl& control)
{
    const auto kept = draws || project.robust ? nullptr : keptFor(project);
    if (kept && kept->safeguards) {
        return *kept->safeguards;
    }
    Safeguards safeguards = makeSafeguards(project, scenario, draws, control);
    if (kept) {
        keep({project, scenario, safeguards}, control.stop);
    }
    return safeguards;
}

Result<void> HeldProject::save(const std::filesystem::path& path, bool replace) const
{
    ICR_TRY(checkStorable(m_project));
    ICR_TRY(cli::checkNothingIsLost(path, {.replace = replace}));
    return writeProject(path, m_project);
}

std::vector<ColumnFacts> columnsOf(const Project& project)
{
    std::vector<ColumnFacts> all;
    for (const ProjectVariable& variable : project.variables) {
        const VariableDefinition& definition = variable.definition;
        const ValueShape shape = shapeOf(definition);
        ColumnFacts& own =
            all.emplace_back(ColumnFacts{definition.name,
                                         shape.kind,
                                         {},
                                         !variable.latent && definition.name != project.outcome});
        while (own.levels.size() < shape.levelCount) {
            own.levels.push_back(levelName(definition, own.levels.size()));
        }
    }
    for (const Column& column :
         project.table ? project.table->columns : std::span<const Column>()) {
        const auto known = std::ranges::find(all, column.name, &ColumnFacts::name);
        ColumnFacts& own =
            known != all.end()
                ? *known
                : all.emplace_back(ColumnFacts{column.name, column.kind, column.levels});
        own.kind = column.kind;
        const auto seen = std::ranges::find_if_not(column.values, isGap);
        own.example = seen != column.values.end() ? *seen : 0;
    }
    return all;
}

} // namespace icr::python
