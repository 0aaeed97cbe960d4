#pragma once

#include "core/project/fitting/FitControl.h"
#include "core/recourse/confidence/PosteriorDraws.h"

namespace icr {

struct EffectFigure {
    double value = 0;
    /// None without a posterior.
    std::optional<Interval> interval;
};

/// What setting one variable for everyone does to the risk of the unfavourable outcome, along all
/// paths.
struct TotalEffect {
    struct Risk {
        double value = 0;
        EffectFigure risk;
    };
    struct Contrast {
        double from = 0;
        double to = 0;
        EffectFigure difference;
        EffectFigure ratio;
    };

    NodeId node{};
    /// At each level, or from the 5th to the 95th percentile.
    std::vector<Risk> curve;
    /// Between the quartiles, or the curve's ends if those are the same. For levels, from the first
    /// to the last or, if they have no order, to each other one.
    std::vector<Contrast> contrasts;
};

/// The causes of the outcome that plans may set by themselves.
std::vector<NodeId> leversOf(const Context& context);

/// Of each lever that varies, over people who are simulated from the model. Fails if it is
/// cancelled.
[[nodiscard]] Result<std::vector<TotalEffect>> totalEffects(const Context& context,
                                                            const PosteriorDraws* posterior,
                                                            const FitControl& control = {});

} // namespace icr
