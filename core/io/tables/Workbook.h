#pragma once

#include "core/base/Result.h"

#include <map>
#include <vector>

namespace icr {

/// One sheet of a workbook as comma-separated text, so that titles and headers are found as in any
/// table. Numbers have a decimal point, and dates are written as 2022-08-07.
class Sheet {
public:
    explicit Sheet(std::string name) : m_name(std::move(name)) {}

    /// Cells come row by row, from left to right; one that does not is left out. Both count from 0.
    [[nodiscard]] Result<void> add(std::size_t row, std::size_t column, std::string_view text);

    const std::string& name() const { return m_name; }
    std::size_t cellCount() const { return m_cells.size(); }
    /// Without the empty columns to the left of everything.
    std::string csv() const;

private:
    struct Cell {
        std::uint32_t row;
        std::uint32_t column;
        std::string text;
    };

    std::string m_name;
    std::vector<Cell> m_cells;
    std::size_t m_width = 0;
    std::size_t m_filledRows = 0;
};

[[nodiscard]] Result<std::vector<Sheet>> readXlsx(std::string_view bytes);
/// The same once it is unpacked: the text of each part, by its path.
[[nodiscard]] Result<std::vector<Sheet>> readXlsxParts(std::map<std::string, std::string> parts);
[[nodiscard]] Result<std::vector<Sheet>> readXls(std::string_view bytes);

} // namespace icr
