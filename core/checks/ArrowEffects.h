#pragma once

#include "core/project/document/Project.h"
#include "core/project/fitting/FitControl.h"
#include "core/recourse/confidence/PosteriorDraws.h"

namespace icr {

/// What moving a cause does directly to its effect, on average over the table's people, with the
/// other causes as they are.
struct ArrowEffect {
    Edge edge{};
    /// The cause's quartiles, its lowest and highest level or, without an order, its commonest
    /// level and the one that differs most.
    double from = 0;
    double to = 0;
    /// The level whose chance changes: the second of two or, without an order, the one that changes
    /// most. With none, it is the mean of a number or of ordered levels.
    std::optional<double> level;
    double change = 0;
    /// None if the equation is typed, or rests on the supposed strength of a hidden cause.
    std::optional<Interval> interval;
    Trend trend = Trend::Free;
    /// The share of people for whom it clearly goes against the average.
    double opposed = 0;
    /// See `unshownArrows`.
    bool shown = true;
    /// Whether the cause has just one slope in the equation, so that its test is one of that sign.
    bool hasOneSlope = false;

    /// Whether it is flat because the table speaks against the required direction.
    bool isHeldFlat() const { return trend != Trend::Free && change == 0; }
    /// Where the table does not show that the cause matters. A cause that matters in a curve or an
    /// interaction may still do little in this move, and then the interval reaches well past 0.
    bool isSignUnsure() const
    {
        return interval && trend == Trend::Free &&
               (!shown || (!hasOneSlope &&
                           (change > 0 ? -interval->low : interval->high) > std::abs(change) / 2));
    }
};

/// Of the arrows into one variable, in the order of the variables. An arrow is left out if its
/// cause does not vary, or the equation is not defined for the move. Fails if it is cancelled.
[[nodiscard]] Result<std::vector<ArrowEffect>> measureArrows(const Project& project,
                                                             const Model& model, NodeId node,
                                                             const std::stop_token& stop = {});

[[nodiscard]] Result<std::vector<ArrowEffect>>
measureAllArrows(const Project& project, const Model& model, const FitControl& control = {});

/// Such as: Moving "a" from 2 to 5 lowers "b" by 1.2 (95% interval of the change: -1.9 to -0.5).
std::string describe(const ArrowEffect& effect, const Model& model);

} // namespace icr
