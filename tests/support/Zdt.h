#pragma once

#include "core/search/Problem.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace icr::test {

/// Problems 1 to 3 of Zitzler, Deb and Thiele (2000), on 30 genes from 0 to 1.
struct Zdt {
    static constexpr std::size_t genes = 30;

    int number = 1;

    Objectives at(double f, double g) const
    {
        const double ratio = f / g;
        const double wave = number == 3 ? ratio * std::sin(10 * std::numbers::pi * f) : 0;
        return {f, g * (1 - (number == 2 ? ratio * ratio : std::sqrt(ratio)) - wave)};
    }

    Objectives score(std::span<const double> x) const
    {
        return at(x[0], 1 + 9 * std::accumulate(x.begin() + 1, x.end(), 0.0) / (genes - 1));
    }

    void operator()(std::span<const double> genomes, std::span<Objectives> results) const
    {
        for (std::size_t member = 0; member < results.size(); ++member) {
            results[member] = score(genomes.subspan(member * genes, genes));
        }
    }

    /// The inverted generational distance: the mean distance from a point of the true front, of
    /// 1,000 evenly spaced first objectives less the dominated ones, to the nearest found.
    double distanceTo(std::span<const Objectives> found) const
    {
        double sum = 0;
        double count = 0;
        double lowest = 2;
        for (int step = 0; step < 1000; ++step) {
            if (const Objectives wanted = at(step / 999.0, 1); wanted.second < lowest) {
                lowest = wanted.second;
                double nearest = 1e9;
                for (const auto [first, second] : found) {
                    nearest =
                        std::min(nearest, std::hypot(first - wanted.first, second - wanted.second));
                }
                sum += nearest;
                ++count;
            }
        }
        return sum / count;
    }
};

} // namespace icr::test
