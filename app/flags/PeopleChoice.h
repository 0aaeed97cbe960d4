#pragma once

#include "app/flags/TableFlags.h"
#include "core/project/document/Scenario.h"

namespace icr::cli {

struct PeopleArguments {
    /// A table. With none, the people are the project's own.
    std::string file;
    /// From 1. With none, all rows of the file or all who are held out and rejected.
    std::optional<std::size_t> row;
    TableArguments table;
    bool assume = false;
};

struct ChosenPeople {
    std::vector<Person> people;
    std::vector<std::string> warnings;
};

[[nodiscard]] Result<ChosenPeople> choosePeople(const Project& project, const Scenario& scenario,
                                                const PeopleArguments& arguments);

} // namespace icr::cli
