#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Result.h"

#include <span>

namespace icr::cli {

/// The flag that gives the answer, as it is typed in a shell.
std::string flagOf(const Answer& answer);

/// Prints the notes. With `assume` it also prints the proposed answer of each open question, and
/// otherwise it fails with all of them and their flags.
[[nodiscard]] Result<void> settle(std::span<const Diagnostic> diagnostics, bool assume);

} // namespace icr::cli
