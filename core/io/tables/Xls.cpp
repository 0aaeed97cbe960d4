#include "core/io/tables/Workbook.h"

#include "core/base/Numbers.h"
#include "core/io/files/MemoryFile.h"
#include "core/io/tables/TableLimits.h"

#include <freexl.h>
#include <memory>

namespace icr {

namespace {

tl::unexpected<Error> refuseXls()
{
    return fail("this is no .xls workbook that can be read: it may be damaged, or locked by a "
                "password; save it as .xlsx or CSV");
}

std::string xlsText(const FreeXL_CellValue& cell)
{
    switch (cell.type) {
    case FREEXL_CELL_NULL:
        return {};
    case FREEXL_CELL_INT:
        return std::to_string(cell.value.int_value);
    case FREEXL_CELL_DOUBLE:
        return formatExact(cell.value.double_value);
    default:
        return cell.value.text_value != nullptr ? cell.value.text_value : "";
    }
}

Result<Sheet> readXlsSheet(const void* book, unsigned short index)
{
    const char* name = nullptr;
    unsigned int rows = 0;
    unsigned short columns = 0;
    if (freexl_select_active_worksheet(book, index) != FREEXL_OK ||
        freexl_get_worksheet_name(book, index, &name) != FREEXL_OK ||
        freexl_worksheet_dimensions(book, &rows, &columns) != FREEXL_OK) {
        return refuseXls();
    }
    ICR_TRY(checkTableSize(rows, columns));
    Sheet sheet(name != nullptr ? name : "");
    for (unsigned int row = 0; row < rows; ++row) {
        for (unsigned short column = 0; column < columns; ++column) {
            if (FreeXL_CellValue cell;
                freexl_get_cell_value(book, row, column, &cell) == FREEXL_OK) {
                ICR_TRY(sheet.add(row, column, xlsText(cell)));
            }
        }
    }
    return sheet;
}

} // namespace

Result<std::vector<Sheet>> readXls(std::string_view bytes)
{
    // FreeXL opens nothing but a path.
    const auto file = MemoryFile::holding(bytes);
    ICR_TRY(file);
    const void* book = nullptr;
    const int status = freexl_open(file->path().c_str(), &book);
    const std::unique_ptr<const void, decltype(&freexl_close)> closing(book, freexl_close);
    unsigned int count = 0;
    if (status != FREEXL_OK ||
        freexl_get_info(book, FREEXL_BIFF_SHEET_COUNT, &count) != FREEXL_OK) {
        return refuseXls();
    }
    std::vector<Sheet> sheets;
    for (unsigned int index = 0; index < count; ++index) {
        auto sheet = readXlsSheet(book, static_cast<unsigned short>(index));
        ICR_TRY(sheet);
        sheets.push_back(*std::move(sheet));
    }
    return sheets;
}

} // namespace icr
