#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/DiagnosticWords.h"

namespace icr {

/// For `describe`: the sentence of a code that has a pattern.
std::string fillPattern(const Diagnostic& diagnostic, const VariableNames& names);

} // namespace icr
