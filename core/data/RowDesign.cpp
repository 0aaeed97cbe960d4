#include "core/data/RowDesign.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Summary.h"

#include <array>
#include <set>

namespace icr {
namespace {

/// Folded, and without spaces or punctuation.
std::string lettersOfName(std::string_view name)
{
    std::string key = foldName(name);
    std::erase_if(key, [](char c) { return isAscii(c) && !isAsciiLetter(c) && !isDigit(c); });
    return key;
}

bool isUnitOfTime(std::string_view name)
{
    constexpr std::array units{"t",     "days", "weeks",    "months",
                               "years", "yrs",  "duration", "tenure"};
    return std::ranges::count(units, foldName(name)) > 0;
}

/// What people are followed until.
bool isNamedLikeEvent(std::string_view name)
{
    constexpr std::array stems{"death", "died",   "dead",  "event",
                               "cens",  "relaps", "recur", "churn"};
    const std::string key = lettersOfName(name);
    return std::ranges::any_of(stems, [&](const char* stem) { return key.starts_with(stem); });
}

/// A person who was seen several times, or a place where people are seen together.
bool isNamedLikeGroup(std::string_view name)
{
    constexpr std::array groups{"subject",  "patient", "participant", "person",    "household",
                                "family",   "school",  "class",       "classroom", "clinic",
                                "hospital", "ward",    "site",        "centre",    "center",
                                "village",  "cluster", "psu"};
    const std::string key = lettersOfName(name);
    return std::ranges::any_of(groups, [&](std::string_view group) {
        constexpr std::array endings{"", "id", "no", "nr", "num", "number", "code", "name"};
        return key.starts_with(group) && std::ranges::count(endings, key.substr(group.size())) > 0;
    });
}

std::set<std::string_view> distinctCells(const TextTable& table, std::size_t column)
{
    std::set<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        cells.insert(trim(table.cell(row, column)));
    }
    return cells;
}

std::vector<double> sortedTimes(const Column& time, const Column& outcome, double level)
{
    std::vector<double> times;
    for (std::size_t row = 0; row < time.values.size(); ++row) {
        if (outcome.values[row] == level && !isGap(time.values[row])) {
            times.push_back(time.values[row]);
        }
    }
    std::ranges::sort(times);
    return times;
}

} // namespace

bool isNamedLikeIdentifier(const std::string& name)
{
    const std::string folded = foldName(name);
    return folded == "id" || folded.ends_with("_id") || folded.ends_with(" id") ||
           folded.ends_with(".id") || folded.starts_with("id_") || name.ends_with("Id") ||
           name.ends_with("ID");
}

bool isNamedLikeFollowUp(std::string_view name)
{
    constexpr std::array whole{"time", "fu", "tte", "lenfol", "pyears", "pyrs"};
    constexpr std::array parts{"followup",  "followed", "surv",       "timeto",      "daysto",
                               "monthsto",  "yearsto",  "persontime", "personyears", "atrisk",
                               "eventtime", "obstime",  "onbook",     "onstudy"};
    const std::string key = lettersOfName(name);
    // Follow-up, and overall, disease-free and progression-free survival.
    const auto isTimeOf = [&](std::string_view what) {
        const std::string rest = key.starts_with(what) ? key.substr(what.size())
                                 : key.ends_with(what) ? key.substr(0, key.size() - what.size())
                                                       : "t";
        return rest == "time" || (rest != "t" && isUnitOfTime(rest));
    };
    return isUnitOfTime(name) || std::ranges::count(whole, key) > 0 ||
           std::ranges::any_of(std::array{"fu", "os", "dfs", "pfs"}, isTimeOf) ||
           (key.size() == 5 && key.ends_with("time")) ||
           (key.find("survey") == std::string::npos &&
            std::ranges::any_of(
                parts, [&](const char* part) { return key.find(part) != std::string::npos; }));
}

bool looksLikeFollowUp(const Column& column, const Column& outcome)
{
    if (hasLevels(column.kind) || !isNamedLikeFollowUp(column.name)) {
        return false;
    }
    const std::vector<double> events = sortedTimes(column, outcome, 0);
    const std::vector<double> others = sortedTimes(column, outcome, 1);
    if (events.empty() || others.empty() || events.front() < 0 || others.front() < 0) {
        return false;
    }
    // Among pairs of people, one with the event and one without.
    double shorter = 0;
    for (const double time : events) {
        shorter += static_cast<double>(others.end() - std::ranges::upper_bound(others, time));
    }
    return shorter > (isUnitOfTime(column.name) && !isNamedLikeEvent(outcome.name) ? 0.6 : 0.4) *
                         static_cast<double>(events.size() * others.size());
}

ReadColumn readClusters(const TextTable& table, std::size_t column)
{
    const std::set<std::string_view> distinct = distinctCells(table, column);
    std::vector cells(distinct.begin(), distinct.end());
    std::ranges::stable_sort(cells, {}, [](std::string_view cell) { return parseNumber(cell); });
    std::map<std::string_view, double> ranks;
    for (const std::string_view cell : cells) {
        ranks.emplace(cell, static_cast<double>(ranks.size() + 1));
    }
    Column clusters{.name = table.names()[column], .kind = ValueKind::Whole};
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        clusters.values.push_back(table.isGap(row, column) ? gap
                                                           : ranks[trim(table.cell(row, column))]);
    }
    return {std::move(clusters)};
}

std::string askAboutClusters(const TextTable& table, Inquiry& inquiry)
{
    // Fewer values are the levels of a category.
    constexpr std::size_t fewestClustersAsked = 20;
    std::optional<Answer> taken = inquiry.answerTo({Choice::Clustered});
    for (std::size_t column = 0; column < table.columnCount(); ++column) {
        const std::string& name = table.names()[column];
        if (!isNamedLikeIdentifier(name) && !isNamedLikeGroup(name)) {
            continue;
        }
        const std::vector<double> values = readClusters(table, column).column.values;
        const std::size_t count =
            std::ranges::any_of(values, isGap) ? 0 : std::set(values.begin(), values.end()).size();
        const std::vector<Answer> answers{{Choice::Clustered, {}, {name}},
                                          {Choice::IndependentRows}};
        if (count >= fewestClustersAsked && 10 * count < 9 * values.size()) {
            if (!taken || std::ranges::count(answers, *taken) > 0) {
                taken = inquiry.ask(
                    {.code = DiagnosticCode::RepeatedIdentifier,
                     .variables = {name},
                     .numbers = {static_cast<double>(values.size()), static_cast<double>(count)},
                     .answers = answers});
            }
            break;
        }
    }
    return taken && taken->choice == Choice::Clustered && !taken->values.empty() ? taken->values[0]
                                                                                 : "";
}

std::optional<Answer> askAboutFollowUp(const TextTable& table, const Column& outcome,
                                       Inquiry& inquiry)
{
    // A time mostly stands just before its event, or else near it.
    const auto own = static_cast<double>(table.findColumn(outcome.name).value_or(0));
    std::map<double, Answer> byDistance;
    for (std::size_t at = 0; at < table.columnCount(); ++at) {
        if (table.names()[at] == outcome.name || !isNamedLikeFollowUp(table.names()[at])) {
            continue;
        }
        Inquiry quiet(inquiry.given());
        const auto read = readWeights(table, at, quiet);
        if (!read || !looksLikeFollowUp(read->column, outcome)) {
            continue;
        }
        // Three in four of those without the event are followed to the horizon that is proposed.
        const std::vector<double> times = sortedTimes(read->column, outcome, 1);
        const double quartile = times[times.size() / 4];
        if (times.front() < times.back() && quartile > 0) {
            const double rounded = roundToDigits(quartile, 2);
            byDistance[std::abs(static_cast<double>(at) - own + 0.25)] = {
                Choice::Censored,
                {},
                {table.names()[at],
                 formatExact(rounded <= times[times.size() / 2] ? rounded : quartile)}};
        }
    }
    std::vector<Answer> answers;
    answers.reserve(byDistance.size() + 1);
    for (const auto& [distance, answer] : byDistance) {
        answers.push_back(answer);
    }
    answers.push_back({Choice::Uncensored});
    std::optional<Answer> taken = inquiry.answerTo(answers.back());
    if (answers.size() > 1 && (!taken || std::ranges::count(answers, *taken) > 0)) {
        taken = inquiry.ask({.code = DiagnosticCode::FollowUpTime,
                             .variables = {answers[0].values[0], outcome.name},
                             .answers = answers});
    }
    return taken && taken->choice == Choice::Censored && taken->values.size() == 2 ? taken
                                                                                   : std::nullopt;
}

} // namespace icr
