#pragma once

#include "core/base/Result.h"

#include <string>
#include <vector>

namespace icr {

/// The words of a BIF or Hugin file. Both are blocks in braces, with statements that end in a
/// semicolon.
class NetworkText {
public:
    enum class Dialect { Bif, Hugin };

    struct Statement {
        std::size_t line = 1;
        /// Without quotes, brackets, commas and the like.
        std::vector<std::string> words;
        /// How many of them come before the first closing parenthesis, if it starts with an opening
        /// one.
        std::size_t enclosed = 0;

        /// The words from this one on.
        [[nodiscard]] Result<std::vector<double>> numbersFrom(std::size_t first) const;
    };

    struct Block {
        Statement heading;
        std::vector<Statement> statements;
    };

    [[nodiscard]] static Result<std::vector<Block>> blocksOf(std::string_view text,
                                                             Dialect dialect);
    /// Empty if there is none.
    static std::string firstWordOf(std::string_view text, Dialect dialect);

private:
    NetworkText(std::string_view text, Dialect dialect) : m_rest(text), m_dialect(dialect) {}

    /// A word, a quoted text with its quotes, or a sign. Empty at the end.
    std::string_view next();
    /// As `next`, where a BIF file lists states. Brackets are then part of a word, as in `(5,10]`.
    std::string_view nextState();
    void skipBlanks(std::string_view separators);
    std::string_view take(std::size_t length);

    std::string_view m_rest;
    Dialect m_dialect;
    std::size_t m_line = 1;
};

} // namespace icr
