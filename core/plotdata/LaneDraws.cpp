#include "core/plotdata/LaneDraws.h"

namespace icr {

std::vector<double> stratifiedDraws(const Mechanism& mechanism, std::size_t count, Random random)
{
    std::vector<double> draws(count);
    for (std::size_t at = 0; at < count; ++at) {
        const double uniform =
            (static_cast<double>(at) + random.uniform()) / static_cast<double>(count);
        draws[at] = mechanism.prepareDraw(std::min(uniform, 1 - 0x1p-53));
    }
    random.shuffle(draws);
    return draws;
}

void addLikelihood(const Mechanism& mechanism, Parameters parameters, double value,
                   std::span<double> sums)
{
    std::vector<Lanes> own(parameters.size());
    double last = 0;
    for (std::size_t lane = 0; lane < sums.size(); ++lane) {
        bool isNew = lane == 0;
        for (std::size_t at = 0; at < own.size(); ++at) {
            isNew = std::exchange(own[at].constant, parameters[at][lane]) != parameters[at][lane] ||
                    isNew;
        }
        last = isNew ? mechanism.logLikelihood(own, value) : last;
        sums[lane] += last;
    }
}

} // namespace icr
