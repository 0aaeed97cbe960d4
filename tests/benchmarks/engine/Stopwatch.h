#pragma once

#include <algorithm>
#include <ctime>
#include <vector>

namespace icr::test {

/// The calling thread's CPU time, which other programs on the machine disturb less than the clock.
template <class Work>
double cpuMilliseconds(Work work)
{
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
    };
    const double start = now();
    work();
    return now() - start;
}

inline double quantileOf(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

} // namespace icr::test
