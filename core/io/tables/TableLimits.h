#pragma once

#include "core/base/Result.h"

namespace icr {

inline constexpr std::size_t mostTableRows = 2'000'000;
inline constexpr std::size_t mostTableCells = 50'000'000;

[[nodiscard]] inline Result<void> checkTableSize(std::size_t rows, std::size_t columns)
{
    if (rows > mostTableRows || rows * columns > mostTableCells) {
        return fail("a table may have at most {} rows and {} cells", mostTableRows, mostTableCells);
    }
    return {};
}

} // namespace icr
