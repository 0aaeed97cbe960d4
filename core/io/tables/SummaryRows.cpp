#include "core/io/tables/SummaryRows.h"

#include "core/base/Text.h"
#include "core/io/tables/TableHeader.h"

#include <algorithm>
#include <cmath>

namespace icr {
namespace {

constexpr std::size_t mostSummaryRows = 5;
/// More columns would cost time and add no certainty.
constexpr std::size_t mostComparedColumns = 8;
/// Among fewer rows, a person's value is the sum of the others' by chance.
constexpr std::size_t fewestSummedWithoutLabel = 8;
/// A total is often that of values which were rounded afterwards.
constexpr double sumTolerance = 0.002;

/// The rows from `first` to before `end`.
struct People {
    const TextTable& table;
    std::size_t first = 0;
    std::size_t end = 0;

    std::optional<double> numberIn(std::size_t row, std::size_t column) const
    {
        return cellNumber(table.cell(row, column),
                          table.decimalMark().value_or(DecimalMark::Point));
    }

    bool have(std::string_view cell, std::size_t column) const
    {
        for (std::size_t row = first; row < end; ++row) {
            if (table.cell(row, column) == cell) {
                return true;
            }
        }
        return false;
    }
};

/// Empty if the row has no word. None if it shares one with a person, as no summary does.
std::optional<std::string_view> labelOf(std::size_t row, const People& people)
{
    std::string_view label;
    for (std::size_t column = people.table.columnCount(); column-- > 0;) {
        const std::string_view cell = people.table.cell(row, column);
        if (isWord(cell) && people.have(cell, column)) {
            return std::nullopt;
        }
        label = isWord(cell) ? cell : label;
    }
    return label;
}

/// Half a unit of the last decimal shown, or 0 for a whole number.
double roundingOf(std::string_view cell, const TextTable& table)
{
    const std::size_t mark = cell.rfind(table.decimalMark() == DecimalMark::Comma ? ',' : '.');
    const std::string_view decimals = mark == cell.npos ? "" : cell.substr(mark + 1);
    const auto count = static_cast<double>(std::ranges::count_if(decimals, isDigit));
    return count == 0 ? 0 : std::pow(10, -count) / (cell.ends_with('%') ? 200 : 2);
}

enum class Figure { Other, Sum, Moment };

Figure figureOf(double value, double rounding, std::size_t column, const People& people,
                std::size_t fewestSummed, bool orDeviation)
{
    double sum = 0;
    double squares = 0;
    double largest = 0;
    std::size_t count = 0;
    for (std::size_t row = people.first; row < people.end; ++row) {
        if (const std::optional<double> number = people.numberIn(row, column)) {
            sum += *number;
            squares += *number * *number;
            largest = std::max(largest, std::abs(*number));
            ++count;
        }
    }
    if (count < fewestSummed) {
        return Figure::Other;
    }
    if (std::abs(sum) > largest &&
        std::abs(value - sum) <= rounding + sumTolerance * std::abs(sum)) {
        return Figure::Sum;
    }
    const double mean = sum / static_cast<double>(count);
    const double deviation = std::sqrt((squares - sum * mean) / static_cast<double>(count - 1));
    const auto shows = [&](double moment, double tolerance) {
        return std::abs(value - moment) <= rounding + tolerance * std::abs(moment);
    };
    // Below a summary, near is enough. A deviation may also have been divided by the count.
    const bool isMoment =
        rounding > 0 && std::abs(mean) < largest &&
        (shows(mean, 1e-9) ||
         (orDeviation && shows(deviation, 0.05 + 1 / static_cast<double>(count))));
    return isMoment ? Figure::Moment : Figure::Other;
}

/// Standard deviations count only below another summary.
bool sumsUp(std::size_t row, const People& people)
{
    const std::optional<std::string_view> label = labelOf(row, people);
    const std::size_t fewestSummed = label && !label->empty() ? 2 : fewestSummedWithoutLabel;
    std::vector<Figure> figures;
    for (std::size_t column = 0;
         label && column < people.table.columnCount() && figures.size() < mostComparedColumns;
         ++column) {
        if (const std::optional<double> value = people.numberIn(row, column)) {
            figures.push_back(figureOf(*value,
                                       roundingOf(people.table.cell(row, column), people.table),
                                       column, people, fewestSummed, row > people.end));
        }
    }
    const auto sums = std::ranges::count(figures, Figure::Sum);
    const auto means = std::ranges::count(figures, Figure::Moment);
    // One value lies at its column's mean by chance far more often than at its sum.
    return 2 * (sums + means) > std::ssize(figures) && (sums > 0 || means > 1);
}

} // namespace

std::vector<Diagnostic> dropSummaryRows(TextTable& table)
{
    const std::size_t count = table.rowCount();
    People people{table, 0, count};
    for (std::size_t row = count - std::min(count, mostSummaryRows); row < people.end; ++row) {
        // What follows a total, such as a row of standard deviations, has a label of its own or
        // sums up the same people.
        const People above{table, 0, row};
        bool summariesBelow = true;
        for (std::size_t later = row + 1; later < count; ++later) {
            summariesBelow = summariesBelow &&
                             (!labelOf(later, above).value_or("").empty() || sumsUp(later, above));
        }
        people.end = summariesBelow && sumsUp(row, above) ? row : people.end;
    }
    people.first = sumsUp(0, {table, 1, people.end}) ? 1 : 0;

    std::vector<Diagnostic> notes;
    const auto note = [&](std::size_t row) {
        const std::string_view label = labelOf(row, people).value_or("");
        notes.push_back({.code = DiagnosticCode::TotalRow,
                         .texts = {label.empty() ? std::to_string(row + 1) : std::string(label)}});
    };
    if (people.first > 0) {
        note(0);
    }
    for (std::size_t row = people.end; row < count; ++row) {
        note(row);
    }
    if (!notes.empty()) {
        table.keepRows(people.first, people.end);
    }
    return notes;
}

} // namespace icr
