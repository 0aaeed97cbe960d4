#pragma once

#include "core/data/TextTable.h"
#include "core/project/document/Scenario.h"

namespace icr {

struct PeopleFromTable {
    /// With their scores, and 0 for the outcome.
    std::vector<Person> people;
    /// From 0. They have a gap in one of the features, and are left out.
    std::vector<std::size_t> rowsWithGaps;
};

/// Columns match features by name. The outcome's column and unknown ones are ignored.
/// Refuses a table in which no row is complete.
[[nodiscard]] Result<PeopleFromTable> readPeople(const TextTable& table, const Context& context);

/// A feature's value as a user writes it: a number, or the name of a level.
[[nodiscard]] Result<double> parseValue(const Model& model, NodeId node, std::string_view text);

/// One column for each variable, in the original units, such that numbers read back exactly.
std::string peopleAsCsv(const Model& model, const std::vector<Values>& people);

} // namespace icr
