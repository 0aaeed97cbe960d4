#include "core/io/tables/StatisticsFiles.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/io/tables/StatisticsDates.h"
#include "core/io/tables/TableLimits.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <readstat.h>
#include <set>

namespace icr {

namespace {

std::string trimmedOrEmpty(const char* text)
{
    return std::string(trim(text != nullptr ? text : ""));
}

/// A long fraction that a float holds exactly was widened from one, and is written as short as the
/// float allows: 79.04 for 79.04000091552734.
std::string valueText(readstat_value_t value)
{
    if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING) {
        return trimmedOrEmpty(readstat_string_value(value));
    }
    const double number = readstat_double_value(value);
    if (!std::isfinite(number)) {
        return {};
    }
    constexpr std::size_t longestTyped = 13;
    std::string exact = formatExact(number);
    const bool isFloat = exact.size() > longestTyped && number != std::floor(number) &&
                         static_cast<double>(static_cast<float>(number)) == number;
    return isFloat ? fmt::format("{}", static_cast<float>(number)) : exact;
}

struct ByteCursor {
    std::string_view bytes;
    /// As in a file, it may lie past the end.
    std::size_t position = 0;
};

readstat_off_t seekIn(readstat_off_t offset, readstat_io_flags_t whence, void* source)
{
    auto& [bytes, position] = *static_cast<ByteCursor*>(source);
    const auto origin = static_cast<readstat_off_t>(whence == READSTAT_SEEK_SET   ? 0
                                                    : whence == READSTAT_SEEK_CUR ? position
                                                                                  : bytes.size());
    if (offset < -origin || offset > std::numeric_limits<readstat_off_t>::max() - origin) {
        return -1;
    }
    position = static_cast<std::size_t>(origin + offset);
    return origin + offset;
}

ssize_t readOn(void* target, std::size_t most, void* source)
{
    auto& [bytes, position] = *static_cast<ByteCursor*>(source);
    const std::size_t count =
        bytes.copy(static_cast<char*>(target), most, std::min(position, bytes.size()));
    position += count;
    return static_cast<ssize_t>(count);
}

/// The parser then opens no path.
void readFrom(ByteCursor& cursor, readstat_parser_t* parser)
{
    readstat_set_io_ctx(parser, &cursor);
    readstat_set_open_handler(parser, [](const char*, void*) { return 0; });
    readstat_set_close_handler(parser, [](void*) { return 0; });
    readstat_set_seek_handler(parser, seekIn);
    readstat_set_read_handler(parser, readOn);
    readstat_set_update_handler(
        parser, [](long, readstat_progress_handler, void*, void*) { return READSTAT_OK; });
}

class StatisticsReader {
public:
    explicit StatisticsReader(StatisticsFormat format) : m_format(format) {}

    Result<TextTable> read(std::string_view bytes)
    {
        const std::unique_ptr<readstat_parser_t, decltype(&readstat_parser_free)> parser(
            readstat_parser_init(), readstat_parser_free);
        ByteCursor cursor{bytes};
        readFrom(cursor, parser.get());
        readstat_set_variable_handler(
            parser.get(), [](int, readstat_variable_t* variable, const char* labels, void* self) {
                return static_cast<StatisticsReader*>(self)->addVariable(variable, labels);
            });
        readstat_set_value_handler(parser.get(), [](int, readstat_variable_t* variable,
                                                    readstat_value_t value, void* self) {
            return static_cast<StatisticsReader*>(self)->addValue(variable, value);
        });
        readstat_set_value_label_handler(
            parser.get(),
            [](const char* set, readstat_value_t value, const char* label, void* self) -> int {
                static_cast<StatisticsReader*>(self)->m_labelSets[trimmedOrEmpty(set)].push_back(
                    {valueText(value), trimmedOrEmpty(label)});
                return READSTAT_HANDLER_OK;
            });
        readstat_set_fweight_handler(parser.get(),
                                     [](readstat_variable_t* variable, void* self) -> int {
                                         static_cast<StatisticsReader*>(self)->m_weight =
                                             trimmedOrEmpty(readstat_variable_get_name(variable));
                                         return READSTAT_HANDLER_OK;
                                     });
        constexpr std::array parse{readstat_parse_dta, readstat_parse_sav, readstat_parse_sas7bdat,
                                   readstat_parse_xport};
        constexpr std::array programs{"Stata", "SPSS", "SAS", "SAS transport"};
        const readstat_error_t status =
            parse[static_cast<std::size_t>(m_format)](parser.get(), "", this);
        ICR_TRY(m_size);
        if (status != READSTAT_OK) {
            return fail("this {} file cannot be read: {}",
                        programs[static_cast<std::size_t>(m_format)],
                        readstat_error_message(status));
        }
        return labelled();
    }

private:
    struct Variable {
        std::string name;
        ColumnDeclaration declaration;
        std::string labelSet;
        /// Null unless its numbers are dates or times.
        TimeSpelling spellTime = nullptr;
    };

    int addVariable(readstat_variable_t* variable, const char* labels)
    {
        m_variables.push_back(
            {trimmedOrEmpty(readstat_variable_get_name(variable)),
             {.label = trimmedOrEmpty(readstat_variable_get_label(variable)),
              .ordered = readstat_variable_get_measure(variable) == READSTAT_MEASURE_ORDINAL},
             trimmedOrEmpty(labels),
             timeSpellingOf(trimmedOrEmpty(readstat_variable_get_format(variable)), m_format)});
        return m_codes.rowCount() == 0 && m_row.empty() ? READSTAT_HANDLER_OK
                                                        : READSTAT_HANDLER_ABORT;
    }

    int addValue(readstat_variable_t* variable, readstat_value_t value)
    {
        if (m_variables.empty()) {
            return READSTAT_HANDLER_ABORT;
        }
        if (m_codes.columnCount() == 0) {
            m_codes = TextTable(std::vector<std::string>(m_variables.size()));
        }
        const TimeSpelling spellTime = m_variables[m_row.size()].spellTime;
        const bool isTime =
            spellTime != nullptr && readstat_value_type_class(value) == READSTAT_TYPE_CLASS_NUMERIC;
        m_row.push_back(readstat_value_is_missing(value, variable) != 0 ? ""
                        : isTime ? spellTime(readstat_double_value(value))
                                 : valueText(value));
        if (m_row.size() == m_variables.size()) {
            m_codes.appendRow(std::vector<std::string_view>(m_row.begin(), m_row.end()));
            m_row.clear();
            m_size = checkTableSize(m_codes.rowCount(), m_codes.columnCount());
        }
        return m_size ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT;
    }

    /// The label of each value, unless some value has none, or shares it with another. It fills in
    /// the declared levels.
    std::map<std::string, std::string, std::less<>> labelsOf(std::size_t column)
    {
        std::vector<ValueLabel> set = m_variables[column].labelSet.empty()
                                          ? std::vector<ValueLabel>()
                                          : m_labelSets[m_variables[column].labelSet];
        std::ranges::stable_sort(set, {},
                                 [](const ValueLabel& one) { return parseNumber(one.code); });
        m_variables[column].declaration.valueLabels = set;
        std::map<std::string, std::string, std::less<>> labels{{"", ""}};
        std::set<std::string> taken{""};
        std::vector<std::string> levels;
        for (const auto& [value, label] : set) {
            if (taken.insert(foldName(label)).second && labels.emplace(value, label).second) {
                levels.push_back(label);
            }
        }
        for (std::size_t row = 0; row < m_codes.rowCount(); ++row) {
            if (!labels.contains(m_codes.cell(row, column))) {
                return {};
            }
        }
        m_variables[column].declaration.levels = std::move(levels);
        return labels;
    }

    Result<TextTable> labelled()
    {
        if (m_codes.rowCount() == 0) {
            return fail("the file has no rows");
        }
        std::vector<std::string> names(m_variables.size());
        std::ranges::transform(m_variables, names.begin(), &Variable::name);
        TextTable table(std::move(names));
        std::vector<std::map<std::string, std::string, std::less<>>> labels;
        for (std::size_t column = 0; column < m_variables.size(); ++column) {
            labels.push_back(labelsOf(column));
            m_variables[column].declaration.isWeight = m_variables[column].name == m_weight;
            table.declare(column, m_variables[column].declaration);
        }
        std::vector<std::string_view> cells(labels.size());
        for (std::size_t row = 0; row < m_codes.rowCount(); ++row) {
            for (std::size_t column = 0; column < cells.size(); ++column) {
                const std::string_view code = m_codes.cell(row, column);
                cells[column] = labels[column].empty() ? code : labels[column].find(code)->second;
            }
            table.appendRow(cells);
        }
        return table;
    }

    StatisticsFormat m_format;
    std::vector<Variable> m_variables;
    std::map<std::string, std::vector<ValueLabel>> m_labelSets;
    std::optional<std::string> m_weight;
    TextTable m_codes;
    std::vector<std::string> m_row;
    Result<void> m_size;
};

} // namespace

std::optional<StatisticsFormat> statisticsFormatOf(std::string_view bytes)
{
    // Before release 117, a Stata file begins with its release, its byte order and a 1.
    const bool isOldStata = bytes.size() > 4 && bytes[0] >= 104 && bytes[0] <= 115 &&
                            (bytes[1] == 1 || bytes[1] == 2) && bytes[2] == 1;
    if (isOldStata || bytes.starts_with("<stata_dta>")) {
        return StatisticsFormat::Stata;
    }
    if (bytes.starts_with("$FL2") || bytes.starts_with("$FL3")) {
        return StatisticsFormat::Spss;
    }
    if (bytes.size() > 16 && bytes.substr(12, 4) == "\xc2\xea\x81\x60") {
        return StatisticsFormat::Sas;
    }
    return bytes.starts_with("HEADER RECORD*******LIB")
               ? std::optional(StatisticsFormat::SasTransport)
               : std::nullopt;
}

Result<TextTable> readStatisticsFile(std::string_view bytes, StatisticsFormat format)
{
    return StatisticsReader(format).read(bytes);
}

} // namespace icr
