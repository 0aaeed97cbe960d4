#pragma once

#include "core/data/TextTable.h"

#include <limits>

namespace icr {

/// A column of dates as years with a fraction, such as 2022.5973. None unless each cell is a gap or
/// a date such as 2022-08-07, 20220807, 2022-08, 07-Aug-22, 7.8.2022 or 8/17/2022, and it is clear
/// which part is the day. A time of day is ignored. Only the first `mostRows` are read.
std::optional<std::vector<double>>
readDates(const TextTable& table, std::size_t column,
          std::size_t mostRows = std::numeric_limits<std::size_t>::max());

/// Such as 2022-08-07. Empty if the day is not within some thousand years of 1970.
std::string isoDate(double daysSince1970);

} // namespace icr
