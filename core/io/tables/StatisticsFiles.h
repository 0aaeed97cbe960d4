#pragma once

#include "core/base/Result.h"
#include "core/data/TextTable.h"

namespace icr {

enum class StatisticsFormat { Stata, Spss, Sas, SasTransport };

/// By its first bytes.
std::optional<StatisticsFormat> statisticsFormatOf(std::string_view bytes);

/// Keeps the variables' labels. Declared missing values become gaps. A column whose values all have
/// labels holds those, and declares their order.
[[nodiscard]] Result<TextTable> readStatisticsFile(std::string_view bytes, StatisticsFormat format);

} // namespace icr
