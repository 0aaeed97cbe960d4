#include "core/io/tables/TableReader.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/io/files/Files.h"
#include "core/io/files/ForeignFormats.h"
#include "core/io/tables/Arff.h"
#include "core/io/tables/CompoundFile.h"
#include "core/io/tables/DelimitedText.h"
#include "core/io/tables/StatisticsFiles.h"
#include "core/io/tables/Unpacking.h"
#include "core/io/tables/Workbook.h"

#include "core/base/Checksum.h"
#include <algorithm>
#include <functional>
#include <map>
#include <variant>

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

/// A note, or a question if another sheet that is shown is too long to be a legend.
Diagnostic remarkOn(const Sheet& chosen, const std::vector<Sheet>& sheets)
{
    constexpr std::size_t longestLegend = 30;
    Diagnostic note{.code = DiagnosticCode::SheetChosen, .texts = {chosen.name()}};
    Diagnostic question{.code = DiagnosticCode::SeveralSheets,
                        .severity = Severity::Question,
                        .texts = note.texts,
                        .answers = {{Choice::Sheet, {}, note.texts}}};
    for (const Sheet& sheet : sheets) {
        if (&sheet != &chosen && sheet.isHidden()) {
            note.texts.push_back(sheet.name());
        } else if (&sheet != &chosen && sheet.rowCount() > longestLegend) {
            question.texts.push_back(sheet.name());
            question.answers.push_back({Choice::Sheet, {}, {sheet.name()}});
        }
    }
    return question.answers.size() > 1 ? question : note;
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
                      : std::ranges::max_element(*sheets, {}, [](const Sheet& sheet) {
                            return std::pair(!sheet.isHidden(), sheet.cellCount());
                        });
    if (chosen == sheets->end()) {
        return fail("the workbook has no sheet {} with cells; it has {}",
                    quote(options.sheet.value_or("")), quoteList(names));
    }
    options.separator = Separator::Comma;
    options.decimalMark = DecimalMark::Point;
    auto imported = decodeText(chosen->csv()).and_then([&](const DecodedText& text) {
        return importDelimited(text, options);
    });
    if (!imported) {
        return failAt("sheet " + quote(chosen->name()), imported.error());
    }
    if (!options.sheet && names.size() > 1) {
        imported->notes.insert(imported->notes.begin(), remarkOn(*chosen, *sheets));
    }
    imported->format.container = TableContainer::Workbook;
    imported->format.sheets = std::move(names);
    imported->format.sheet = chosen->name();
    return imported;
}

/// Of an archive that is no workbook. What macOS adds, and a file that only describes the table, do
/// not count.
Result<std::string> onlyTableIn(ZipParts parts)
{
    if (const auto type = parts.find("mimetype");
        type != parts.end() && type->second.find("opendocument") != std::string::npos) {
        return fail("this is an OpenDocument file (.ods), which is not read; save it as .xlsx or "
                    "CSV");
    }
    std::vector<std::string> names;
    for (const auto& part : parts) {
        const std::string name = foldName(part.first.substr(part.first.rfind('/') + 1));
        if (!name.starts_with('.') && !name.starts_with("readme") && !name.starts_with("licen") &&
            !name.ends_with(".pdf")) {
            names.push_back(part.first);
        }
    }
    if (names.size() != 1) {
        return names.empty() ? fail("the zip archive holds no table")
                             : fail("the zip archive holds several files, {}; unpack the table",
                                    quoteList(names));
    }
    return std::move(parts[names.front()]);
}

/// Reads one format from a file's bytes, its text, or the parts of a zip archive.
template <class Content>
struct FormatReader {
    bool (*recognises)(const Content&);
    Result<ImportedTable> (*read)(Content, const TableOptions&);
};

struct FileFormat {
    TableFileType type;
    std::variant<FormatReader<std::string_view>, FormatReader<const DecodedText&>,
                 FormatReader<ZipParts>>
        reader;
};

/// The first that recognises a file reads it.
const std::array fileFormats = std::to_array<FileFormat>({
    {{"Excel", "xlsx"},
     FormatReader<ZipParts>{isOfficeDocument,
                            [](ZipParts parts, const TableOptions& options) {
                                return importSheet(readXlsx(std::move(parts)), options);
                            }}},
    {{"Excel 97", "xls"},
     FormatReader<std::string_view>{
         [](const auto& bytes) { return bytes.starts_with(compoundFileMark); },
         [](auto bytes, const auto& options) { return importSheet(readXls(bytes), options); }}},
    {{"Stata, SPSS, SAS", "dta sav zsav sas7bdat xpt"},
     FormatReader<std::string_view>{
         [](const auto& bytes) { return statisticsFormatOf(bytes).has_value(); },
         [](auto bytes, const auto&) {
             return selfDescribed(readStatisticsFile(bytes, *statisticsFormatOf(bytes)));
         }}},
    {{"ARFF", "arff"},
     FormatReader<const DecodedText&>{
         [](const auto& file) { return isArff(file.text); },
         [](const auto& file, const auto&) { return selfDescribed(readArff(file.text)); }}},
    {{"CSV", "csv tsv txt data dat tab"},
     FormatReader<const DecodedText&>{[](const auto&) { return true; }, importDelimited}},
});

/// Null if no format recognises it.
template <class Content>
const FormatReader<Content>* readerOf(const Content& content)
{
    for (const FileFormat& format : fileFormats) {
        const auto* reader = std::get_if<FormatReader<Content>>(&format.reader);
        if (reader != nullptr && reader->recognises(content)) {
            return reader;
        }
    }
    return nullptr;
}

/// `release` frees the bytes once they are text, so that a large file is in memory twice at most.
Result<ImportedTable> importUnpacked(std::string_view bytes, const TableOptions& options,
                                     const std::function<void()>& release)
{
    if (const auto* reader = readerOf(bytes)) {
        return reader->read(bytes, options);
    }
    ICR_TRY(refuseForeignBytes(bytes));
    const Result<DecodedText> decoded = decodeText(bytes, options.encoding);
    ICR_TRY(decoded);
    release();
    ICR_TRY(refuseForeignText(decoded->text));
    return readerOf<const DecodedText&>(*decoded)->read(*decoded, options);
}

/// A join repeats the column that it was made on.
void dropTwinColumns(ImportedTable& imported)
{
    TextTable& table = imported.table;
    std::map<std::string, std::size_t> firstOfName;
    for (std::size_t column = 0; column < table.columnCount();) {
        const auto [first, isNew] = firstOfName.emplace(table.names()[column], column);
        if (isNew || !table.hasSameCells(first->second, column)) {
            ++column;
            continue;
        }
        table.removeColumn(column);
        const Diagnostic note{.code = DiagnosticCode::TwinColumns, .variables = {first->first}};
        if (std::ranges::count(imported.notes, note) == 0) {
            imported.notes.push_back(note);
        }
    }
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

Result<ImportedTable> importPacked(std::string_view bytes, const TableOptions& options,
                                   std::function<void()> release)
{
    // A workbook is a zip archive itself, and may lie in another.
    constexpr int deepestPacking = 2;
    Result<std::string> unpacked;
    for (int depth = 0; isCompressed(bytes) || bytes.starts_with("PK\3\4"); ++depth) {
        if (depth == deepestPacking) {
            return fail("it is packed several times over; unpack the table");
        }
        if (isCompressed(bytes)) {
            unpacked = decompress(bytes);
        } else if (auto parts = unpackZip(bytes); parts && readerOf(*parts) != nullptr) {
            const FormatReader<ZipParts>& reader = *readerOf(*parts);
            return reader.read(*std::move(parts), options);
        } else {
            unpacked = std::move(parts).and_then(onlyTableIn);
        }
        ICR_TRY(unpacked);
        bytes = *unpacked;
        release = [&unpacked] { std::string().swap(*unpacked); };
    }
    return importUnpacked(bytes, options, release);
}

Result<ImportedTable> importBytes(std::string_view bytes, const TableOptions& options,
                                  std::function<void()> release)
{
    if (bytes.size() > largestFile) {
        return fail("the table is larger than the limit of {} MB", largestFile >> 20);
    }
    std::string checksum = sha256Of(bytes);
    auto imported = importPacked(bytes, options, std::move(release));
    if (imported && options.sheet && imported->format.container != TableContainer::Workbook) {
        return fail("it is no workbook, so it has no sheet {}", quote(*options.sheet));
    }
    if (imported) {
        imported->checksum = std::move(checksum);
        dropTwinColumns(*imported);
        numberRepeatedNames(imported->table);
    }
    return imported;
}

} // namespace

std::vector<TableFileType> tableFileTypes()
{
    std::vector<TableFileType> types(fileFormats.size());
    std::ranges::transform(fileFormats, types.rbegin(), &FileFormat::type);
    return types;
}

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

Result<ImportedTable> importTableFile(const std::filesystem::path& path,
                                      const TableOptions& options)
{
    Result<std::string> bytes = readFile(path);
    ICR_TRY(bytes);
    return atPlace(textOfPath(path),
                   importBytes(*bytes, options, [&] { std::string().swap(*bytes); }));
}

Result<TextTable> readTable(const std::filesystem::path& path, const TableOptions& options)
{
    return importTableFile(path, options).map([](ImportedTable imported) {
        return std::move(imported.table);
    });
}

} // namespace icr
