#pragma once

#include "core/io/graphs/GraphFormat.h"

#include <optional>
#include <string>

namespace icr {

/// Programs disagree on this, and a matrix does not show which it follows.
enum class MatrixOrientation { RowIsCause, RowIsEffect };

/// The program that wrote a matrix, which settles its convention.
enum class MatrixTool {
    Bnlearn,
    Igraph,
    Networkx,
    Dagitty,
    Gcastle,
    Pcalg,
    Tetrad,
    Lingam,
    CausalLearn
};

/// As typed on the command line, in that order.
inline constexpr std::array<std::string_view, 9> matrixToolNames{
    "bnlearn", "igraph", "networkx", "dagitty",     "gcastle",
    "pcalg",   "tetrad", "lingam",   "causal-learn"};

struct GraphOptions {
    /// The format is detected from the content if this is unset.
    std::optional<GraphFormat> format;
    /// `RowIsEffect` transposes a matrix before anything else is done with it.
    std::optional<MatrixOrientation> orientation;
    std::optional<MatrixTool> tool;
    /// The outcome's name, if it is known. It only decides which answer a question proposes.
    std::string outcome;
};

} // namespace icr
