#pragma once

#include "core/data/TextTable.h"

namespace icr::python {

// A frame's columns become those of a table from a file that describes itself.

/// A gap is NaN.
void addNumbers(TextTable& table, const std::string& name, std::span<const double> values);

/// Each code is the place of the cell's text, or -1 for a gap. With `ordered`, whichever it is, the
/// texts are declared levels, and none of them is taken for a gap.
void addCells(TextTable& table, const std::string& name, std::span<const std::int64_t> codes,
              const std::vector<std::string>& texts, std::optional<bool> ordered);

} // namespace icr::python
