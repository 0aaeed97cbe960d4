#pragma once

#include "core/model/Abduction.h"
#include "core/model/DrawBank.h"
#include <map>

namespace icr {

/// The bank's draws for one person, moved into what is known of their noise where that is slow to
/// do each time. For one thread. Both must outlive it.
class NarrowedDraws {
public:
    NarrowedDraws(const Abduction& abduction, const DrawBank& draws)
        : m_abduction(abduction), m_draws(draws)
    {
    }

    /// What to pass to `Mechanism::recompute`.
    struct Noise {
        const Evidence* evidence;
        const double* draws;
    };

    Noise of(NodeId node, Outcome before, Precision precision);

private:
    const Abduction& m_abduction;
    const DrawBank& m_draws;
    /// Empty for a mechanism that has none.
    std::map<std::tuple<NodeId, Outcome, Precision>, std::vector<double>> m_narrowed;
};

} // namespace icr
