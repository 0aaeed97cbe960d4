#include "core/data/Dates.h"

#include "core/base/Text.h"
#include "core/data/Table.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <fmt/format.h>

namespace icr {

namespace {

enum class SlashOrder { MonthFirst, DayFirst };

/// 7 Aug 2022, 07-Aug-22, 07Aug2022 or August 7, 2022 as 2022-8-7, and Aug 2022 as its first day.
/// Empty for anything else.
std::string withMonthNumbered(std::string_view cell)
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
    if (words.size() == 2 && words[1].size() == 4) {
        words.insert(words.begin(), "1");
    }
    for (std::size_t at = 0; at < 2 && words.size() >= 3; ++at) {
        const auto* month = std::ranges::find_if(months, [&](std::string_view name) {
            return words[at].size() >= 3 && name.starts_with(words[at]);
        });
        if (month != months.end()) {
            // As in POSIX, a year of two digits lies from 1969 to 2068.
            const char* century = words[2].size() != 2 ? "" : words[2] < "69" ? "20" : "19";
            return fmt::format("{}{}-{}-{}", century, words[2], month - months.begin() + 1,
                               words[1 - at]);
        }
    }
    return {};
}

std::optional<double> yearOf(std::string_view cell, SlashOrder order)
{
    if (std::ranges::count_if(cell, isAsciiLetter) >= 3) {
        if (const std::string numbered = withMonthNumbered(cell);
            !numbered.empty() && std::ranges::none_of(numbered, isAsciiLetter)) {
            return numbered.find('-') == 4 ? yearOf(numbered, order) : std::nullopt;
        }
    }
    cell = cell.substr(0, cell.find_first_of(" T"));
    const std::size_t mark = cell.find_first_of("-./");
    std::vector<std::string_view> parts;
    if (mark != cell.npos) {
        parts = split(cell, cell[mark]);
    } else if (cell.size() == 8 && (cell.starts_with("19") || cell.starts_with("20"))) {
        parts = {cell.substr(0, 4), cell.substr(4, 2), cell.substr(6)};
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
    if (parts[0].size() != 4) {
        std::swap(parts[0], parts[2]);
        if (cell[mark] != '.' && order == SlashOrder::MonthFirst) {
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
    using namespace std::chrono;
    const year own(static_cast<int>(numbers[0]));
    const year_month_day date(own, month(numbers[1]), day(numbers[2]));
    if (!date.ok()) {
        return std::nullopt;
    }
    const auto passed = static_cast<double>((sys_days(date) - sys_days(own / 1 / 1)).count());
    return std::round(1e4 * (numbers[0] + passed / (own.is_leap() ? 366 : 365))) / 1e4;
}

std::optional<std::vector<double>> readDatesIn(SlashOrder order, const TextTable& table,
                                               std::size_t column, std::size_t rows)
{
    std::vector<double> years;
    for (std::size_t row = 0; row < rows; ++row) {
        const std::string_view cell = table.cell(row, column);
        const std::optional<double> year = isGapText(cell) ? gap : yearOf(cell, order);
        if (!year) {
            return std::nullopt;
        }
        years.push_back(*year);
    }
    return std::ranges::all_of(years, isGap) ? std::nullopt : std::optional(std::move(years));
}

} // namespace

std::optional<std::vector<double>> readDates(const TextTable& table, std::size_t column,
                                             std::size_t mostRows)
{
    const std::size_t rows = std::min(table.rowCount(), mostRows);
    auto first = readDatesIn(SlashOrder::MonthFirst, table, column, rows);
    auto second = readDatesIn(SlashOrder::DayFirst, table, column, rows);
    if (first && second && !std::ranges::equal(*first, *second, [](double a, double b) {
            return a == b || isGap(a);
        })) {
        return std::nullopt;
    }
    return first ? first : second;
}

std::string isoDate(double daysSince1970)
{
    if (!(std::abs(daysSince1970) < 700'000)) {
        return {};
    }
    const std::chrono::year_month_day date{
        std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(daysSince1970))))};
    return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

} // namespace icr
