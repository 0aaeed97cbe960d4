#pragma once

#include "core/io/tables/StatisticsFiles.h"

namespace icr {

/// Writes a stored number as a date such as 2022-08-07, or as a time such as 6:15:00.
using TimeSpelling = std::string (*)(double);

/// For a variable that the program shows in this format. Null for a plain number.
TimeSpelling timeSpellingOf(std::string_view shown, StatisticsFormat format);

} // namespace icr
