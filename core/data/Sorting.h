#pragma once

#include <span>

namespace icr {

/// Several times as quick as `std::sort`, above all where values repeat. None may be a gap.
void sortNumbers(std::span<double> numbers);

struct KeyedRow {
    double key = 0;
    std::size_t row = 0;
};

/// Likewise. Rows with the same key come in any order.
void sortByKey(std::span<KeyedRow> rows);

} // namespace icr
