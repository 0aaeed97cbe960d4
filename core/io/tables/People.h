#pragma once

#include "core/data/TextTable.h"
#include "core/project/document/Scenario.h"

namespace icr {

class Inquiry;

struct PeopleFromTable {
    /// With their scores, and 0 for the outcome among their values.
    std::vector<Person> people;

    struct Fault {
        std::size_t row = 0;
        /// It names the row.
        Error error;
    };
    /// Why each row is left out.
    std::vector<Fault> faults;
};

/// Columns match features by name. The outcome's column tells only what was observed, and unknown
/// ones are ignored. A person may have gaps, but not only gaps.
[[nodiscard]] Result<PeopleFromTable> readPeople(const TextTable& table, const Context& context);

/// The same for a file in the form of the project's own: its answers, merged levels and formulas
/// apply. A row that cannot be used is left out, and only a table without any other is refused.
/// Fails if a question is open.
[[nodiscard]] Result<PeopleFromTable> readPeople(TextTable table, const Project& project,
                                                 const Context& context);
/// The inquiry's answers come before the project's, and an open question takes its proposal. The
/// columns `now:NAME` of a table of plans are read as they are.
[[nodiscard]] Result<PeopleFromTable> readPeople(TextTable table, const Project& project,
                                                 const Context& context, Inquiry& inquiry);

/// Each row's action, from the columns `set:NAME`. An empty cell leaves the feature untouched.
/// Empty if there is no such column.
std::vector<Result<Action>> readActions(const TextTable& table, const Model& model);

/// The same with a change of category completed. A value that the person already has is left out,
/// unless it holds a feature that would follow the other steps.
Action actionOf(Action changes, const Values& person, const Model& model);

/// A feature's value as a user writes it: a number, or the name of a level.
[[nodiscard]] Result<double> parseValue(const Model& model, NodeId node, std::string_view text);

/// One column for each variable, in the original units, such that numbers read back exactly.
std::string peopleAsCsv(const Model& model, const std::vector<Values>& people);

} // namespace icr
