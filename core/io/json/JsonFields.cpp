#include "core/io/json/JsonFields.h"

#include "core/base/Numbers.h"
#include "core/io/files/Encoding.h"

namespace icr::json {
namespace {

/// More than the largest project has. Past them the parsed tree would exhaust the memory.
constexpr std::ptrdiff_t mostContainers = 200'000;
constexpr std::ptrdiff_t mostValues = 51'000'000;

/// Builds the tree from the parser's events. The parser's own builder takes numbers from `strtod`,
/// which follows the process's locale, and any thread may switch that at any time.
class TreeBuilder : public Json::json_sax_t {
public:
    Result<Json> finish() && { return m_error ? fail(*m_error) : Result<Json>(std::move(m_root)); }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool number_float(number_float_t rough, const string_t& spelling) override
    {
        // The parser has put the locale's mark in the point's place.
        std::string text = spelling;
        if (const std::size_t mark = text.find_first_not_of("0123456789eE+-"); mark < text.size()) {
            text[mark] = '.';
        }
        const std::optional<double> value = parseNumber(text);
        if (!value && rough != 0) {
            return refuse(fmt::format("the number {} is too large", quote(text)));
        }
        return add(value.value_or(0));
    }

    bool key(string_t& name) override
    {
        // JSON lets a later entry silently replace an earlier one of the same name.
        if (m_open.back()->contains(name)) {
            return refuse(fmt::format("the entry {} is given twice in one object", quote(name)));
        }
        m_key = std::move(name);
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const Json::exception& error) override
    {
        const std::string_view what = error.what();
        return refuse(
            fmt::format("this is not valid JSON: {}", what.substr(what.find("] ") + 2, 300)));
    }

protected:
    std::size_t depth() const { return m_open.size(); }

    bool add(Json value)
    {
        place() = std::move(value);
        return true;
    }

    bool refuse(std::string reason)
    {
        m_error = Error{std::move(reason)};
        return false;
    }

private:
    Json& place()
    {
        return m_open.empty()              ? m_root
               : m_open.back()->is_array() ? m_open.back()->emplace_back()
                                           : (*m_open.back())[m_key];
    }

    bool open(Json container)
    {
        m_open.push_back(&(place() = std::move(container)));
        return true;
    }

    bool close()
    {
        m_open.pop_back();
        return true;
    }

    Json m_root;
    std::vector<Json*> m_open;
    std::string m_key;
    std::optional<Error> m_error;
};

/// The binary parser recurses, and a few bytes can declare any number of values.
class BinaryTreeBuilder final : public TreeBuilder {
public:
    explicit BinaryTreeBuilder(std::size_t bytes) : m_valuesLeft(bytes) {}

    bool start_object(std::size_t size) override
    {
        return admits(size) && TreeBuilder::start_object(size);
    }
    bool start_array(std::size_t size) override
    {
        return admits(size) && TreeBuilder::start_array(size);
    }
    bool number_float(number_float_t value, const string_t& /*spelling*/) override
    {
        return add(value);
    }

private:
    bool admits(std::size_t size)
    {
        constexpr std::size_t deepest = 64;
        const std::size_t declared = size == std::numeric_limits<std::size_t>::max() ? 0 : size;
        if (depth() > deepest || ++m_containers > mostContainers || declared > m_valuesLeft) {
            return refuse("the file is damaged, or too large");
        }
        m_valuesLeft -= declared;
        return true;
    }

    std::size_t m_valuesLeft;
    std::ptrdiff_t m_containers = 0;
};

} // namespace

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

Result<Json> parse(std::string_view bytes)
{
    const auto decoded = decodeText(bytes);
    ICR_TRY(decoded);
    if (trim(decoded->text).empty()) {
        return fail("the file is empty");
    }
    ICR_TRY(checkSize(decoded->text));
    TreeBuilder builder;
    Json::sax_parse(decoded->text, &builder, Json::input_format_t::json, true, true);
    return std::move(builder).finish();
}

Result<Json> parseUniversalBinary(std::string_view bytes)
{
    BinaryTreeBuilder builder(bytes.size());
    Json::sax_parse(bytes, &builder, Json::input_format_t::ubjson);
    return std::move(builder).finish();
}

} // namespace icr::json
