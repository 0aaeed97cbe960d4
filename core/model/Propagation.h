#pragma once

#include "core/model/Abduction.h"
#include "core/model/DrawBank.h"
#include "core/model/ModelState.h"

#include "core/model/NarrowedDraws.h"
#include "core/model/Tabulation.h"
#include <deque>
#include <functional>
#include <map>
#include <tuple>

namespace icr {

/// Whose noise an action's descendants get: this person's, or that of anyone who shares the
/// features that the action leaves alone.
enum class Scope : std::uint8_t { Individual, Subpopulation };

/// What must be computed.
enum class Reach : std::uint8_t {
    /// The outcome's causes. Only futures with a favourable outcome are visited.
    FavourableOutcome,
    /// All features. The outcome's value is meaningless unless one of them needed it.
    Features,
    Everything,
};

/// A batch of ways that things may turn out after an action.
struct CounterfactualSamples {
    const PerNode<Lanes>& values;
    /// The probability of each lane, times `share`. They add up to 1 within each replicate.
    Lanes weights;
    double share;
    std::size_t count;
    std::size_t replicate;
};

/// Carries actions through a model for one person. Discrete noise is enumerated, which is exact.
/// Where there is continuous noise to draw, or too many combinations, the draws are quasi-random,
/// but the outcome is still summed over. For one thread; it allocates only for a new set of
/// touched variables.
class Propagation {
public:
    using Visitor = std::function<void(const CounterfactualSamples&)>;

    /// Both must outlive it.
    Propagation(const Abduction& abduction, const DrawBank& draws, Scope scope, Reach reach);

    /// Visits all futures, and returns the number of replicates drawn: 0 if they were enumerated.
    /// Fails if the action leads to values for which an equation is not defined.
    [[nodiscard]] Result<std::size_t> run(const Action& action, Precision precision,
                                          const Visitor& visit);

    /// Lanes times equations run so far, as a measure of work that is the same on any machine.
    std::size_t work() const { return m_work; }

private:
    enum class Mode : std::uint8_t { Compute, Draw, Enumerate, Outcome };
    struct Step {
        NodeId node;
        Mode mode;
    };
    /// What to do for one set of touched variables.
    struct Plan {
        std::vector<Step> steps;
        bool draws = false;
        bool reachesOutcome = false;
        /// The completions share out the draws, in so many slices.
        std::size_t slices = 1;
        /// Of the subpopulation. Without unknown variables there is one, which tells P(favourable)
        /// if the action does not reach the outcome.
        Result<std::vector<Completion>> points;
    };
    /// Where a walk through the plan stands.
    struct Path {
        std::size_t step = 0;
        Lanes weights = Lanes::of(1);
        Outcome before = Outcome::Unfavourable;
    };

    const Plan& planFor(const Action& action);
    Plan makePlan(const Action& action) const;
    Result<void> walkCompletions();
    Result<void> walkDraws();
    Result<void> walk(Path path);
    Result<void> branch(const Path& path, double level, Lanes chance);
    Result<void> sumOverOutcome(Path path);
    const Evidence* evidence(NodeId node, Outcome before) const;
    bool isRevealed(NodeId node) const;

    LaneBuffer buffer(NodeId node);

    const Abduction& m_abduction;
    const Model& m_model;
    const DrawBank& m_draws;
    Scope m_scope;
    Reach m_reach;
    ModelState m_state;
    Tabulation m_tabulation;
    /// One for each variable, as long as the longest batch so far.
    std::vector<double> m_columns;
    std::map<std::vector<NodeId>, Plan> m_plans;
    /// The abduction or, if variables are unknown, its completions.
    std::span<const Abduction> m_abductions;
    std::deque<NarrowedDraws> m_narrowed;
    std::size_t m_work = 0;

    // The run under way.
    std::vector<NodeId> m_touched;
    const Plan* m_plan = nullptr;
    const Visitor* m_visit = nullptr;
    Precision m_precision = Precision::Search;
    std::size_t m_point = 0;
    double m_pointWeight = 1;
    std::size_t m_firstDraw = 0;
    std::size_t m_count = 1;
};

} // namespace icr
