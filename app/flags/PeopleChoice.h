#pragma once

#include "app/flags/TableFlags.h"
#include "core/io/tables/PeopleFile.h"
#include "core/project/document/Scenario.h"

namespace icr::cli {

struct PeopleArguments {
    /// A table. With none, the people are the project's own.
    std::string file;
    /// From 1. With none, all rows of the file or all who are held out and rejected.
    std::optional<std::size_t> row;
    TableArguments table;
    bool assume = false;
    /// A column of the file.
    std::string id;
};

struct ChosenPeople {
    std::vector<Person> people;
    std::vector<std::string> warnings;
    /// Without its people. Null if they are the project's own.
    std::shared_ptr<const PeopleFile> file;
};

[[nodiscard]] Result<ChosenPeople> choosePeople(const Project& project, const Scenario& scenario,
                                                const PeopleArguments& arguments);

/// Nobody, unless a file is named. It prints the warnings.
[[nodiscard]] Result<std::vector<Person>>
peopleOfFile(const Project& project, const Scenario& scenario, const PeopleArguments& arguments);

} // namespace icr::cli
