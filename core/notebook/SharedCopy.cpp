#include "core/notebook/SharedCopy.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"

#include <fmt/format.h>

#include <algorithm>
#include <fmt/ranges.h>

namespace icr {
namespace {

std::string counted(std::size_t count, std::string_view thing)
{
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

/// However many there are, so that the user can look for one.
std::string allQuoted(std::vector<std::string> names)
{
    std::ranges::transform(names, names.begin(), quote);
    return fmt::format("{}", fmt::join(names, ", "));
}

std::string modelInWords(const Project& project)
{
    return fmt::format("the model of {}, with its rules and settings",
                       counted(project.variables.size(), "variable"));
}

void shareTable(const Project& project, SharedCopy& copy)
{
    copy.project = withoutUnusedColumns(project);
    copy.holds.push_back(modelInWords(project));
    if (!project.table) {
        return;
    }
    std::vector<std::string> kept;
    for (const Column& column : copy.project.table->columns) {
        kept.push_back(column.name);
    }
    copy.holds.push_back(fmt::format("the table's {} in {}: {}",
                                     counted(copy.project.table->rowCount(), "row"),
                                     counted(kept.size(), "column"), allQuoted(kept)));
    if (project.ids) {
        copy.leavesOut.emplace_back("the people's ids");
    }
    if (!project.steps.empty()) {
        copy.leavesOut.push_back(
            fmt::format("the table as it was before {}, which cannot be taken back in the copy",
                        counted(project.steps.size(), "step")));
    }
    if (const std::vector<std::string> unused = unusedColumns(project); !unused.empty()) {
        copy.leavesOut.push_back(fmt::format("{} that the model does not use: {}",
                                             counted(unused.size(), "column"), allQuoted(unused)));
    }
}

void forgetRemovedVariables(NotedPerson& person, const Project& project)
{
    std::erase_if(person.values, [&](const NotedValue& noted) {
        return findVariable(project, noted.id) == nullptr;
    });
}

void sharePins(const Project& project, const Notebook& notebook, SharedCopy& copy)
{
    const auto basis = std::make_shared<const Project>(copy.project);
    std::vector<std::string> kept;
    for (PinnedPlan pin : notebook.pins) {
        if (!recallAction(pin, project)) {
            copy.leavesOut.push_back(fmt::format(
                "the pinned plan {}, which changes a variable that was removed", quote(pin.name)));
            continue;
        }
        pin.basis = isOutdated(pin, project) ? nullptr : basis;
        const std::size_t valueCount = pin.person.values.size();
        forgetRemovedVariables(pin.person, project);
        if (pin.person.values.size() < valueCount && !pin.warning.empty()) {
            pin.warning =
                "Its warning is left out, since it may tell of a variable that was removed.";
        }
        kept.push_back(pin.name);
        copy.notebook.pins.push_back(std::move(pin));
    }
    if (!kept.empty()) {
        copy.holds.push_back(fmt::format("{}, with notes and each person's values: {}",
                                         counted(kept.size(), "pinned plan"), allQuoted(kept)));
    }
}

StudyChoice withoutPaths(StudyChoice choice)
{
    std::erase_if(choice.projects,
                  [](const std::string& name) { return pathOfText(name).has_parent_path(); });
    return choice;
}

void shareStudy(const Project& project, const KeptStudy& study, SharedCopy& copy)
{
    StudyResults results = *study.results;
    std::vector<std::string> names;
    for (ProjectResults& studied : results.projects) {
        const auto isShared = [&](const ProjectVariable& variable) {
            return columnOf(copy.project, variable) != nullptr;
        };
        if (studied.project.table) {
            if (studied.project.table != project.table) {
                copy.leavesOut.push_back(fmt::format(
                    "the study's results, since those of {} come with another table than this one",
                    quote(studied.name)));
                return;
            }
            if (!std::ranges::all_of(studied.project.variables, isShared)) {
                copy.leavesOut.emplace_back("the study's results, since they hold a variable that "
                                            "was removed; run the study again to share it");
                return;
            }
            studied.project.table = copy.project.table;
        }
        names.push_back(studied.name);
    }
    copy.holds.push_back(
        fmt::format("the results of a study of {}, with each person's advice", allQuoted(names)));
    copy.notebook.study = {withoutPaths(study.choice),
                           std::make_shared<const StudyResults>(std::move(results)), study.seconds};
}

} // namespace

Project modelWithoutRows(Project project)
{
    if (!project.table) {
        return project;
    }
    // Both rest on the intervals of a fit.
    project.cautious = false;
    project.provenSteps = false;
    return dropTable(std::move(project));
}

SharedCopy copyModelToShare(const Project& project)
{
    SharedCopy copy{.project = modelWithoutRows(project), .holds = {modelInWords(project)}};
    if (project.table) {
        copy.leavesOut.push_back(fmt::format(
            "the table's {}. The copy simulates its people from the equations and has no "
            "intervals, so its results differ from this project's",
            counted(project.table->rowCount(), "row")));
    }
    return copy;
}

SharedCopy copyToShare(const Project& project, const Notebook& notebook)
{
    SharedCopy copy;
    shareTable(project, copy);
    if (notebook.person) {
        copy.notebook.person = notebook.person;
        forgetRemovedVariables(*copy.notebook.person, project);
        copy.holds.push_back(fmt::format("the chosen person{}: {}",
                                         notebook.person->row ? "" : ", with their values",
                                         quote(notebook.person->name)));
    }
    sharePins(project, notebook, copy);
    if (notebook.studyChoice) {
        copy.notebook.studyChoice = withoutPaths(*notebook.studyChoice);
    }
    if (notebook.study) {
        shareStudy(project, *notebook.study, copy);
    }
    return copy;
}

} // namespace icr
