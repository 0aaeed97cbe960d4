#include "core/data/Dates.h"

#include "core/data/Table.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <fmt/format.h>
#include <unicode/gregocal.h>
#include <unicode/smpdtfmt.h>

namespace icr {

namespace {

using Date = std::chrono::year_month_day;

/// In ICU's notation. A year of two digits is completed only where it is written yy.
constexpr auto datePatterns = std::to_array<std::string_view>(
    {"yyyy-M-d",  "yyyy/M/d",    "yyyy.M.d",     "d.M.yy",     "d-MMM-yy", "d MMM yy",
     "d. MMM yy", "dMMMyy",      "MMM d, yy",    "MMM. d, yy", "MMM d yy", "MMM yyyy",
     "MMM-yy",    "d MMM't' yy", "MMM't' d, yy", "yyyy'Q'Q",   "yyyy'q'Q", "yyyy-'Q'Q",
     "yyyy 'Q'Q", "'Q'Q yyyy",   "'Q'Q-yyyy",    "'Q'Q/yyyy"});
/// Many other numbers look alike, so these need all their digits and a year near ours.
constexpr auto tersePatterns = std::to_array<std::string_view>(
    {"yyyyMMdd", "yyyyMM", "yyyy-MM", "yyyy/MM", "MM/yyyy", "MM-yyyy"});

std::optional<Date> parseAs(std::string_view pattern, std::string_view text, int firstYear)
{
    UErrorCode status = U_ZERO_ERROR;
    // A format takes a hundred times longer to make than to use.
    thread_local icu::SimpleDateFormat format("y", icu::Locale::getUS(), status);
    thread_local icu::GregorianCalendar calendar(*icu::TimeZone::getGMT(), status);
    calendar.clear();
    calendar.set(firstYear, 0, 1);
    format.set2DigitYearStart(calendar.getTime(status), status);
    format.setTimeZone(calendar.getTimeZone());
    format.setLenient(false);
    format.applyPattern(icu::UnicodeString::fromUTF8(pattern));
    calendar.clear();
    calendar.setLenient(false);
    const auto whole = icu::UnicodeString::fromUTF8(text);
    icu::ParsePosition position;
    format.parse(whole, calendar, position);
    const Date date = std::chrono::year(calendar.get(UCAL_YEAR, status)) /
                      (calendar.get(UCAL_MONTH, status) + 1) / calendar.get(UCAL_DATE, status);
    const bool isDate = U_SUCCESS(status) && position.getIndex() == whole.length() &&
                        date.year() >= std::chrono::year(1000) &&
                        date.year() <= std::chrono::year(9999);
    return isDate ? std::optional(date) : std::nullopt;
}

std::optional<Date> dateOf(std::string_view cell, DateOrder order, int firstYear = usualFirstYear)
{
    if (const std::size_t colon = cell.find(':'); colon != cell.npos) {
        cell = cell.substr(0, cell.find_last_of(" T", colon));
    }
    if (cell.size() < 6 || cell.size() > 20) {
        return std::nullopt;
    }
    std::optional<Date> date;
    const auto tryAs = [&](std::string_view pattern) {
        date = date ? date : parseAs(pattern, cell, firstYear);
    };
    for (const std::string_view pattern : tersePatterns) {
        if (pattern.size() == cell.size() && !date) {
            tryAs(pattern);
            using namespace std::chrono_literals;
            date = date && date->year() >= 1900y && date->year() < 2100y ? date : std::nullopt;
        }
    }
    tryAs(order == DateOrder::MonthFirst ? "M/d/yy" : "d/M/yy");
    std::ranges::for_each(datePatterns, tryAs);
    tryAs(order == DateOrder::MonthFirst ? "M-d-yy" : "d-M-yy");
    return date;
}

double yearsOf(Date date)
{
    using std::chrono::sys_days;
    const auto passed =
        static_cast<double>((sys_days(date) - sys_days(date.year() / 1 / 1)).count());
    const double years =
        static_cast<int>(date.year()) + passed / (date.year().is_leap() ? 366 : 365);
    return std::round(1e4 * years) / 1e4;
}

std::string isoText(Date date)
{
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::optional<std::vector<double>> readDatesIn(DateOrder order, const TextTable& table,
                                               std::size_t column)
{
    std::vector<double> years;
    bool isClear = false;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const std::string_view cell = table.cell(row, column);
        if (isGapText(cell)) {
            years.push_back(gap);
        } else if (const std::optional<Date> date = dateOf(cell, order)) {
            years.push_back(yearsOf(*date));
            // By themselves, 1.2.10 and 1-2-10 are as likely the numbers of a version or a section.
            isClear = isClear || cell.size() >= 8 ||
                      std::ranges::count_if(cell, [](char c) { return c == '.' || c == '-'; }) < 2;
        } else {
            return std::nullopt;
        }
    }
    return isClear ? std::optional(std::move(years)) : std::nullopt;
}

/// A column of dates under both orders.
struct DateReadings {
    std::optional<std::vector<double>> monthFirst;
    std::optional<std::vector<double>> dayFirst;

    DateReadings(const TextTable& table, std::size_t column)
        : monthFirst(readDatesIn(DateOrder::MonthFirst, table, column)),
          dayFirst(readDatesIn(DateOrder::DayFirst, table, column))
    {
    }

    std::optional<std::size_t> firstDifference() const
    {
        for (std::size_t row = 0; monthFirst && dayFirst && row < dayFirst->size(); ++row) {
            if ((*monthFirst)[row] != (*dayFirst)[row] && !isGap((*dayFirst)[row])) {
                return row;
            }
        }
        return std::nullopt;
    }
};

} // namespace

std::optional<std::vector<double>> readDates(const TextTable& table, std::size_t column)
{
    DateReadings readings(table, column);
    if (readings.firstDifference()) {
        return std::nullopt;
    }
    return std::move(readings.monthFirst ? readings.monthFirst : readings.dayFirst);
}

std::optional<std::string_view> ambiguousDate(const TextTable& table, std::size_t column)
{
    const std::optional<std::size_t> row = DateReadings(table, column).firstDifference();
    return row ? std::optional(table.cell(*row, column)) : std::nullopt;
}

std::string isoDate(std::string_view cell, DateOrder order, int firstYear)
{
    const std::optional<Date> date = dateOf(cell, order, firstYear);
    return date ? isoText(*date) : std::string();
}

std::string isoDate(double daysSince1970)
{
    if (!(std::abs(daysSince1970) < 700'000)) {
        return {};
    }
    return isoText(
        std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(daysSince1970)))));
}

std::string isoMonth(double monthsSince1970)
{
    if (!(std::abs(monthsSince1970) < 23'000)) {
        return {};
    }
    return isoText(std::chrono::year(1970) / 1 / 1 +
                   std::chrono::months(static_cast<int>(std::floor(monthsSince1970))));
}

std::string clockText(double seconds)
{
    if (!(std::abs(seconds) < 1e15)) {
        return {};
    }
    const long long whole = std::llround(std::abs(seconds));
    return fmt::format("{}{}:{:02}:{:02}", seconds < 0 ? "-" : "", whole / 3600, whole / 60 % 60,
                       whole % 60);
}

} // namespace icr
