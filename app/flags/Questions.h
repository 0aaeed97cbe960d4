#pragma once

#include "core/base/Inquiry.h"
#include "core/base/Result.h"

#include <span>

namespace icr::cli {

/// Prints the notes. With `assume` it also prints the proposed answer of each open question, and
/// otherwise it fails with all of them and their flags.
[[nodiscard]] Result<void> settle(std::span<const Diagnostic> diagnostics, bool assume);

/// Settles what was asked on the way to a result, and then passes on its error, if it has one.
/// An error comes without the notes.
template <class Value>
[[nodiscard]] Result<void> settleBefore(const Result<Value>& result, const Inquiry& inquiry,
                                        bool assume)
{
    std::vector<Diagnostic> told = inquiry.diagnostics();
    if (!result && result.error().kind != ErrorKind::OpenQuestion) {
        std::erase_if(told, [](const Diagnostic& one) { return !one.isOpen(); });
    }
    const Result<void> settled = settle(told, assume);
    if (result || (!settled && result.error().kind == ErrorKind::OpenQuestion)) {
        return settled;
    }
    return settled ? fail(result.error())
                   : fail("{}\n{}", result.error().message, settled.error().message);
}

} // namespace icr::cli
