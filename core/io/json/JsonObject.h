#pragma once

#include "core/base/Numbers.h"

#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <nlohmann/json.hpp>

// For the writers in this folder only.
namespace icr::json {

// The layout is ours, with a variable to a line, so that a project reads and diffs well.

inline std::string literal(std::string_view text)
{
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

inline std::string literal(double number)
{
    return std::isfinite(number) ? formatExact(number) : "null";
}

std::string literal(std::integral auto value)
{
    return fmt::format("{}", value);
}

template <class T>
std::string literal(const std::vector<T>& items)
{
    std::string text;
    for (const T& item : items) {
        text += (text.empty() ? "" : std::is_arithmetic_v<T> ? "," : ", ") + literal(item);
    }
    return "[" + text + "]";
}

template <class T>
std::string literal(const std::map<std::string, T>& entries)
{
    std::string text;
    for (const auto& [key, value] : entries) {
        text += (text.empty() ? "" : ", ") + literal(key) + ": " + literal(value);
    }
    return "{" + text + "}";
}

class Object {
public:
    Object& raw(std::string_view key, std::string_view json)
    {
        m_entries.push_back(fmt::format("\"{}\": {}", key, json));
        return *this;
    }
    template <class T>
    Object& add(std::string_view key, const T& value)
    {
        return raw(key, literal(value));
    }
    template <class T>
    Object& add(std::string_view key, const std::optional<T>& value)
    {
        return value ? add(key, *value) : *this;
    }
    template <class T>
    Object& addUnless(std::string_view key, const T& value, const T& usual = T())
    {
        return value == usual ? *this : add(key, value);
    }
    Object& addOr(std::string_view key, std::optional<double> value, std::string_view word)
    {
        return value ? add(key, *value) : add(key, word);
    }

    std::string onOneLine() const { return fmt::format("{{{}}}", fmt::join(m_entries, ", ")); }
    std::string asFile() const
    {
        return fmt::format("{{\n  {}\n}}\n", fmt::join(m_entries, ",\n  "));
    }

    bool operator==(const Object&) const = default;
    friend std::string literal(const Object& object) { return object.onOneLine(); }

private:
    std::vector<std::string> m_entries;
};

template <class T, class Describe>
std::string oneToALine(const std::vector<T>& items, Describe describe)
{
    std::string text;
    for (const T& item : items) {
        text += (text.empty() ? "\n    " : ",\n    ") + describe(item).onOneLine();
    }
    return "[" + text + "\n  ]";
}

/// A list of objects on one line.
template <class T, class Describe>
std::string listOf(const std::vector<T>& items, Describe describe)
{
    std::string text;
    for (const T& item : items) {
        text += (text.empty() ? "" : ", ") + describe(item).onOneLine();
    }
    return '[' + text + ']';
}

} // namespace icr::json
