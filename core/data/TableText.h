#pragma once

#include "core/data/Table.h"
#include "core/data/TextTable.h"

namespace icr {

/// The level's name, or the number exactly. Empty for a gap.
std::string cellText(const Column& column, std::size_t row);

/// The table as a file would spell it.
TextTable textOf(const Table& table);

} // namespace icr
