#include "core/io/JsonFields.h"

#include "core/io/Encoding.h"

#include <set>

namespace icr::json {

Result<Json> parse(std::string_view bytes)
{
    const auto decoded = decodeText(bytes);
    ICR_TRY(decoded);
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
