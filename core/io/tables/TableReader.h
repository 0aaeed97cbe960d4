#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Result.h"
#include "core/data/TextTable.h"

#include <filesystem>

namespace icr {

enum class Separator {
    Comma,
    Semicolon,
    Tab,
    Pipe,
    Colon,
    /// Any run of spaces and tabs.
    Spaces,
    /// Two or more spaces, as in aligned text whose cells hold single spaces.
    WideSpaces,
    /// A single column.
    None,
};

/// Whatever is left unset is detected.
struct TableOptions {
    /// Any name that ICU knows.
    std::string encoding;
    std::optional<Separator> separator;
    /// The rows above the table to leave out, not counting empty ones.
    std::optional<std::size_t> titleRows;
    /// Without a header the columns are called V1, V2, ...
    std::optional<bool> hasHeader;
    std::optional<DecimalMark> decimalMark;
    /// Of a workbook. By default, the one with the most cells that is not hidden.
    std::optional<std::string> sheet;
    /// Whether a line that ends early gets gaps, and is not refused.
    bool padsShortRows = false;

    bool operator==(const TableOptions&) const = default;
};

/// What decides which of the options apply.
enum class TableContainer {
    /// All but the sheet.
    Text,
    /// The sheet, the title rows and the header.
    Workbook,
    /// None: the file describes its own columns.
    SelfDescribing,
};

/// How a table was read.
struct TableFormat {
    std::string encoding;
    Separator separator = Separator::Comma;
    std::size_t titleRows = 0;
    bool hasHeader = true;
    /// Nothing if the numbers leave it open or the columns disagree.
    std::optional<DecimalMark> decimalMark;
    /// Whether a first column of row labels without a name was left out.
    bool hadIndexColumn = false;
    TableContainer container = TableContainer::Text;
    /// Of a workbook: those that have cells, and the one that was read.
    std::vector<std::string> sheets;
    std::string sheet;
};

struct ImportedTable {
    TextTable table;
    TableFormat format;
    /// What was passed over or put together on the way, and which sheet is meant if that is in
    /// doubt.
    std::vector<Diagnostic> notes;
    /// The SHA-256 of its file.
    std::string checksum;
};

struct TableFileType {
    std::string_view name;
    /// With spaces between them. A file is known by its content, and never by these.
    std::string_view suffixes;
};

/// All that are read, the commonest first.
std::vector<TableFileType> tableFileTypes();

/// Reads delimited text in any encoding, a workbook, or a file of Stata, SPSS, SAS or Weka, each
/// also compressed or alone in a zip archive. The table has at least one row, and unique names:
/// columns of one name are one if their cells are the same, and otherwise get a number.
[[nodiscard]] Result<ImportedTable> importTable(std::string_view bytes,
                                                const TableOptions& options = {});

[[nodiscard]] Result<TextTable> parseTable(std::string_view bytes,
                                           const TableOptions& options = {});

/// Errors start with the path.
[[nodiscard]] Result<ImportedTable> importTableFile(const std::filesystem::path& path,
                                                    const TableOptions& options = {});
[[nodiscard]] Result<TextTable> readTable(const std::filesystem::path& path,
                                          const TableOptions& options = {});

} // namespace icr
