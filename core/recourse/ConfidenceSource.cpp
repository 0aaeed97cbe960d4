#include "core/recourse/ConfidenceSource.h"

#include <algorithm>

namespace icr {

Result<Estimate> WorstConfidence::estimate(const Action& action, Precision precision)
{
    Estimate worst{1};
    for (ConfidenceSource* source : m_sources) {
        const auto own = source->estimate(action, precision);
        ICR_TRY(own);
        // One that is only a little higher may be the lowest on a larger sample.
        worst = {std::min(worst.value, own->value),
                 std::max(worst.standardError, own->standardError), worst.exact && own->exact};
    }
    return worst;
}

std::size_t WorstConfidence::work() const
{
    std::size_t sum = 0;
    for (const ConfidenceSource* source : m_sources) {
        sum += source->work();
    }
    return sum;
}

} // namespace icr
