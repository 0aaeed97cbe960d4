#include "core/io/tables/TableReader.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/tables/Arff.h"
#include "core/io/tables/DelimitedText.h"
#include "core/io/tables/StatisticsFiles.h"
#include "core/io/tables/Unpacking.h"
#include "core/io/tables/Workbook.h"

#include <algorithm>
#include <functional>
#include <map>

namespace icr {

namespace {

Result<ImportedTable> selfDescribed(Result<TextTable> table)
{
    ICR_TRY(table);
    table->setDecimalMark(DecimalMark::Point);
    return ImportedTable{
        *std::move(table),
        {.decimalMark = DecimalMark::Point, .container = TableContainer::SelfDescribing}};
}

Result<ImportedTable> importSheet(Result<std::vector<Sheet>> sheets, TableOptions options)
{
    ICR_TRY(sheets);
    std::erase_if(*sheets, [](const Sheet& sheet) { return sheet.cellCount() == 0; });
    std::vector<std::string> names(sheets->size());
    std::ranges::transform(*sheets, names.begin(), &Sheet::name);
    if (names.empty()) {
        return fail("the workbook has no cells");
    }
    const auto chosen =
        options.sheet ? std::ranges::find(*sheets, foldName(*options.sheet),
                                          [](const Sheet& sheet) { return foldName(sheet.name()); })
                      : std::ranges::max_element(*sheets, {}, &Sheet::cellCount);
    if (chosen == sheets->end()) {
        return fail("the workbook has no sheet {} with cells; it has {}",
                    quote(options.sheet.value_or("")), quoteList(names));
    }
    options.separator = Separator::Comma;
    options.decimalMark = DecimalMark::Point;
    auto imported =
        decodeText(chosen->csv(), Encoding::Utf8).and_then([&](const DecodedText& text) {
            return importDelimited(text, options);
        });
    if (!imported) {
        return failAt("sheet " + quote(chosen->name()), imported.error());
    }
    imported->format.container = TableContainer::Workbook;
    imported->format.sheets = std::move(names);
    imported->format.sheet = chosen->name();
    return imported;
}

/// `release` frees the bytes once they are text, so that a large file is in memory twice at most.
Result<ImportedTable> importUnpacked(std::string_view bytes, const TableOptions& options,
                                     const std::function<void()>& release)
{
    if (bytes.starts_with("PK\3\4")) {
        return importSheet(readXlsx(bytes), options);
    }
    if (bytes.starts_with("\xd0\xcf\x11\xe0")) {
        return importSheet(readXls(bytes), options);
    }
    if (options.sheet) {
        return fail("it is no workbook, so it has no sheet {}", quote(*options.sheet));
    }
    if (const auto format = statisticsFormatOf(bytes)) {
        return selfDescribed(readStatisticsFile(bytes, *format));
    }
    const Result<DecodedText> decoded = decodeText(bytes, options.encoding);
    ICR_TRY(decoded);
    release();
    return isArff(decoded->text) ? selfDescribed(readArff(decoded->text))
                                 : importDelimited(*decoded, options);
}

/// None keeps the bare name, so that a graph that uses it must say which it means.
void numberRepeatedNames(TextTable& table)
{
    std::map<std::string, std::size_t> counts;
    std::ranges::for_each(table.names(), [&](const std::string& name) { ++counts[name]; });
    std::map<std::string, std::size_t> numbers;
    for (std::size_t column = 0; column < table.columnCount(); ++column) {
        const std::string name = table.names()[column];
        if (counts[name] > 1) {
            do {
                table.rename(column, fmt::format("{} ({})", name, ++numbers[name]));
            } while (!counts.emplace(table.names()[column], 1).second);
        }
    }
}

Result<ImportedTable> importBytes(std::string_view bytes, const TableOptions& options,
                                  std::function<void()> release)
{
    if (bytes.size() > largestFile) {
        return fail("the table is larger than the limit of {} MB", largestFile >> 20);
    }
    Result<std::string> unpacked;
    if (bytes.starts_with("\x1f\x8b")) {
        ICR_TRY(unpacked = unpackGzip(bytes));
        bytes = *unpacked;
        release = [&unpacked] { std::string().swap(*unpacked); };
    }
    auto imported = importUnpacked(bytes, options, release);
    if (imported) {
        numberRepeatedNames(imported->table);
    }
    return imported;
}

} // namespace

Result<ImportedTable> importTable(std::string_view bytes, const TableOptions& options)
{
    return importBytes(bytes, options, [] {});
}

Result<TextTable> parseTable(std::string_view bytes, const TableOptions& options)
{
    Result<ImportedTable> imported = importTable(bytes, options);
    ICR_TRY(imported);
    return std::move(imported->table);
}

Result<TextTable> readTable(const std::filesystem::path& path, const TableOptions& options)
{
    Result<std::string> bytes = readFile(path);
    ICR_TRY(bytes);
    Result<ImportedTable> imported =
        importBytes(*bytes, options, [&] { std::string().swap(*bytes); });
    if (!imported) {
        return failAt(textOfPath(path), imported.error());
    }
    return std::move(imported->table);
}

} // namespace icr
