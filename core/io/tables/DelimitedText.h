#pragma once

#include "core/io/files/Encoding.h"
#include "core/io/tables/TableReader.h"

namespace icr {

/// Finds the separator, the title rows, the header and the decimal mark, as far as the options
/// leave them open. Names may repeat.
[[nodiscard]] Result<ImportedTable> importDelimited(const DecodedText& decoded,
                                                    const TableOptions& options);

} // namespace icr
