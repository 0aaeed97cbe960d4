#include "core/data/GapMeaning.h"

#include "core/base/Text.h"
#include "core/data/TableText.h"

#include <algorithm>

namespace icr {
namespace {

/// Whether the other column has one value in all of these rows, and in next to no other.
bool marksRows(const Column& other, std::span<const std::size_t> rows)
{
    const double value = other.values[rows.front()];
    return std::ranges::all_of(rows, [&](std::size_t row) { return other.values[row] == value; }) &&
           50 * (std::ranges::count(other.values, value) - std::ssize(rows)) <= std::ssize(rows);
}

} // namespace

void askWhatGapsMean(const Column& column, std::span<const Column* const> others, Inquiry& inquiry)
{
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        if (isGap(column.values[row])) {
            rows.push_back(row);
        }
    }
    if (rows.size() < 20 || 20 * rows.size() < column.values.size()) {
        return;
    }
    const auto marker =
        std::ranges::find_if(others, [&](const Column* other) { return marksRows(*other, rows); });
    if (marker != others.end() || foldName(column.name).find("since") != std::string::npos) {
        std::vector<Answer> answers{{Choice::GapsDoNotApply, column.name},
                                    {Choice::GapsUnknown, column.name}};
        // What has a code for "missing" was asked for, and not given.
        if (std::ranges::count(inquiry.takenFor(column.name), Choice::Missing, &Answer::choice) >
            0) {
            std::ranges::reverse(answers);
        }
        inquiry.ask({.code = DiagnosticCode::GapMeaning,
                     .variables = {column.name},
                     .texts = {marker == others.end()
                                   ? ""
                                   : fmt::format(", just where {} is {}", quote((*marker)->name),
                                                 cellText(**marker, rows.front()))},
                     .numbers = {static_cast<double>(rows.size())},
                     .answers = answers});
    }
}

} // namespace icr
