#pragma once

#include "core/advice/Safeguards.h"

#include <filesystem>
#include <mutex>

namespace icr::python {

/// A project that Python holds, with what the last command on it took long to make. Threads may
/// share one.
class HeldProject {
public:
    explicit HeldProject(Project project) : m_project(std::move(project)) {}

    const Project& project() const { return m_project; }

    /// Both take the project with a command's flags. They keep nothing after a stop request, nor
    /// for a called model, which may be trained again between two commands.
    Result<Scenario> prepared(const Project& project, const FitControl& control);
    Safeguards safeguardsOf(const Project& project, const Scenario& scenario,
                            std::optional<std::size_t> draws, const FitControl& control);

    /// Refuses to replace pinned plans or a study, unless that is asked for.
    [[nodiscard]] Result<void> save(const std::filesystem::path& path, bool replace) const;

private:
    struct Prepared {
        Project project;
        Scenario scenario;
        /// With the usual intervals, and without rivals.
        std::optional<Safeguards> safeguards;
    };

    std::shared_ptr<const Prepared> keptFor(const Project& project) const;
    void keep(Prepared prepared, const std::stop_token& stop);

    Project m_project;
    mutable std::mutex m_mutex;
    std::shared_ptr<const Prepared> m_kept;
};

/// What Python knows of a variable, or of a column that is none.
struct ColumnFacts {
    std::string name;
    ValueKind kind = ValueKind::Continuous;
    std::vector<std::string> levels;
    /// Whether it is a variable that is neither the outcome nor hidden.
    bool isFeature = false;
    /// Some value or level's code that it has.
    double example = 0;
};

std::vector<ColumnFacts> columnsOf(const Project& project);

} // namespace icr::python
