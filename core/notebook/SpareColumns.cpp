#include "core/notebook/SpareColumns.h"

#include "core/base/Text.h"
#include "core/project/editing/DesignSteps.h"
#include "core/project/editing/TableSteps.h"
#include "core/project/fitting/HeldColumns.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace icr {
namespace {

/// A step that changes or adds a column is needed only if that column is.
bool isNeededStep(const TableStep& step, const std::set<std::string>& neededKeys)
{
    return std::visit(
        [&](const auto& own) {
            if constexpr (requires { own.column; }) {
                return designColumnOf(step) != nullptr || neededKeys.contains(foldName(own.column));
            } else {
                return true;
            }
        },
        step);
}

std::set<std::string> neededColumnKeys(const Project& project, const Notebook& notebook,
                                       std::span<const std::string> kept)
{
    std::set<std::string> keys{foldName(undividedName(project.outcome))};
    std::ranges::transform(kept, std::inserter(keys, keys.end()), foldName);
    const auto addVariables = [&](const Project& user) {
        for (const ProjectVariable& variable : user.variables) {
            keys.insert(foldName(variable.definition.name));
        }
    };
    addVariables(project);
    if (notebook.study) {
        for (const ProjectResults& studied : notebook.study->results->projects) {
            if (studied.project.table == project.table) {
                addVariables(studied.project);
            }
        }
    }
    for (const TableStep& step : std::views::reverse(project.steps)) {
        if (isNeededStep(step, keys)) {
            std::ranges::transform(wordsOfStep(step), std::inserter(keys, keys.end()), foldName);
        }
    }
    return keys;
}

Notebook notebookFollowing(Notebook notebook, const Project& whole, const Project& trimmed)
{
    const auto basis = std::make_shared<const Project>(trimmed);
    for (PinnedPlan& pin : notebook.pins) {
        pin.basis = isOutdated(pin, whole) ? nullptr : basis;
    }
    if (notebook.study) {
        StudyResults results = *notebook.study->results;
        for (ProjectResults& studied : results.projects) {
            if (studied.project.table == whole.table) {
                studied.project.table = trimmed.table;
            }
        }
        notebook.study->results = std::make_shared<const StudyResults>(std::move(results));
    }
    return notebook;
}

} // namespace

TrimmedWork withoutSpareColumns(const Project& project, const Notebook& notebook,
                                std::span<const std::string> kept)
{
    const std::set<std::string> needed = neededColumnKeys(project, notebook, kept);
    std::vector<std::string> spare;
    for (const Table* table : {project.table.get(), project.source.get()}) {
        if (table == nullptr) {
            continue;
        }
        for (const Column& column : table->columns) {
            if (!needed.contains(foldName(column.name)) &&
                std::ranges::count(spare, column.name) == 0) {
                spare.push_back(column.name);
            }
        }
    }
    if (spare.empty()) {
        return {project, notebook, {}};
    }
    Project trimmed = withoutColumns(project, spare);
    std::erase_if(trimmed.steps,
                  [&](const TableStep& step) { return !isNeededStep(step, needed); });
    if (trimmed.steps.empty()) {
        trimmed.source.reset();
    }
    return {trimmed, notebookFollowing(notebook, project, trimmed), std::move(spare)};
}

} // namespace icr
