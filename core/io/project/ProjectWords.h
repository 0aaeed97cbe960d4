#pragma once

#include <array>
#include <string_view>

/// How a project file spells each enumeration, in the order of its values.
namespace icr::words {

inline constexpr std::array<std::string_view, 2> pricings{"unit", "effort"};
inline constexpr std::array<std::string_view, 3> weightKinds{"auto", "counts", "sampling"};
inline constexpr std::array<std::string_view, 7> tableSteps{
    "missing", "merge", "filter", "formula", "weight", "cluster", "horizon"};
/// Those about a column.
inline constexpr std::array<std::string_view, 16> choices{
    "missing",   "not-missing", "counts-as",    "order",
    "unordered", "amounts",     "bare-percent", "bare-fraction",
    "unit",      "day-first",   "month-first",  "years-from",
    "points",    "clock",       "gaps-unknown", "gaps-not-applicable"};
inline constexpr std::string_view format = "icr-project";
inline constexpr const char* notebook = "notebook";
inline constexpr std::array<std::string_view, 4> permissions{"any", "up", "down", "locked"};
inline constexpr std::array<std::string_view, 6> classifiers{"logistic", "forest",  "boosted",
                                                             "file",     "formula", "scorecard"};
inline constexpr std::array<std::string_view, 4> numberings{"alphabet", "project", "file",
                                                            "fitted"};
inline constexpr std::array<std::string_view, 2> rounds{"best", "all"};
inline constexpr std::array<std::string_view, 2> percentScales{"percent", "fraction"};
inline constexpr std::array<std::string_view, 3> gapFeedings{"gap", "code", "zero"};
inline constexpr std::array<std::string_view, 3> mechanisms{"auto", "linear", "smooth"};
inline constexpr std::array<std::string_view, 5> edgeTypes{"->", "<->", "--", "o->", "o-o"};
inline constexpr std::array<std::string_view, 5> valueKinds{"continuous", "whole", "binary",
                                                            "ordered", "unordered"};

} // namespace icr::words
