#pragma once

#include "core/io/reports/StudyReport.h"

namespace icr {

// The tables of a study. docs/study.md lists their columns. If any project's figures are partial
// or simulated, each table has a column `note` that says so.

/// With a source, its figures follow in columns that start with `published_`.
std::string resultsCsv(const StudyReport& report, std::optional<Publication> source = {});

/// Narrows the people to one project and arm.
struct StudyCell {
    std::size_t project = 0;
    std::size_t arm = 0;

    bool operator==(const StudyCell&) const = default;
};

/// A row for each person, method and target.
std::string peopleCsv(const StudyReport& report, std::optional<StudyCell> only = {});

std::string claimsCsv(const StudyReport& report);
std::string variablesCsv(const StudyReport& report);
std::string retrainingCsv(const StudyReport& report);

/// Each method's cost, averaged over all experiments.
std::string costsCsv(const StudyReport& report);

/// What is unset means all of them.
struct AuditScope {
    std::optional<std::string> variable;
    std::size_t bins = defaultAuditBins;
    std::optional<std::size_t> project;
    std::optional<double> target;
};

std::string auditCsv(const StudyReport& report, const AuditScope& scope = {});

} // namespace icr
