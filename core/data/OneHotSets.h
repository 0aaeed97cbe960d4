#pragma once

#include "core/data/Table.h"

#include <span>
#include <string>
#include <vector>

namespace icr {

/// Binary columns of which no row has more than one: a category that was spread over columns.
struct OneHotSet {
    std::string name;
    std::vector<std::size_t> columns;
    /// Whether every row has one. If not, the category's first level was left out.
    bool exhaustive = false;
};

/// Columns whose names begin alike are a set if they exclude one another more than chance allows.
/// Others are if they stand side by side and are exhaustive.
std::vector<OneHotSet> findOneHotSets(std::span<const Column* const> columns);

} // namespace icr
