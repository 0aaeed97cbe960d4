#pragma once

#include "core/recourse/actions/Method.h"

#include <optional>
#include <vector>

namespace icr {

/// docs/lessons.md says what each one is.
enum class Quantity : std::uint8_t {
    // Of a plan.
    Action,
    Cost,
    Confidence,
    Improvement,
    Acceptance,
    Refits,
    Bound,
    Predictor,
    Low,
    High,
    Original,
    // Of the person and the search.
    Score,
    Threshold,
    Prior,
    Posterior,
    Target,
    Best,
    Generation,
    Generations,
    Evaluations,
    Front,
    Cheapest,
    // Of a variable.
    Value,
    After,
    Noise,
    // Of a method in the study.
    Improved,
    Accepted,
    AcceptedRefit,
    AcceptedRetrained,
    Promised,
    // Of a plan again.
    NonCauses,
    Tipping,
    // Of the audit.
    Gamed,
    HonestAccepted,
};

/// Something that a lesson has computed as it is played, such as `ce.cost` or `value:fever`.
struct LiveFigure {
    Quantity quantity = Quantity::Cost;
    /// With none, a plan is the one on show.
    std::optional<Method> method;
    std::string variable;

    auto operator<=>(const LiveFigure&) const = default;
};

[[nodiscard]] Result<LiveFigure> parseFigure(std::string_view name);

std::string toString(const LiveFigure& figure);

/// Whether it is shown as a percentage.
bool isProbability(Quantity quantity);

/// Words, and then the figure that follows them.
struct Phrase {
    std::string words;
    std::optional<LiveFigure> figure;
};

using Passage = std::vector<Phrase>;

/// Figures stand in braces. A doubled opening brace is one itself.
[[nodiscard]] Result<Passage> parsePassage(std::string_view text);
std::string toString(const Passage& passage);

} // namespace icr
