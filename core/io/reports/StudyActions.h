#pragma once

#include "core/data/TextTable.h"
#include "core/study/GivenMethod.h"

// A study's people go out to another method, and its actions come back.

namespace icr {

/// One row for each person, with an `id`, their values in `now:NAME`, and empty columns `set:NAME`.
std::string applicantsCsv(const StudyResults& results);

struct GivenActions {
    std::map<StudyPlace, Action> actions;
    /// Rows for people who are not in the study.
    std::size_t strangers = 0;
};

/// A row is matched by the `id` of `applicantsCsv`, or else by `row`, with `model` and `run` if it
/// has them. It counts only if its `status`, if any, is "found". Where the column `method` has this
/// name, the other rows are passed over.
[[nodiscard]] Result<GivenActions>
readGivenActions(const TextTable& table, const StudyResults& results, std::string_view name);

/// Errors in the table start with its source, and a warning counts the strangers.
[[nodiscard]] Result<StudyResults> withActionsTable(StudyResults results, const TextTable& table,
                                                    std::string_view source,
                                                    const std::string& name,
                                                    const FitControl& control = {});
[[nodiscard]] Result<StudyResults> withActionsFile(StudyResults results,
                                                   const std::filesystem::path& path,
                                                   const std::string& name,
                                                   const FitControl& control = {});

} // namespace icr
