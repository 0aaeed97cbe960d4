#pragma once

#include "core/recourse/actions/Context.h"
#include "core/recourse/actions/EmpiricalCdf.h"
#include "core/recourse/actions/Method.h"

namespace icr {

/// A place on an axis. 0 leaves the feature untouched; 1, 2, ... are the allowed values above the
/// person's own, and -1, -2, ... those below.
using Move = std::int32_t;

/// An action, as one move for each axis.
using Moves = std::vector<Move>;

/// The values that the rules let one person give one feature. There are none from a gap.
class Axis {
public:
    /// Stands in for no bound.
    static constexpr Move farthest = 1'000'000'000;

    Axis(const Context& context, const Values& person, NodeId node);

    NodeId node() const { return m_node; }
    Move lowest() const { return -m_down.count; }
    Move highest() const { return m_up.count; }
    bool unordered() const { return m_unordered; }
    /// The population's standard deviation in moves, and at least 1.
    double spread() const { return m_spread; }

    double value(Move move) const;
    double cost(Move move) const;
    /// The value, or for the farthest move, which stands for all beyond it too, the end of the
    /// rule's range.
    double outerValue(Move move) const
    {
        return move == farthest ? m_max : move == -farthest ? m_min : value(move);
    }
    /// Whether neither a cost nor a bound would stop a move in this one's direction.
    bool isEndless(Move move) const
    {
        return move != 0 && m_stepCost == 0 && side(move).count == farthest;
    }
    /// The longest move in the direction (1 or -1) that costs no more than the budget.
    Move farthestWithin(double budget, int direction) const;
    /// The shortest move that crosses from one side of the cut to the other, where a value at the
    /// cut is below it. 0 if there is none.
    Move crossing(double cut) const;
    /// The allowed move whose value is nearest to this one.
    Move nearest(double value) const;

private:
    struct Side {
        /// Steps that lie between the person and the bounds, if they start outside.
        double skipped = 0;
        Move count = 0;
        /// If only some values are allowed: those, by distance.
        std::vector<double> values;
        /// If the last move ends at the end of the scale, short of a whole step: its length in
        /// steps.
        std::optional<double> last;
    };

    const Side& side(Move move) const { return move > 0 ? m_up : m_down; }
    Side sideBetween(double nearDistance, double farDistance, const ActionRule& rule,
                     bool endsScale) const;
    /// Keeps only the listed values that the side spans, or the levels that are not ruled out.
    void listValues(int direction, const ActionRule& rule);
    double stepsOf(Move move) const;
    /// The longest move in the direction for which it holds, if it holds for all shorter ones too.
    template <class Holds>
    Move longestWhere(int direction, Holds holds) const;

    NodeId m_node;
    double m_origin;
    double m_step;
    /// A power of ten that makes a value with twelve digits whole, or 0.
    double m_decimals = 0;
    double m_stepCost;
    double m_spread;
    double m_min;
    double m_max;
    bool m_unordered;
    /// Null unless it is priced by effort. It shares the ownership of the context's.
    std::shared_ptr<const EmpiricalCdf> m_cdf;
    double m_effortCost = 0;
    Side m_up;
    Side m_down;
};

/// Every action that a method may recommend to one person. No other can be expressed in it, apart
/// from the cap on how many variables change and what `ConfidenceSource` keeps out.
class ActionSpace {
public:
    /// Narrower rules hold for each step that is chosen, and not for the member of a category that
    /// a step leaves.
    ActionSpace(const Context& context, const Values& person, Method method,
                const Context* narrowed = nullptr);

    /// Only features that can move have one.
    const std::vector<Axis>& axes() const { return m_axes; }
    std::size_t size() const { return m_axes.size(); }
    std::size_t maxChanges() const { return m_maxChanges; }

    bool withinCap(std::span<const Move> moves) const;
    double cost(std::span<const Move> moves) const;
    /// Reuses the action's memory.
    void translate(std::span<const Move> moves, Action& action) const;

private:
    std::vector<Axis> m_axes;
    /// Only if there is a category to move in.
    std::optional<Model> m_swaps;
    Values m_person;
    std::size_t m_maxChanges;
};

/// Whether the node is in a category, and everyone is in one of its members.
bool isExhaustive(const Context& context, NodeId node);

bool mayActOn(const Context& context, Method method, NodeId node);

/// Refuses a method that has nothing to act on, and says why.
[[nodiscard]] Result<void> checkActionable(const Context& context, Method method);

/// Costs that differ only by rounding count as the same.
inline bool isCheaper(double a, double b)
{
    return a < b * (1 - 1e-10);
}

} // namespace icr
