#pragma once

// For the readers of projects, lessons and model files only: JSON goes no further.

#include "core/base/Result.h"
#include "core/base/Text.h"
#include "core/graph/Diagram.h"

#include <nlohmann/json.hpp>

#include <span>

namespace icr::json {

using Json = nlohmann::json;

/// Decodes and parses a file's bytes. Comments are allowed, and an entry given twice is not.
[[nodiscard]] Result<Json> parse(std::string_view bytes);

/// The same for Universal Binary JSON.
[[nodiscard]] Result<Json> parseUniversalBinary(std::string_view bytes);

/// Refuses text whose tree would exhaust the memory. `parse` does so first.
[[nodiscard]] Result<void> checkSize(std::string_view text);

/// Reading goes on after the first error, with defaults, which keeps the readers below flat.
struct Findings {
    /// Whether the caller goes on despite an unknown entry. Its warning says so.
    bool ignoresUnknown = true;
    std::optional<Error> error;
    std::vector<std::string> warnings;
};

/// The entries of one JSON object. An entry that is absent or null leaves its target as it is.
class Fields {
public:
    Fields(const Json& object, std::string place, Findings& findings)
        : m_object(object), m_place(std::move(place)), m_findings(findings)
    {
        if (!object.is_object()) {
            refuse("this must be an object in braces");
        }
    }

    Fields within(const Json& object, std::string_view place) const
    {
        return {object, prefix() + std::string(place), m_findings};
    }
    bool hasFailed() const { return m_findings.error.has_value(); }

    void rename(std::string place) { m_place = std::move(place); }

    const Json* find(const char* key)
    {
        m_known.emplace_back(key);
        const auto found = m_object.find(key);
        return found == m_object.end() || found->is_null() ? nullptr : &*found;
    }

    void refuse(std::string_view reason)
    {
        if (!m_findings.error) {
            m_findings.error = Error{prefix() + std::string(reason)};
        }
    }

    void refuse(const char* key, const Json& value, std::string_view wanted)
    {
        refuse(fmt::format("\"{}\" must be {}, not {}", key, wanted,
                           value.is_string()      ? quote(value.get<std::string>())
                           : value.is_primitive() ? value.dump()
                           : value.is_array()     ? "this list"
                                                  : "an object"));
    }

    template <class T>
    void read(const char* key, T& target)
    {
        if (const Json* value = find(key)) {
            convert(key, *value, target);
        }
    }

    template <class T>
    void require(const char* key, T& target)
    {
        if (find(key) == nullptr) {
            finish();
            refuse(fmt::format("\"{}\" is missing", key));
        }
        read(key, target);
    }

    /// A number, or the word that stands for none.
    void readOr(const char* key, std::string_view word, std::optional<double>& target)
    {
        const Json* value = find(key);
        if (value != nullptr && value->is_number()) {
            target = value->get<double>();
        } else if (value != nullptr && *value == word) {
            target.reset();
        } else if (value != nullptr) {
            refuse(key, *value, fmt::format("a number or \"{}\"", word));
        }
    }

    template <class Enum>
    void choose(const char* key, std::span<const std::string_view> words, Enum& target)
    {
        if (const Json* value = find(key)) {
            const std::string word = value->is_string() ? foldName(value->get<std::string>()) : "";
            const auto found = std::ranges::find(words, word);
            if (found == words.end()) {
                refuse(key, *value, "one of " + quoteList({words.begin(), words.end()}));
            } else {
                target = static_cast<Enum>(found - words.begin());
            }
        }
    }

    template <class Enum>
    void choose(const char* key, std::span<const std::string_view> words,
                std::optional<Enum>& target)
    {
        if (find(key) != nullptr) {
            choose(key, words, target.emplace());
        }
    }

    /// Empty if it is absent.
    std::span<const Json> list(const char* key)
    {
        const Json* value = find(key);
        if (value != nullptr && !value->is_array()) {
            refuse(key, *value, "a list in square brackets");
        }
        return value != nullptr && value->is_array() ? value->get_ref<const Json::array_t&>()
                                                     : std::span<const Json>();
    }

    /// A misspelt entry is an error, since a rule that is silently ignored gives wrong advice.
    void finish()
    {
        for (const auto& entry : m_object.items()) {
            if (std::ranges::count(m_known, entry.key()) > 0) {
                continue;
            }
            const auto likely = closestName(entry.key(), m_known);
            if (likely && !m_object.contains(*likely)) {
                refuse(fmt::format("there is no entry {}; did you mean {}?", quote(entry.key()),
                                   quote(*likely)));
            }
            m_findings.warnings.push_back(
                fmt::format("{}the unknown entry {} is {}", prefix(), quote(entry.key()),
                            m_findings.ignoresUnknown ? "ignored" : "not allowed"));
        }
    }

private:
    std::string prefix() const { return m_place.empty() ? "" : m_place + ": "; }

    template <class T>
    void take(bool fits, const char* key, const Json& value, std::string_view wanted, T& target)
    {
        if (fits) {
            target = value.get<T>();
        } else {
            refuse(key, value, wanted);
        }
    }

    void convert(const char* key, const Json& value, std::string& target)
    {
        take(value.is_string(), key, value, "text in double quotes", target);
    }
    void convert(const char* key, const Json& value, bool& target)
    {
        take(value.is_boolean(), key, value, "true or false", target);
    }
    void convert(const char* key, const Json& value, double& target)
    {
        take(value.is_number(), key, value, "a number", target);
    }
    template <std::unsigned_integral T>
    void convert(const char* key, const Json& value, T& target)
    {
        const double number = value.is_number() ? value.get<double>() : -1;
        const bool whole = number >= 0 && number < 1e15 && number == std::floor(number);
        take((value.is_number_unsigned() || whole) &&
                 value.get<std::uint64_t>() <= std::numeric_limits<T>::max(),
             key, value, "a whole number from 0", target);
    }
    template <class T>
        requires std::is_enum_v<T>
    void convert(const char* key, const Json& value, T& target)
    {
        std::underlying_type_t<T> number = 0;
        convert(key, value, number);
        target = static_cast<T>(number);
    }
    template <class T>
    void convert(const char* key, const Json& value, std::optional<T>& target)
    {
        convert(key, value, target.emplace());
    }
    void convert(const char* key, const Json& value, std::vector<double>& target)
    {
        if (!value.is_array()) {
            return refuse(key, value, "a list of numbers");
        }
        for (const Json& own : value) {
            convert(key, own, target.emplace_back());
        }
    }
    void convert(const char* key, const Json& value, Point& target)
    {
        const auto near = [](const Json& x) {
            return x.is_number() && std::abs(x.get<double>()) < 1e7;
        };
        if (value.is_array() && value.size() == 2 && near(value[0]) && near(value[1])) {
            target = {value[0].get<double>(), value[1].get<double>()};
        } else {
            refuse(key, value, "two numbers below 1e7, as in [40, 120]");
        }
    }

    const Json& m_object;
    std::string m_place;
    Findings& m_findings;
    std::vector<std::string> m_known;
};

} // namespace icr::json
