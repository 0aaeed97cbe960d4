#include "core/io/reports/StudyReport.h"
#include "core/io/reports/StudyPublished.h"
#include <fmt/ranges.h>

namespace icr {

StudyReport::StudyReport(StudyResults finished)
    : results(std::move(finished)), summaries(summarize(results))
{
    for (const ProjectResults& project : results.projects) {
        m_published.push_back({publishedResults(project.project, Publication::Reproduction),
                               publishedResults(project.project, Publication::Original)});
    }
}

const std::vector<ArmSummary>& StudyReport::published(std::size_t project,
                                                      std::optional<Publication> source) const
{
    return source ? m_published[project][static_cast<std::size_t>(*source)]
                  : m_published[project].back();
}

std::string StudyReport::caveat(std::size_t project) const
{
    const std::optional<Aim>& aim = results.settings.aim;
    std::vector parts{std::string(results.partial ? partialCaveat : ""),
                      aim ? "plans " + describe(*aim) : "",
                      std::string(results.projects[project].simulated ? simulatedCaveat : "")};
    std::erase(parts, "");
    return fmt::format("{}", fmt::join(parts, "; "));
}

std::string StudyReport::title(std::size_t project) const
{
    const ProjectResults& own = results.projects[project];
    const std::string& shown = shownNameOf(own.project);
    if (shown == own.project.name) {
        return own.name;
    }
    const auto alike = std::ranges::count_if(results.projects, [&](const ProjectResults& other) {
        return shownNameOf(other.project) == shown;
    });
    return alike > 1 ? fmt::format("{} ({})", shown, own.name) : shown;
}

std::string StudyReport::caveatOfAll() const
{
    const auto simulated = std::ranges::find(results.projects, true, &ProjectResults::simulated);
    return results.projects.empty()
               ? ""
               : caveat(static_cast<std::size_t>(simulated - results.projects.begin()) %
                        results.projects.size());
}

} // namespace icr
