#pragma once

#include "core/advice/RejectionReasons.h"
#include "core/io/tables/PeopleFile.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// The result for one row of a file.
struct Applicant {
    std::size_t row = 0;
    /// Their id, or else the number of their row.
    QString reference;
    /// The advice or the row's own action, or why the row cannot be used.
    Result<ShownPlan> plan;
    std::vector<RejectionReason> reasons;
    /// By the row's own action.
    std::vector<Diagnostic> brokenRules;
};

/// Advises the people of a file as the window advises one. Threads may share one.
class Applicants {
public:
    /// This is the slow part that serves them all.
    Applicants(std::shared_ptr<const Project> project, std::shared_ptr<const Scenario> scenario,
               std::shared_ptr<const PeopleFile> file, const FitControl& control,
               std::optional<std::size_t> draws = std::nullopt);

    const PeopleFile& file() const { return *m_file; }

    Applicant advise(std::size_t row, const std::stop_token& stop) const;

    /// With the columns of the command line, and one of these for each row.
    std::string csvOf(std::span<const std::shared_ptr<const Applicant>> results) const;

private:
    const Person* personIn(std::size_t row) const;

    std::shared_ptr<const Project> m_project;
    std::shared_ptr<const Scenario> m_scenario;
    std::shared_ptr<const PeopleFile> m_file;
    std::shared_ptr<const Safeguards> m_safeguards;
    RejectionReasons m_reasons;
};

QString referenceOf(const PeopleFile& file, std::size_t row);

} // namespace icr::ui
