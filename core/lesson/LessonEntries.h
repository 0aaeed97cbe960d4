#pragma once

#include "core/io/json/JsonFields.h"
#include "core/io/json/JsonObject.h"
#include "core/lesson/Lesson.h"

// What the files of lessons and of answers share. For this folder only.
namespace icr {

inline constexpr std::array<std::string_view, 5> pageWords{"model", "data", "person", "study",
                                                           "audit"};
inline constexpr std::array<std::string_view, 5> phaseWords{"ranks", "crossover", "mutation",
                                                            "children", "survivors"};
inline constexpr std::array<std::string_view, 10> aspectWords{
    "plan",   "target",     "method", "cautious", "search",
    "inputs", "classifier", "rules",  "model",    "person"};

std::optional<std::vector<NamedValue>> readNamedValues(json::Fields& fields, const char* key);
std::string namedValuesLiteral(const std::vector<NamedValue>& values);

/// A file counts rows from 1.
std::optional<std::size_t> readPersonRow(json::Fields& fields);

} // namespace icr
