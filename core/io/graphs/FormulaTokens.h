#pragma once

#include "core/base/Result.h"

#include <span>
#include <vector>

namespace icr {

struct FormulaToken {
    enum class Kind { Name, Number, Text, Sign };

    Kind kind = Kind::Sign;
    /// A text or a name is without its quotes.
    std::string text;
    std::size_t line = 1;

    bool isSign(std::initializer_list<std::string_view> signs) const;
};

using FormulaTokens = std::span<const FormulaToken>;

/// Where the formulas stood in the R code around them.
enum class FormulaPlace {
    Alone,
    /// Only lavaan takes its model in quotes.
    InQuotes,
    /// The arguments of a call such as `dagify( )` are R's own formulas.
    InCall,
};

struct FormulaText {
    /// Semicolons or commas part the statements, and parentheses match.
    std::vector<FormulaToken> tokens;
    FormulaPlace place = FormulaPlace::Alone;
};

/// Finds the one model in the text, and leaves out comments and the R code around it.
[[nodiscard]] Result<FormulaText> formulaTextOf(std::string_view text);

/// The pieces between those of the signs that are outside parentheses, empty ones included.
std::vector<FormulaTokens> splitAtSigns(FormulaTokens tokens,
                                        std::initializer_list<std::string_view> signs);

} // namespace icr
