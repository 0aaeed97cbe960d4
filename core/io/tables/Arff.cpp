#include "core/io/tables/Arff.h"

#include "core/base/Text.h"
#include "core/io/tables/TableLimits.h"

#include <algorithm>

namespace icr {

namespace {

/// Takes the next line that is neither empty nor a comment off the text, and counts the lines.
/// Empty at the end.
std::string_view takeArffLine(std::string_view& text, std::size_t& number)
{
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = trim(text.substr(0, end));
        text.remove_prefix(
            std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
        ++number;
        if (!line.empty() && line.front() != '%') {
            return line;
        }
    }
    return {};
}

/// Takes a value off the line: one in quotes, or all up to one of the `ends`.
std::string takeArffValue(std::string_view& line, std::string_view ends)
{
    line = trim(line);
    if (!line.starts_with('\'') && !line.starts_with('"')) {
        const std::string_view value = line.substr(0, line.find_first_of(ends));
        line.remove_prefix(value.size());
        return std::string(trim(value));
    }
    std::string value;
    std::size_t at = 1;
    for (; at < line.size() && line[at] != line.front(); ++at) {
        at += line[at] == '\\' && at + 1 < line.size() ? 1 : 0;
        value += line[at];
    }
    line.remove_prefix(std::min(at + 1, line.size()));
    return std::string(trim(value));
}

/// Up to a comment or a closing brace.
std::vector<std::string> arffValues(std::string_view line)
{
    std::vector<std::string> values;
    do {
        line.remove_prefix(line.starts_with(',') && !values.empty() ? 1 : 0);
        values.push_back(takeArffValue(line, ",\t%}"));
        line = trim(line);
    } while (!line.empty() && line.front() != '%' && line.front() != '}');
    return values;
}

} // namespace

bool isArff(std::string_view text)
{
    std::size_t number = 0;
    return foldName(takeArffLine(text, number).substr(0, 9)) == "@relation";
}

Result<TextTable> readArff(std::string_view text)
{
    std::size_t number = 0;
    std::vector<std::string> names;
    std::vector<ColumnDeclaration> declarations;
    for (std::string_view line = takeArffLine(text, number); !line.empty();
         line = takeArffLine(text, number)) {
        const std::string keyword = foldName(takeArffValue(line, " \t"));
        if (keyword == "@data") {
            break;
        }
        if (keyword == "@attribute") {
            names.push_back(takeArffValue(line, " \t{"));
            line = trim(line);
            declarations.push_back({.levels = line.starts_with('{') ? arffValues(line.substr(1))
                                                                    : std::vector<std::string>()});
        } else if (keyword != "@relation") {
            return fail("line {}: {} stands where @attribute or @data should be", number,
                        quote(keyword));
        }
    }
    TextTable table(std::move(names));
    for (std::size_t column = 0; column < declarations.size(); ++column) {
        table.declare(column, std::move(declarations[column]));
    }
    for (std::string_view line = takeArffLine(text, number); !line.empty();
         line = takeArffLine(text, number)) {
        if (line.front() == '{') {
            return fail(
                "line {}: sparse ARFF is not read; save the table in the dense form, or as CSV",
                number);
        }
        const std::vector<std::string> values = arffValues(line);
        if (values.size() != table.columnCount()) {
            return fail("line {} has {} values, but there are {} attributes", number, values.size(),
                        table.columnCount());
        }
        table.appendRow(std::vector<std::string_view>(values.begin(), values.end()));
        ICR_TRY(checkTableSize(table.rowCount(), table.columnCount()));
    }
    if (table.rowCount() == 0) {
        return fail("there are no rows below @data");
    }
    return table;
}

} // namespace icr
