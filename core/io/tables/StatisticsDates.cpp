#include "core/io/tables/StatisticsDates.h"

#include "core/data/Dates.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

constexpr double secondsOfDay = 86'400;

bool startsWithAny(std::string_view shown, std::initializer_list<std::string_view> starts)
{
    return std::ranges::any_of(starts,
                               [&](std::string_view start) { return shown.starts_with(start); });
}

/// Stata and SAS count from the start of 1960.
std::string dayFrom1960(double days)
{
    return isoDate(days - 3653);
}

template <int monthsEach>
std::string periodFrom1960(double periods)
{
    return isoMonth(monthsEach * std::floor(periods) - 120);
}

/// Stata's year has 52 weeks, and the last is longer.
std::string weekFrom1960(double weeks)
{
    const double years = std::floor(weeks / 52);
    return dayFrom1960(std::ceil(365.25 * years) + 7 * std::floor(weeks - 52 * years));
}

TimeSpelling stataSpelling(std::string_view shown)
{
    shown.remove_prefix(std::min(shown.find_first_not_of("%-"), shown.size()));
    if (shown.starts_with('d') || shown.starts_with("td")) {
        return dayFrom1960;
    }
    switch (shown.size() > 1 && shown[0] == 't' ? shown[1] : ' ') {
    case 'c':
    case 'C':
        return [](double milliseconds) { return dayFrom1960(milliseconds / 1000 / secondsOfDay); };
    case 'w':
        return weekFrom1960;
    case 'm':
        return periodFrom1960<1>;
    case 'q':
        return periodFrom1960<3>;
    case 'h':
        return periodFrom1960<6>;
    case 'y':
        return [](double year) { return periodFrom1960<12>(year - 1960); };
    default:
        return nullptr;
    }
}

/// SPSS counts seconds from 14 October 1582.
TimeSpelling spssSpelling(std::string_view shown)
{
    if (startsWithAny(
            shown, {"DATE", "ADATE", "EDATE", "JDATE", "SDATE", "QYR", "MOYR", "WKYR", "YMDHMS"})) {
        return [](double seconds) { return isoDate(seconds / secondsOfDay - 141'428); };
    }
    return startsWithAny(shown, {"TIME", "DTIME", "MTIME"}) ? clockText : nullptr;
}

TimeSpelling sasSpelling(std::string_view shown)
{
    if (startsWithAny(shown, {"DATETIME", "DATEAMPM", "DTDATE", "DTMONYY", "DTWKDATX", "DTYEAR",
                              "DTYYQC", "MDYAMPM", "NLDATM", "EURDFDT", "E8601DT", "E8601DN",
                              "E8601DZ", "B8601DT", "B8601DN", "B8601DZ", "IS8601DT"})) {
        return [](double seconds) { return dayFrom1960(seconds / secondsOfDay); };
    }
    if (startsWithAny(shown, {"DATE", "DDMMYY", "MMDDYY", "YYMM", "MMYY", "MONYY", "YYMON", "YYQ",
                              "YEAR", "JULIAN", "WEEKDAT", "WORDDAT", "NLDATE", "EURDF", "E8601DA",
                              "B8601DA", "IS8601DA"})) {
        return dayFrom1960;
    }
    return startsWithAny(shown, {"TIME", "TOD", "HHMM", "MMSS", "E8601TM", "B8601TM"}) ? clockText
                                                                                       : nullptr;
}

} // namespace

TimeSpelling timeSpellingOf(std::string_view shown, StatisticsFormat format)
{
    return format == StatisticsFormat::Stata  ? stataSpelling(shown)
           : format == StatisticsFormat::Spss ? spssSpelling(shown)
                                              : sasSpelling(shown);
}

} // namespace icr
