#pragma once

#include "core/data/TextTable.h"

namespace icr {

/// Which part of a date such as 8/7/2022 comes first.
enum class DateOrder { MonthFirst, DayFirst };

/// As in POSIX, a year of two digits lies in the hundred from this one, unless the user knows
/// better.
inline constexpr int usualFirstYear = 1969;

/// A column of dates as years with a fraction, such as 2022.5973. None unless each cell is a gap or
/// a date such as 2022-08-07, 20220807, 2022-08, 202208, Aug-22, 2022Q3, 07-Aug-22, 7.8.2022 or
/// 8/17/2022, and it is clear which part is the day. A time of day is ignored.
std::optional<std::vector<double>> readDates(const TextTable& table, std::size_t column);

/// If the column holds dates in either order: the first cell whose date depends on it.
std::optional<std::string_view> ambiguousDate(const TextTable& table, std::size_t column);

/// The cell as 2022-08-07, or empty if it is no date.
std::string isoDate(std::string_view cell, DateOrder order, int firstYear = usualFirstYear);

/// Such as 2022-08-07. Empty if the day is not within some thousand years of 1970.
std::string isoDate(double daysSince1970);

/// The first day of the month, which is counted from January 1970.
std::string isoMonth(double monthsSince1970);

/// Such as 6:15:00, to the nearest second. Empty if it is not finite.
std::string clockText(double seconds);

} // namespace icr
