#pragma once

#include "core/expression/Tokens.h"

#include <span>

namespace icr {

/// The last token is End.
[[nodiscard]] EquationResult<Expression> parseExpression(std::span<const Token> tokens);

} // namespace icr
