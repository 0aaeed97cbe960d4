#pragma once

#include "core/advice/SearchSweep.h"

namespace icr {

/// A row for each run.
std::string sweepCsv(const SearchSweep& sweep);

} // namespace icr
