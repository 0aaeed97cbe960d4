#pragma once

#include "app/flags/Flags.h"
#include "core/io/tables/TableReader.h"

namespace icr::cli {

/// Flags that override what is detected about a table's file.
void addTableFile(const Flags& flags, TableOptions& options);

/// The index of the word among the choices, regardless of case.
Result<std::size_t> chooseWord(std::string_view word, std::span<const std::string_view> choices);

} // namespace icr::cli
