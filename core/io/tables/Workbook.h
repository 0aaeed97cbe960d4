#pragma once

#include "core/base/Result.h"

#include <map>
#include <vector>

namespace icr {

/// One sheet of a workbook as comma-separated text, so that titles and headers are found as in any
/// table.
class Sheet {
public:
    enum class Visibility { Shown, Hidden };

    Sheet(std::string name, Visibility visibility)
        : m_name(std::move(name)), m_visibility(visibility)
    {
    }

    /// Both count from 0. Cells may come in any order.
    [[nodiscard]] Result<void> add(std::size_t row, std::size_t column, std::string_view text);

    /// Says that the cell is merged with those below it, down to the last row.
    void merge(std::size_t row, std::size_t column, std::size_t lastRow)
    {
        m_merged[{row, column}] = lastRow;
    }
    /// Gives each row of a merged cell its text. Call it once all cells are added.
    [[nodiscard]] Result<void> fillMerged();

    std::size_t rowCount() const { return m_filledRows; }
    const std::string& name() const { return m_name; }
    bool isHidden() const { return m_visibility == Visibility::Hidden; }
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
    Visibility m_visibility;
    std::vector<Cell> m_cells;
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> m_merged;
    std::size_t m_width = 0;
    std::size_t m_filledRows = 0;
    std::size_t m_length = 0;
};

/// A workbook stores dates and times as numbers of days, and only a cell's style tells.
class NumberStyles {
public:
    /// Such as `dd.mm.yyyy` or `0.0 "mg/dL"`.
    void defineFormat(unsigned id, std::string_view code);
    /// Styles are numbered from 0, in the order of these calls.
    void addStyle(unsigned formatId) { m_formatIds.push_back(formatId); }
    void countFrom1904() { m_dayOf1970 = 24'107; }

    /// With a decimal point, or as 7%, 2022-08-07 or 6:15:00.
    std::string textOf(double number, std::size_t style) const;

private:
    enum class Shows { Number, Percent, Date, Time };

    Shows shownBy(unsigned formatId) const;

    std::map<unsigned, Shows> m_formats;
    std::vector<unsigned> m_formatIds;
    double m_dayOf1970 = 25'569;
};

/// The files of a zip archive, by their paths.
using ZipParts = std::map<std::string, std::string>;

/// Whether they are a document of Microsoft Office, which says what it holds in one of them.
bool isOfficeDocument(const ZipParts& parts);

[[nodiscard]] Result<std::vector<Sheet>> readXlsx(ZipParts parts);
[[nodiscard]] Result<std::vector<Sheet>> readXls(std::string_view bytes);

} // namespace icr
