#pragma once

#include "core/recourse/search/Archive.h"

#include <stop_token>

namespace icr {

/// Works on the step grid around where an archive's front crosses a target. What it finds goes
/// into the archive. Its work is bounded, and a stop request ends it early.
///
/// It is a variable neighbourhood descent (Mladenović and Hansen, 1997): shorten one move, exchange
/// one for another, and pin a descendant.
class LocalSearch {
public:
    /// The archive and the context must outlive it.
    LocalSearch(Archive& archive, const Context& context, Method method, std::stop_token stop);

    /// Returns whether every cheaper action has been ruled out or, if none reaches the target,
    /// every action at all.
    bool finish(double target);

private:
    /// The axes that an action moves along.
    using Support = std::vector<bool>;
    /// The moves worth trying on each axis, by rising cost and without 0.
    using Choices = std::vector<std::vector<Move>>;

    bool exhausted() const;
    Support supportOf(Trial trial) const;
    std::vector<Trial> bestOfEachSupport(double target, std::size_t count);
    std::vector<Move> neighbours(std::size_t axis, Move from) const;

    void climb(double target);
    Trial descend(Trial start, double target, const Support& allowed);
    bool offer(const Moves& moves);
    void shorten(std::size_t axis);
    void exchange(std::size_t axis, const Support& allowed);
    void pinAndSpend(std::size_t pinned);

    bool enumerate(double target);
    std::optional<Choices> choicesWithin(double budget, std::size_t most) const;
    template <class Visit>
    bool forEachWithin(const Choices& choices, const double& budget, Visit visit) const;

    Archive& m_archive;
    const ActionSpace& m_space;
    const CausalGraph& m_graph;
    bool m_propagates;
    std::stop_token m_stop;
    /// For an axis that matters only to a classifier with steps: the moves that first cross them.
    std::vector<std::optional<std::vector<Move>>> m_landmarks;
    std::size_t m_workLimit = 0;
    std::size_t m_trialLimit = 0;

    // The descent under way.
    Trial m_best = Trial::Nothing;
    double m_target = 0;
};

} // namespace icr
