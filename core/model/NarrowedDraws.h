#pragma once

#include "core/model/Abduction.h"
#include "core/model/DrawBank.h"
#include <map>

namespace icr {

/// One of so many equal parts of each replicate. They are a power of two, so that each is as evenly
/// spread as a sample of its size can be.
struct DrawSlice {
    std::size_t place = 0;
    std::size_t count = 1;
};

/// The bank's draws for one person, moved into what is known of their noise where that is slow to
/// do each time. For one thread. Both must outlive it.
class NarrowedDraws {
public:
    NarrowedDraws(const Abduction& abduction, const DrawBank& draws, DrawSlice slice = {})
        : m_abduction(abduction), m_draws(draws), m_slice(slice)
    {
    }

    /// What to pass to `Mechanism::recompute`.
    struct Noise {
        const Evidence* evidence;
        const double* draws;
    };

    /// From this place in the bank's column on, which lies in the slice.
    Noise of(NodeId node, Outcome before, Precision precision, std::size_t first = 0);

private:
    const Abduction& m_abduction;
    const DrawBank& m_draws;
    DrawSlice m_slice;
    /// Empty for a mechanism that has none.
    std::map<std::tuple<NodeId, Outcome, Precision>, std::vector<double>> m_narrowed;
};

} // namespace icr
