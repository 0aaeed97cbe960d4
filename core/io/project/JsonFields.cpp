#include "core/io/project/JsonFields.h"

#include "core/io/files/Encoding.h"

#include <set>

namespace icr::json {
namespace {

/// More than the largest project has. Past them the parsed tree would exhaust the memory.
constexpr std::ptrdiff_t mostContainers = 200'000;
constexpr std::ptrdiff_t mostValues = 51'000'000;

/// Counts the signs outside quotation marks, without building anything.
Result<void> checkSize(std::string_view text)
{
    std::ptrdiff_t containers = 0;
    std::ptrdiff_t values = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        // Text ends with its line at the latest, so a stray mark in a comment hides no later line.
        quoted = c != '\n' && quoted != (c == '"');
        at += quoted && c == '\\' ? 1 : 0;
        containers += !quoted && (c == '[' || c == '{') ? 1 : 0;
        values += !quoted && c == ',' ? 1 : 0;
    }
    if (containers > mostContainers || values > mostValues) {
        return fail("the file is too large for a project, which has at most {} lists and objects, "
                    "and {} values",
                    mostContainers, mostValues);
    }
    return {};
}

} // namespace

Result<Json> parse(std::string_view bytes)
{
    const auto decoded = decodeText(bytes);
    ICR_TRY(decoded);
    if (trim(decoded->text).empty()) {
        return fail("the file is empty");
    }
    ICR_TRY(checkSize(decoded->text));
    // JSON lets a later entry silently replace an earlier one of the same name.
    std::vector<std::set<std::string>> keys;
    std::optional<std::string> repeated;
    const auto watch = [&](int, Json::parse_event_t event, const Json& parsed) {
        if (event == Json::parse_event_t::object_start) {
            keys.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            keys.pop_back();
        } else if (event == Json::parse_event_t::key && !keys.back().insert(parsed).second) {
            repeated = parsed.get<std::string>();
        }
        return true;
    };
    try {
        Json json = Json::parse(decoded->text, watch, true, true);
        if (repeated) {
            return fail("the entry {} is given twice in one object", quote(*repeated));
        }
        return json;
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        return fail("this is not valid JSON: {}", what.substr(what.find("] ") + 2, 300));
    }
}

} // namespace icr::json
