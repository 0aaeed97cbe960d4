#pragma once

#include "core/expression/Expression.h"

namespace icr {

struct Token {
    enum class Kind { Number, Word, QuotedName, Symbol, End };

    Kind kind = Kind::End;
    TextRange range;
    /// A quoted name is given without its backticks or quotes, and a symbol in its usual spelling.
    std::string text;
    double number = 0;

    bool is(std::string_view symbol) const { return kind == Kind::Symbol && text == symbol; }
};

/// The last token is End. The words `and`, `or` and `not` are symbols where no name could stand.
[[nodiscard]] EquationResult<std::vector<Token>> tokenize(std::string_view text);

} // namespace icr
