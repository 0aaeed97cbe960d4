#pragma once

#include "core/recourse/proof/BoxBound.h"
#include "core/recourse/proof/Knapsack.h"

namespace icr {

/// No action in the box is more confident than this bound, but for rounding of about 1e-12.
class ConfidenceBound final : public BoxBound {
public:
    ConfidenceBound(const Forecast& forecast, const ActionSpace& space, Method method,
                    std::vector<Clash> clashes = {});

    std::size_t work() const override;

private:
    /// Where a walk through the steps stands.
    struct Walk {
        std::size_t step = 0;
        Outcome before = Outcome::Unfavourable;
        double combinations = 1;
    };

    /// An axis whose variable has a term of its own in the log-odds that the method ends in.
    struct Summand {
        std::size_t axis;
        const Step* step;
    };

    void findSummands();

    double bound(std::span<const MoveRange> box, double spare) override;
    /// Puts the knapsack's variables at their nearest moves, or back.
    void swapHeld();
    double walk(Walk path);
    ValueRange follow(Step& step, Outcome before);
    ValueRange chanceByKnapsack();
    double overOutcome(Walk path);
    double overLevels(Walk path, const Evidence* evidence);
    double finish();

    PerNode<ValueRange> m_values;
    std::vector<Summand> m_summands;
    Knapsack m_knapsack;
    RangeProgram m_plainOutcome;
    /// See `Moderation`.
    std::optional<RangeProgram> m_divisor;
    /// For the box in hand: the variables that the knapsack took, and what they may add.
    std::vector<std::pair<NodeId, ValueRange>> m_held;
    double m_gain = 0;
};

} // namespace icr
