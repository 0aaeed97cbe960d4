#include "core/io/reports/StudyReport.h"
#include "core/io/reports/StudyPublished.h"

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
    const bool simulated = results.projects[project].simulated;
    return fmt::format("{}{}{}", results.partial ? partialCaveat : "",
                       results.partial && simulated ? "; " : "", simulated ? simulatedCaveat : "");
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
    return simulated != results.projects.end()
               ? caveat(static_cast<std::size_t>(simulated - results.projects.begin()))
               : std::string(results.partial ? partialCaveat : "");
}

bool StudyReport::hasCaveats() const
{
    return results.partial || std::ranges::any_of(results.projects, &ProjectResults::simulated);
}

} // namespace icr
