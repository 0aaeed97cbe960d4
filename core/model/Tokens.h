#pragma once

#include "core/model/Equation.h"

namespace icr {

struct Token {
    enum class Kind { Number, Word, QuotedName, Symbol, End };

    Kind kind = Kind::End;
    TextRange range;
    /// A quoted name is given without its backticks.
    std::string text;
    double number = 0;

    bool is(std::string_view symbol) const { return kind == Kind::Symbol && text == symbol; }
};

/// Splits an equation into tokens, the last of which is End.
[[nodiscard]] EquationResult<std::vector<Token>> tokenize(std::string_view text);

} // namespace icr
