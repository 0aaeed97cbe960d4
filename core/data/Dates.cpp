#include "core/data/Dates.h"

#include "core/base/Text.h"
#include "core/data/Table.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <fmt/format.h>
#include <utility>

namespace icr {

namespace {

using Date = std::chrono::year_month_day;

std::string withCentury(std::string_view year, int firstYear)
{
    if (year.size() != 2 || !std::ranges::all_of(year, isDigit)) {
        return std::string(year);
    }
    const int digits = 10 * (year[0] - '0') + (year[1] - '0');
    return std::to_string(firstYear + (digits - firstYear % 100 + 100) % 100);
}

/// 2022Q3, 2022-Q3 or Q3 2022 as 2022-7-1. Empty for anything else.
std::string quarterAsDay(std::string_view cell)
{
    std::string signs(cell.substr(0, 9));
    std::erase_if(signs, [](char c) { return c == ' ' || c == '-' || c == '/'; });
    const std::size_t mark = signs.find_first_of("Qq");
    if (signs.size() != 6 || (mark != 0 && mark != 4) || signs[mark + 1] < '1' ||
        signs[mark + 1] > '4') {
        return {};
    }
    return fmt::format("{}-{}-1", signs.substr(mark == 0 ? 2 : 0, 4),
                       3 * (signs[mark + 1] - '1') + 1);
}

/// 7 Aug 2022, 07-Aug-22, 07Aug2022 or August 7, 2022 as 2022-8-7, and Aug 2022 or Aug-22 as its
/// first day. Empty for anything else.
std::string withMonthNumbered(std::string_view cell, int firstYear)
{
    constexpr std::array<std::string_view, 12> months{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    std::string spaced = foldName(cell.substr(0, 40));
    std::ranges::replace_if(
        spaced, [](char c) { return c == '-' || c == ',' || c == '.'; }, ' ');
    for (std::size_t at = spaced.size(); at-- > 1;) {
        if (isAsciiLetter(spaced[at]) ? isDigit(spaced[at - 1])
                                      : isDigit(spaced[at]) && isAsciiLetter(spaced[at - 1])) {
            spaced.insert(at, " ");
        }
    }
    std::vector<std::string_view> words = splitWords(spaced);
    if (words.size() == 2 && (words[1].size() == 4 || (cell.size() == 6 && cell[3] == '-'))) {
        words.insert(words.begin(), "1");
    }
    for (std::size_t at = 0; at < 2 && words.size() >= 3; ++at) {
        const auto* month = std::ranges::find_if(months, [&](std::string_view name) {
            return words[at].size() >= 3 && name.starts_with(words[at]);
        });
        if (month != months.end()) {
            return fmt::format("{}-{}-{}", withCentury(words[2], firstYear),
                               month - months.begin() + 1, words[1 - at]);
        }
    }
    return {};
}

std::optional<Date> dateOf(std::string_view cell, DateOrder order, int firstYear = usualFirstYear)
{
    if (const std::string day = quarterAsDay(cell); !day.empty()) {
        return dateOf(day, order);
    }
    if (std::ranges::count_if(cell, isAsciiLetter) >= 3) {
        if (const std::string numbered = withMonthNumbered(cell, firstYear);
            !numbered.empty() && std::ranges::none_of(numbered, isAsciiLetter)) {
            return numbered.find('-') == 4 ? dateOf(numbered, order) : std::nullopt;
        }
    }
    cell = cell.substr(0, cell.find_first_of(" T"));
    const std::size_t mark = cell.find_first_of("-./");
    std::vector<std::string_view> parts;
    if (mark != cell.npos) {
        parts = split(cell, cell[mark]);
    } else if ((cell.size() == 6 || cell.size() == 8) &&
               (cell.starts_with("19") || cell.starts_with("20"))) {
        parts = {cell.substr(0, 4), cell.substr(4, 2), cell.size() == 6 ? "1" : cell.substr(6)};
    }
    if (parts.size() == 2 && cell[mark] != '.') {
        std::ranges::sort(parts, std::greater(), &std::string_view::size);
        if (parts[0].size() != 4 || parts[1].size() != 2 ||
            (!parts[0].starts_with("19") && !parts[0].starts_with("20"))) {
            return std::nullopt;
        }
        parts.emplace_back("1");
    }
    if (parts.size() != 3) {
        return std::nullopt;
    }
    const std::string lastAsYear = withCentury(parts[2], firstYear);
    if (parts[0].size() != 4) {
        parts[2] = std::exchange(parts[0], lastAsYear);
        if (cell[mark] != '.' && order == DateOrder::MonthFirst) {
            std::swap(parts[1], parts[2]);
        }
    }
    std::array<unsigned, 3> numbers{};
    for (std::size_t at = 0; at < 3; ++at) {
        const std::string_view part = parts[at];
        if ((at == 0 ? part.size() != 4 : part.size() > 2) || !std::ranges::all_of(part, isDigit)) {
            return std::nullopt;
        }
        std::from_chars(part.data(), part.data() + part.size(), numbers[at]);
    }
    const Date date{std::chrono::year(static_cast<int>(numbers[0])), std::chrono::month(numbers[1]),
                    std::chrono::day(numbers[2])};
    return date.ok() ? std::optional(date) : std::nullopt;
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
