#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace icr {

/// Builds CSV cell by cell, with the quoting of RFC 4180 and \n line ends.
class CsvWriter {
public:
    /// Text that a spreadsheet would run as a formula gets a leading apostrophe.
    CsvWriter& text(std::string_view value);
    CsvWriter& texts(const std::vector<std::string>& values);
    /// One of the program's own fixed signs, such as `->`, written as it is.
    CsvWriter& symbol(std::string_view sign) { return append(sign); }
    /// Twelve significant digits. A value that is not finite leaves the cell empty.
    CsvWriter& number(double value);
    /// Reads back as the same number. A value that is not finite leaves the cell empty.
    CsvWriter& exact(double value);
    CsvWriter& blank();
    CsvWriter& endRow();

    const std::string& str() const { return m_text; }

private:
    CsvWriter& append(std::string_view cell);

    std::string m_text;
    std::size_t m_cellsInRow = 0;
};

/// Takes off the apostrophe that `CsvWriter::text` puts before a formula, and no other.
std::string_view withoutFormulaGuard(std::string_view cell);

} // namespace icr
