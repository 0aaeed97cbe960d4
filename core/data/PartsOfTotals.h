#pragma once

#include "core/data/Table.h"

namespace icr {

/// Two places in a list of columns.
struct PartOfTotal {
    std::size_t part = 0;
    std::size_t total = 0;
};

/// The pairs of amounts in which one never exceeds the other, although it often would if they were
/// independent. A pair that follows from two others is left out.
std::vector<PartOfTotal> findPartsOfTotals(std::span<const Column* const> columns);

} // namespace icr
