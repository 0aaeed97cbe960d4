#include "core/io/reports/StudyPublished.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/project/BuiltInProjects.h"

namespace icr {
namespace {

bool isAsShipped(const Project& project)
{
    if (std::ranges::count(studyModelNames(), project.name) == 0) {
        return false;
    }
    const auto shipped = openProject(project.name);
    const auto same = [](const ProjectVariable& first, const ProjectVariable& second) {
        return first.definition == second.definition && first.rule == second.rule;
    };
    return shipped && project.outcome == shipped->project.outcome && !project.table &&
           std::ranges::equal(project.variables, shipped->project.variables, same);
}

} // namespace

std::string_view nameOf(Publication source)
{
    return source == Publication::Reproduction ? "reproduction" : "original";
}

const std::vector<std::string>& studyModelNames()
{
    static const std::vector<std::string> names{"3var-causal", "3var-noncausal", "5var-skill",
                                                "5var-nonlinear", "7var-covid"};
    return names;
}

std::vector<ArmSummary> publishedResults(const Project& project, Publication source)
{
    if (!isAsShipped(project)) {
        return {};
    }
    const std::vector<std::string_view> lines = splitWords(publishedCsv());
    const std::vector<std::string_view> header = split(lines.front(), ',');
    std::vector<ArmSummary> rows;
    for (const std::string_view line : lines) {
        const std::vector<std::string_view> cells = split(line, ',');
        const auto cell = [&](std::string_view name) {
            const auto at =
                static_cast<std::size_t>(std::ranges::find(header, name) - header.begin());
            return at < cells.size() ? cells[at] : std::string_view();
        };
        if (cell("source") != nameOf(source) || cell("model") != project.name) {
            continue;
        }
        ArmSummary row{{parseMethod(cell("method")).value(), parseNumber(cell("target"))},
                       static_cast<std::size_t>(parseNumber(cell("runs")).value())};
        for (const Measure measure : allMeasures) {
            if (const auto mean = parseNumber(cell(nameOf(measure)))) {
                row[measure] = {*mean, parseNumber(cell(fmt::format("{}_sd", nameOf(measure))))};
            }
        }
        rows.push_back(row);
    }
    return rows;
}

} // namespace icr
