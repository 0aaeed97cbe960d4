#include "core/data/OneHotSets.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>

namespace icr {

namespace {

/// Independent columns would share so many rows; a chance of 1 in 400 that they share none.
constexpr double tellingOverlap = 6;

struct Overlap {
    bool exclusive = true;
    bool exhaustive = true;
    /// Rows with two, if the columns were independent.
    double expected = 0;
};

Overlap overlapOf(std::span<const Column* const> columns, std::span<const std::size_t> members)
{
    Overlap overlap;
    std::vector<double> counts(members.size());
    double rows = 0;
    for (std::size_t row = 0; row < columns.front()->values.size() && overlap.exclusive; ++row) {
        double sum = 0;
        for (const std::size_t member : members) {
            sum += columns[member]->values[row];
        }
        for (std::size_t at = 0; at < members.size() && !isGap(sum); ++at) {
            counts[at] += columns[members[at]]->values[row];
        }
        rows += isGap(sum) ? 0 : 1;
        overlap.exclusive = !(sum > 1);
        overlap.exhaustive = overlap.exhaustive && sum != 0;
    }
    double earlier = 0;
    for (const double count : counts) {
        overlap.expected += earlier * count / std::max(rows, 1.0);
        earlier += count;
    }
    return overlap;
}

/// The columns that have each beginning, up to a mark such as "_".
std::map<std::string, std::vector<std::size_t>> byBeginning(std::span<const Column* const> columns)
{
    constexpr std::string_view marks = "_.=:- [(";
    std::map<std::string, std::vector<std::size_t>> groups;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        const std::string& name = columns[at]->name;
        for (std::size_t end = 1; end < name.size() && columns[at]->kind == ValueKind::Binary;
             ++end) {
            const bool numbered = name.find_first_not_of("0123456789", end) == std::string::npos &&
                                  (name[end - 1] < '0' || name[end - 1] > '9');
            if ((marks.find(name[end]) != std::string_view::npos || numbered) &&
                marks.find(name[end - 1]) == std::string_view::npos) {
                groups[name.substr(0, end)].push_back(at);
            }
        }
    }
    return groups;
}

} // namespace

std::vector<OneHotSet> findOneHotSets(std::span<const Column* const> columns)
{
    std::vector<OneHotSet> sets;
    std::vector<bool> taken(columns.size());
    const auto take = [&](OneHotSet set) {
        std::ranges::for_each(set.columns, [&](std::size_t at) { taken[at] = true; });
        sets.push_back(std::move(set));
    };
    for (auto& [name, members] : byBeginning(columns)) {
        std::erase_if(members, [&](std::size_t at) { return static_cast<bool>(taken[at]); });
        if (const Overlap overlap = overlapOf(columns, members);
            overlap.exclusive && overlap.expected >= tellingOverlap) {
            take({name, members, overlap.exhaustive});
        }
    }
    for (std::size_t first = 0; first < columns.size(); ++first) {
        std::vector<std::size_t> members;
        std::vector<std::string> names;
        for (std::size_t at = first;
             at < columns.size() && !taken[at] && columns[at]->kind == ValueKind::Binary; ++at) {
            members.push_back(at);
            names.push_back(columns[at]->name);
            const Overlap overlap = overlapOf(columns, members);
            if (!overlap.exclusive) {
                break;
            }
            if (overlap.exhaustive && overlap.expected >= tellingOverlap) {
                take({fmt::format("{}", fmt::join(names, " / ")), members, true});
                break;
            }
        }
    }
    return sets;
}

} // namespace icr
