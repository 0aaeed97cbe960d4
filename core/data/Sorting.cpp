#include "core/data/Sorting.h"

#include <boost/sort/pdqsort/pdqsort.hpp>

namespace icr {

void sortNumbers(std::span<double> numbers)
{
    boost::sort::pdqsort_branchless(numbers.begin(), numbers.end());
}

void sortByKey(std::span<KeyedRow> rows)
{
    boost::sort::pdqsort_branchless(
        rows.begin(), rows.end(),
        [](const KeyedRow& a, const KeyedRow& b) { return a.key < b.key; });
}

} // namespace icr
