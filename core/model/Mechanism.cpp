#include "core/model/Mechanism.h"

#include <algorithm>

namespace icr {
namespace {

constexpr double tiny = std::numeric_limits<double>::min();

} // namespace

double Mechanism::sample(Parameters parameters, Random& noise) const
{
    double room = 0;
    return recompute(nullptr, parameters, Lanes::of(prepareDraw(noise.uniform())), {&room, 1})[0];
}

bool Mechanism::anyVaries(Parameters parameters)
{
    return std::ranges::any_of(parameters, &Lanes::varies);
}

Evidence Mechanism::evidenceOf(Parameters parameters, double value, double low, double high)
{
    Evidence evidence{.value = value, .low = low, .high = high};
    evidence.parameters.reserve(parameters.size());
    for (const Lanes parameter : parameters) {
        evidence.parameters.push_back(parameter[0]);
    }
    return evidence;
}

double Mechanism::shareWithin(const Evidence* evidence, double low, double high)
{
    if (evidence == nullptr) {
        return std::max(0.0, high - low);
    }
    if (evidence->high <= evidence->low) {
        // A level so unlikely that its interval has rounded to a point.
        const double noise = std::max(evidence->high, tiny);
        return noise > low && noise <= high ? 1 : 0;
    }
    return std::max(0.0, std::min(high, evidence->high) - std::max(low, evidence->low)) /
           (evidence->high - evidence->low);
}

double Mechanism::drawWithin(const Evidence* evidence, double uniform)
{
    return evidence == nullptr
               ? uniform
               : std::max(tiny, evidence->low + uniform * (evidence->high - evidence->low));
}

} // namespace icr
