#include "core/lesson/LessonEntries.h"

#include "core/base/Numbers.h"

namespace icr {

std::optional<std::vector<NamedValue>> readNamedValues(json::Fields& fields, const char* key)
{
    const json::Json* object = fields.find(key);
    if (object == nullptr) {
        return std::nullopt;
    }
    std::vector<NamedValue> values;
    if (!object->is_object()) {
        fields.refuse(key, *object, "names with their values, in braces");
        return values;
    }
    for (const auto& [name, value] : object->items()) {
        if (!value.is_string() && !value.is_number()) {
            fields.refuse(name.c_str(), value, "a number or the name of a level");
            break;
        }
        values.push_back({name, value.is_string() ? value.get<std::string>()
                                                  : formatExact(value.get<double>())});
    }
    return values;
}

std::string namedValuesLiteral(const std::vector<NamedValue>& values)
{
    std::map<std::string, std::string> entries;
    for (const auto& [name, value] : values) {
        entries[name] = value;
    }
    return json::literal(entries);
}

std::optional<std::size_t> readPersonRow(json::Fields& fields)
{
    std::optional<std::size_t> row;
    fields.read("row", row);
    if (row && (*row)-- == 0) {
        fields.refuse("\"row\" counts from 1");
    }
    return row;
}

} // namespace icr
