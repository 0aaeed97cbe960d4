#pragma once

#include "app/flags/Flags.h"
#include "app/flags/Pairs.h"
#include "core/io/tables/TableReader.h"

namespace icr::cli {

/// What the flags say about a table's file and its cells.
struct TableArguments {
    TableOptions file;
    /// Each VALUE, for all columns, or NAME=VALUE.
    Words missing;
    Words notMissing;
    Words readAs;
    Words bareNumbers;
    Words dates;
    Words yearsFrom;
    Words points;
    Words clock;
    Words gaps;

    bool operator==(const TableArguments&) const = default;
};

void addTable(const Flags& flags, TableArguments& arguments);

[[nodiscard]] Result<std::vector<Answer>> answersOf(const TableArguments& arguments,
                                                    const TextTable& table);

/// The table must outlive it.
IsName isColumnOf(const TextTable& table);

} // namespace icr::cli
