#include "core/trust/Binning.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace icr {
namespace {

BinMean meanOf(std::span<const Observation> group)
{
    BinMean mean{.count = group.size()};
    const auto count = static_cast<double>(group.size());
    for (const Observation& one : group) {
        mean.x += one.x;
        mean.y += one.y;
    }
    mean.x /= count;
    mean.y /= count;
    double squares = 0;
    for (const Observation& one : group) {
        squares += (one.y - mean.y) * (one.y - mean.y);
    }
    mean.standardError = count > 1 ? std::sqrt(squares / (count - 1) / count) : 0;
    return mean;
}

} // namespace

std::vector<BinMean> binMeans(std::vector<Observation> observations, std::size_t most)
{
    std::ranges::stable_sort(observations, {}, &Observation::x);
    const std::size_t count = observations.size();
    const auto endsRun = [&](std::size_t end) {
        return end == count || observations[end].x != observations[end - 1].x;
    };
    std::size_t runs = 0;
    for (std::size_t end = 1; end <= count; ++end) {
        runs += endsRun(end) ? 1 : 0;
    }
    const std::size_t size = runs <= most ? 1 : (count + most - 1) / most;
    std::vector<BinMean> means;
    for (std::size_t begin = 0, end = 1; end <= count; ++end) {
        if (end == count || (endsRun(end) && end - begin >= size && 2 * (count - end) >= size)) {
            means.push_back(meanOf(std::span(observations).subspan(begin, end - begin)));
            begin = end;
        }
    }
    return means;
}

std::vector<BinMean> calibrationOf(std::vector<Observation> observations)
{
    const std::size_t groups = std::clamp<std::size_t>(observations.size() / 25, 3, 10);
    std::vector<BinMean> means = binMeans(std::move(observations), groups);
    for (BinMean& mean : means) {
        mean.standardError =
            std::sqrt(std::max(0.0, mean.x * (1 - mean.x)) / static_cast<double>(mean.count));
    }
    return means;
}

} // namespace icr
