#pragma once

#include "core/study/StudySummary.h"

namespace icr {

enum class Publication : std::uint8_t {
    /// Reproducibility Study of "Improvement-Focused Causal Recourse (ICR)".
    Reproduction,
    /// König, Freiesleben and Grosse-Wentrup, AAAI 2023.
    Original,
};

std::string_view nameOf(Publication source);

/// A study with all that is shown of it. Immutable once made, so threads may share one.
struct StudyReport {
    explicit StudyReport(StudyResults finished);

    StudyResults results;
    /// One for each project.
    std::vector<ProjectSummary> summaries;

    /// Empty if there is no source, or if it has nothing on this project.
    const std::vector<ArmSummary>& published(std::size_t project,
                                             std::optional<Publication> source) const;

    /// What a reader of this project's figures must know: that they are partial or simulated, and
    /// the aim if there is one.
    std::string caveat(std::size_t project) const;
    /// The same for a figure over all projects.
    std::string caveatOfAll() const;
    bool hasCaveats() const { return !caveatOfAll().empty(); }

    /// The project's title, or else its name in the study. No two are alike.
    std::string title(std::size_t project) const;

private:
    /// For each project, the rows of each source and then none.
    std::vector<std::array<std::vector<ArmSummary>, 3>> m_published;
};

inline constexpr std::string_view simulatedCaveat = "outcomes simulated under the fitted model";
inline constexpr std::string_view partialCaveat = "partial results";

} // namespace icr
