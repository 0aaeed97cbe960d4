#pragma once

#include "core/data/TextTable.h"
#include "core/project/document/Scenario.h"

namespace icr {

class Inquiry;

/// A file of new people. Each of its rows is among the people or among the skipped.
struct PeopleFile {
    std::size_t rowCount = 0;
    std::vector<Person> people;
    /// By row: why it cannot be used.
    std::map<std::size_t, std::string> skipped;
    /// The rest have an entry for each row, or none if the file has no such column.
    std::vector<std::string> ids;
    std::vector<Action> actions;
    /// What the column `method` names, if it is one of ours.
    std::vector<std::optional<Method>> methods;
    /// Empty if there is none.
    std::string idColumn;
};

/// As `readPeople` does. Unless one is named, the ids are those of a column `id`; an empty name
/// takes none. Only a file without any row to use is refused.
[[nodiscard]] Result<PeopleFile> readPeopleFile(TextTable table, const Project& project,
                                                const Context& context, Inquiry& inquiry,
                                                const std::optional<std::string>& idColumn = {});

/// The first column that the project does not read and that tells all rows apart, or none.
std::string likelyIdColumn(const TextTable& table, const Project& project);

} // namespace icr
