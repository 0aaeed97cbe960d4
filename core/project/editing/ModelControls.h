#pragma once

#include "core/project/editing/Sketch.h"

namespace icr {

// A typed equation as controls set it: a baseline, and one shaped term for each arrow. Each term is
// centred, so an arrow changes how much people differ and not where they lie.

enum class ArrowShape : std::uint8_t { Straight, LevellingOff, Threshold, U };

struct ArrowSetting {
    ArrowShape shape = ArrowShape::Straight;
    /// 1 is what a new arrow has. Below 0, more of the cause lowers the effect, and a U is upside
    /// down.
    double strength = 1;

    bool operator==(const ArrowSetting&) const = default;
};

struct ArrowReading {
    /// The nearest to the term that stands in the equation.
    ArrowSetting setting;
    /// Whether that setting gives this very term.
    bool exact = true;
    /// Those that the cause has enough values for.
    std::vector<ArrowShape> shapes;
};

/// Refuses an arrow that is fitted or computed, or that has no term of its own.
[[nodiscard]] Result<ArrowReading> readArrow(const Project& project, const SketchEdge& arrow);

/// Leaves the rest of the equation as it was typed.
[[nodiscard]] Result<Project> setArrow(Project project, const SketchEdge& arrow,
                                       ArrowSetting setting);

/// A variable's distribution where all its causes are typical.
struct Baseline {
    /// Of a number: the median, and the standard deviation of a normal law that is as wide.
    double typical = 0;
    double spread = 1;
    /// Of each level. Empty for a number.
    std::vector<double> shares;
};

inline constexpr std::size_t mostControlledLevels = 12;

/// Refuses a variable for which `readArrow` refuses an arrow.
[[nodiscard]] Result<Baseline> readBaseline(const Project& project, VariableId id);

/// Writes the equation anew, with normal noise for a number. The arrows into and out of the
/// variable keep their settings. Shares are rounded to whole percent, and none falls to 0.
[[nodiscard]] Result<Project> setBaseline(Project project, VariableId id, const Baseline& baseline);

/// The shares with one of them changed, and the others making room in proportion.
std::vector<double> withShare(std::vector<double> shares, std::size_t level, double share);

} // namespace icr
