#pragma once

#include "core/paper/Document.h"

namespace icr::paper {

// Text that prints as it reads.
std::string escapeLatex(std::string_view text);
std::string escapeHtml(std::string_view text);

enum class Notation { Latex, Html };

/// It may break between the terms of a sum. A spline is s(x), and noise that follows a table of
/// quantiles is an epsilon.
std::string typeset(const Formula& formula, Notation notation);

} // namespace icr::paper
