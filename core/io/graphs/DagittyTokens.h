#pragma once

#include "core/base/Result.h"

#include <vector>

namespace icr {

struct DagittyToken {
    enum class Kind { BareName, QuotedName, Edge, Punctuation, End };

    Kind kind = Kind::End;
    std::string text;
    std::size_t line = 1;
    /// Whether a line end or a semicolon comes before it.
    bool afterSeparator = false;

    bool isName() const { return kind == Kind::BareName || kind == Kind::QuotedName; }
    bool is(std::string_view sign) const { return kind == Kind::Punctuation && text == sign; }
};

/// The last token is of the kind End.
[[nodiscard]] Result<std::vector<DagittyToken>> scanDagitty(std::string_view text);

} // namespace icr
