#include "core/checks/Binning.h"
#include "core/data/Summary.h"
#include "core/data/Weighting.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace icr {
namespace {

BinMean meanOf(std::span<const Observation> group)
{
    std::vector<double> weights(group.size());
    std::ranges::transform(group, weights.begin(), &Observation::weight);
    const double people = std::max(1.0, totalWeight(weights, 0));
    const auto summaryOf = [&](double Observation::*member) {
        std::vector<double> values(group.size());
        std::ranges::transform(group, values.begin(), member);
        return summarize(std::move(values), weights);
    };
    const Summary ys = summaryOf(&Observation::y);
    return {.x = summaryOf(&Observation::x).mean,
            .y = ys.mean,
            .standardError = ys.deviation / std::sqrt(people),
            .count = static_cast<std::size_t>(std::round(people))};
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
