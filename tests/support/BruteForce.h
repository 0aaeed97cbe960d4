#pragma once

#include "core/recourse/Recourse.h"
#include "tests/support/PlainModels.h"

namespace icr::test {

/// How the engine's recommendations compare with the oracle, which tries every allowed action that
/// costs no more.
struct Audit {
    std::size_t recommendations = 0;
    /// They keep the rules, cost what they say and reach their target, unless they say otherwise.
    std::size_t valid = 0;
    /// No cheaper action reaches the target.
    std::size_t cheapest = 0;
    /// And no equally cheap one is more confident.
    std::size_t mostConfident = 0;
    /// The largest differences from the oracle: in q and exact confidences, and in sampled ones.
    double exactError = 0;
    double sampledError = 0;
    /// A line for each recommendation that fell short.
    std::string findings;
};

inline constexpr double exactTolerance = 1e-5;
inline constexpr double sampledTolerance = 0.003;

struct AuditOptions {
    Method method = Method::IcrIndividual;
    std::vector<double> targets{0.75, 0.95};
    std::size_t people = 1;
    /// For models that are too large: the oracle tries only actions on so many variables.
    std::size_t mostChanges = maxVariables;
};

/// Adds the first rejected people of a model, with the default search.
void auditRecourse(const PlainModel& model, const AuditOptions& options, Audit& audit);

} // namespace icr::test
