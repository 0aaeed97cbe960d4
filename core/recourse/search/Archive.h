#pragma once

#include "core/recourse/actions/ActionSpace.h"
#include "core/recourse/confidence/ConfidenceSource.h"

#include <functional>
#include <map>

namespace icr {

/// The figure that is given for an action and a target, however the action was come by. It is from
/// a larger sample if the confirming one is too rough, or too near the target to tell.
[[nodiscard]] Result<Estimate>
reportedConfidence(const std::function<Result<Estimate>(Precision)>& estimate, Method method,
                   double target);

/// An action that a search has tried. The empty action is always the first.
enum class Trial : std::uint32_t { Nothing = 0 };

/// Every action tried for one person and method. Each is evaluated once, and again on a larger,
/// independent sample only when a decision hangs on it.
class Archive {
public:
    /// Both must outlive it.
    Archive(ConfidenceSource& source, const ActionSpace& space);

    const ConfidenceSource& source() const { return m_source; }
    const ActionSpace& space() const { return m_space; }
    std::size_t size() const { return m_entries.size(); }
    std::size_t work() const { return m_source.work() + size(); }
    /// Whether it has used up its share of memory. A search then adds no more.
    bool isFull() const;

    /// The moves must be within the cap.
    Trial evaluate(std::span<const Move> moves);

    /// Runs a loop that tries many actions. For a called model it is rehearsed first, as if each
    /// were doing nothing and none passed, so that all are scored in one call.
    template <class Loop>
    void tryMany(const Loop& loop)
    {
        const std::optional<ScoreBatch> batch =
            m_source.calledClassifier() != nullptr ? std::optional(rehearse(loop)) : std::nullopt;
        loop();
    }
    /// Valid until the next evaluation.
    std::span<const Move> view(Trial trial) const;
    Moves moves(Trial trial) const;
    double cost(Trial trial) const { return entry(trial).cost; }
    /// The most precise estimate so far.
    const Estimate& confidence(Trial trial) const { return entry(trial).confidence; }

    /// Draws more until the answer is clear, or until no larger sample is left.
    bool passes(Trial trial, double target);
    /// As passes, but never on the word of the sample that the search picked its actions by.
    bool passesConfirmed(Trial trial, double target);
    /// An action whose first estimate misses the target by more than this is not drawn again.
    double firstDoubt(double target) const;
    /// Asks the source whether it admits the action, and returns true if that rules it out only
    /// now. Confirming does so too, and so does trying an action that no admitted one beats.
    bool strikeOut(Trial trial);
    void confirm(Trial trial);
    bool isConfirmed(Trial trial) const;
    /// Draws a larger sample if the standard error is too large for a recommendation, and
    /// returns whether it did.
    bool sharpen(Trial trial);
    /// See `reportedConfidence`.
    [[nodiscard]] Result<Estimate> reported(Trial trial, double target);
    /// Cheaper, or as cheap and more confident, or as confident and with fewer changes.
    bool isBetter(Trial a, Trial b) const;

    /// Those that may pass, by rising cost.
    std::vector<Trial> candidates(double target) const;
    std::optional<Trial> bestConfirmed(double target);
    /// The cheapest of those whose confidence is within `tolerance` of the highest.
    Trial mostConfident(double tolerance = 0) const;
    /// The same among those that cost no more than the budget, once it is confirmed.
    Trial bestWithin(double budget, double tolerance);
    /// Non-dominated, by rising cost.
    std::vector<Trial> front(bool confirmedOnly) const;

    /// Why the first action of undefined confidence has none.
    const std::optional<Error>& firstFault() const { return m_firstFault; }

private:
    struct Entry {
        double cost = 0;
        Estimate confidence;
        Precision precision = Precision::Search;
        /// Whether the source has been asked if it admits the action.
        bool checked = false;
    };

    Entry& entry(Trial trial) { return m_entries[static_cast<std::size_t>(trial)]; }
    const Entry& entry(Trial trial) const { return m_entries[static_cast<std::size_t>(trial)]; }
    Trial mostConfidentWithin(double budget, double tolerance) const;
    ScoreBatch rehearse(const std::function<void()>& loop);
    std::size_t slotOf(std::span<const Move> moves) const;
    void estimate(Trial trial, Precision precision);
    double doubt(const Entry& entry, double target) const;

    ConfidenceSource& m_source;
    const ActionSpace& m_space;
    Method m_method;
    std::vector<Entry> m_entries;
    std::vector<Move> m_moves;
    /// Open addressing. A slot holds its trial's number plus one, or 0 if it is free.
    std::vector<std::uint32_t> m_slots;
    /// The highest confidence of an admitted action, from each cost on.
    std::map<double, double> m_admitted;
    Action m_action;
    std::optional<Error> m_firstFault;
    bool m_isRehearsing = false;
};

} // namespace icr
