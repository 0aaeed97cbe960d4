#pragma once

#include "core/expression/Equation.h"

#include <optional>

// Edits to the text of one equation. Each leaves the rest of the text as it was typed, and also
// works on text that does not parse.
//
// An equation's score is the sum that its parents act through: all that is added to the noise of a
// number, the argument of bernoulli(sigmoid(...)), or a score of one of the logit laws.

namespace icr {

struct Mention {
    std::string name;
    TextRange range;
};

/// Each place where a variable is named, from left to right.
std::vector<Mention> mentionsIn(std::string_view text);

/// The variables that are named, once each, from left to right.
std::vector<std::string> namesIn(std::string_view text);

std::string withNameChanged(std::string_view text, std::string_view from, std::string_view to);

/// Adds a product to the score. A law that is given as probabilities becomes the logit law that
/// has the same probabilities where the term is 0.
std::string withTerm(std::string_view text, std::string_view term, bool ordered);

/// Drops the terms of the score that name only this variable. Wherever else it stands, as in a
/// product with another variable, `value` takes its place.
std::string withoutName(std::string_view text, std::string_view name, double value);

/// Replaces each term that is added to the score and is spelled exactly so.
std::string withTermChanged(std::string_view text, std::string_view from, std::string_view to);

/// The sum of the terms of the score that name this variable. None if one of them names another
/// too, or if the variable also stands elsewhere.
std::optional<std::string> termsOfName(std::string_view text, std::string_view name);

/// Puts `(1 - name)` for the name, and the name for that.
std::string withNameComplemented(std::string_view text, std::string_view name);

/// Turns bernoulli(p) into the law of 1 - p. None for any other text.
std::optional<std::string> oppositeLaw(std::string_view text);

/// The score, or the last of several. None if there is no score or the text does not parse.
std::optional<std::string> scoreIn(std::string_view text);

} // namespace icr
