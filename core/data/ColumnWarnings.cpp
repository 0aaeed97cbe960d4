#include "core/data/ColumnWarnings.h"

#include "core/base/Inquiry.h"
#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Extremes.h"
#include "core/data/MissingCodes.h"
#include "core/data/RowDesign.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fmt/ranges.h>

namespace icr {
namespace {

/// With fewer rows, distinct values and perfect separation arise by chance.
constexpr std::size_t fewestRows = 20;
constexpr double fewestPerClass = 5;
constexpr double revealingArea = 0.99;
constexpr double revealingGapsArea = 0.95;
constexpr std::size_t mostCategoryCodes = 15;

/// The rows that share one value, counted by outcome.
struct Group {
    double value = 0;
    std::array<double, 2> counts{};
};

/// In ascending order of value. Rows with a gap in either column are left out.
std::vector<Group> groupsOf(const Column& column, const Column* outcome)
{
    std::vector<std::pair<double, bool>> rows;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        if (!isGap(column.values[row]) && !(outcome && isGap(outcome->values[row]))) {
            rows.emplace_back(column.values[row], outcome && outcome->values[row] == 1);
        }
    }
    std::ranges::sort(rows);
    std::vector<Group> groups;
    for (const auto& [value, favourable] : rows) {
        if (groups.empty() || groups.back().value != value) {
            groups.push_back({value});
        }
        ++groups.back().counts[favourable ? 1 : 0];
    }
    return groups;
}

bool isIdentifier(const Column& column, const std::vector<Group>& groups)
{
    const std::size_t rows = column.values.size() - gapCount(column);
    if (rows < fewestRows || column.kind == ValueKind::Continuous) {
        return false;
    }
    if (hasLevels(column.kind) || isNamedLikeIdentifier(column.name)) {
        return groups.size() * 10 >= rows * 9;
    }
    // Amounts in cents differ in every row too, but they are neither sorted nor closely packed.
    const double range = groups.back().value - groups.front().value;
    return groups.size() == rows &&
           (range < 1.2 * static_cast<double>(rows) || std::ranges::is_sorted(column.values));
}

/// The area under the ROC curve of the column alone, in its better direction. Unordered levels are
/// ranked by their share of favourable rows.
std::optional<double> areaUnderCurve(const Column& column, const Column& outcome)
{
    std::vector<Group> groups = groupsOf(column, &outcome);
    const bool unordered = column.kind == ValueKind::Unordered;
    if (unordered) {
        std::ranges::sort(groups, {},
                          [](const Group& g) { return g.counts[1] / (g.counts[0] + g.counts[1]); });
    }
    double unfavourable = 0;
    double favourable = 0;
    double orderedPairs = 0;
    for (const Group& group : groups) {
        orderedPairs += group.counts[1] * (unfavourable + group.counts[0] / 2);
        unfavourable += group.counts[0];
        favourable += group.counts[1];
    }
    const double rarer = std::min(unfavourable, favourable);
    // Many small levels would separate any outcome.
    if (rarer < fewestPerClass || unfavourable + favourable < fewestRows ||
        (unordered && static_cast<double>(groups.size()) > rarer)) {
        return std::nullopt;
    }
    const double area = orderedPairs / (unfavourable * favourable);
    return std::max(area, 1 - area);
}

/// Empty if it has none.
std::string describeExtremes(const Column& column, const Table& table)
{
    constexpr std::size_t mostNamed = 3;
    const UsualRange usual = usualRangeOf(column);
    std::vector<std::string> places;
    std::size_t count = 0;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        if (usual.excludes(column.values[row]) && ++count <= mostNamed) {
            places.push_back(fmt::format("{} in row {}", formatNumber(column.values[row]),
                                         table.fileRow(row) + 1));
        }
    }
    if (count == 0) {
        return {};
    }
    return fmt::format(
        "{} is {}{}, far from all its other values ({} to {}); the fit, the step and the cost "
        "leave {} out",
        quote(column.name), fmt::join(places, ", "),
        count > mostNamed ? fmt::format(" and as extreme in {} more", count - mostNamed) : "",
        formatNumber(usual.low, 4), formatNumber(usual.high, 4),
        count == 1 ? "that row" : "those rows");
}

bool gapsRevealOutcome(const Column& column, const Column& outcome)
{
    Column gaps{.kind = ValueKind::Binary, .values = column.values};
    std::ranges::for_each(gaps.values, [](double& value) { value = isGap(value) ? 1 : 0; });
    return areaUnderCurve(gaps, outcome) >= revealingGapsArea;
}

std::optional<ColumnWarning> warningBesideOutcome(const Column& column, std::size_t index,
                                                  const Column& outcome)
{
    if (gapsRevealOutcome(column, outcome)) {
        return ColumnWarning{
            index, ColumnConcern::RevealsOutcome,
            fmt::format("whether {} is missing gives the outcome away; leave it out",
                        quote(column.name))};
    }
    if (const std::optional<double> area = areaUnderCurve(column, outcome); area >= revealingArea) {
        return ColumnWarning{
            index, ColumnConcern::RevealsOutcome,
            fmt::format("{} alone gives the outcome away (AUC {:.3f}); leave it "
                        "out if it is derived from the outcome or known only later",
                        quote(column.name), *area)};
    }
    return std::nullopt;
}

/// Empty if it has none. A single far value is better named by its row.
std::string describeCodes(const Column& column, std::span<const Answer> answers)
{
    std::vector<double> codes =
        hasLevels(column.kind) ? std::vector<double>() : suspectCodes(column);
    std::erase_if(codes, [&](double code) {
        return std::ranges::any_of(answers, [&](const Answer& answer) {
            return isSameQuestion(answer, {Choice::NotMissing, column.name, {formatExact(code)}});
        });
    });
    const auto rows = std::ranges::count_if(
        column.values, [&](double value) { return std::ranges::count(codes, value) > 0; });
    return rows < 2
               ? std::string()
               : fmt::format("{} is {} in {} rows, which looks like a code for a missing value",
                             quote(column.name), fmt::join(codes, " or "), rows);
}

std::optional<ColumnWarning> warningFor(const Table& table, std::size_t index,
                                        const Column* outcome, std::span<const Answer> answers)
{
    const Column& column = table.columns[index];
    const std::string name = quote(column.name);
    const std::vector<Group> groups = groupsOf(column, nullptr);
    if (groups.size() <= 1) {
        return ColumnWarning{
            index, ColumnConcern::Constant,
            fmt::format("{} never varies, so nothing can be learnt from it", name)};
    }
    if (isIdentifier(column, groups)) {
        return ColumnWarning{
            index, ColumnConcern::Identifier,
            fmt::format("{} looks like an identifier: hardly any two rows share a value", name)};
    }
    const bool isFeature = outcome != nullptr && outcome != &column;
    if (auto warning = isFeature ? warningBesideOutcome(column, index, *outcome) : std::nullopt) {
        return warning;
    }
    if (std::string codes = describeCodes(column, answers); !codes.empty()) {
        return ColumnWarning{index, ColumnConcern::MissingCode, std::move(codes)};
    }
    if (std::string extremes = describeExtremes(column, table); !extremes.empty()) {
        return ColumnWarning{index, ColumnConcern::ExtremeValue, std::move(extremes)};
    }
    const auto alone =
        std::ranges::find(groups, 1.0, [](const Group& group) { return group.counts[0]; });
    if (column.kind == ValueKind::Unordered && alone != groups.end() &&
        column.values.size() >= fewestRows) {
        return ColumnWarning{
            index, ColumnConcern::LoneLevel,
            fmt::format("{} has the level {} in one row only; if it is a slip, correct it", name,
                        quote(column.levels[static_cast<std::size_t>(alone->value)]))};
    }
    return std::nullopt;
}

} // namespace

std::vector<ColumnWarning> columnWarnings(const Table& table, std::string_view outcome,
                                          std::span<const Answer> answers)
{
    const Column* outcomeColumn = table.find(outcome);
    if (outcomeColumn && outcomeColumn->kind != ValueKind::Binary) {
        outcomeColumn = nullptr;
    }
    std::vector<ColumnWarning> warnings;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        if (std::optional<ColumnWarning> warning =
                warningFor(table, index, outcomeColumn, answers)) {
            warnings.push_back(*std::move(warning));
        }
    }
    return warnings;
}

bool looksLikeCategories(const Column& column, const Column& outcome)
{
    const std::size_t count =
        column.kind == ValueKind::Whole ? groupsOf(column, nullptr).size() : 0;
    if (count == 0 || count > mostCategoryCodes || column.values.size() < 40 * count) {
        return false;
    }
    const Column unordered{.kind = ValueKind::Unordered, .values = column.values};
    return areaUnderCurve(unordered, outcome) > areaUnderCurve(column, outcome).value_or(1) + 0.1;
}

std::size_t gapCount(const Column& column)
{
    return static_cast<std::size_t>(std::ranges::count_if(column.values, isGap));
}

} // namespace icr
