#pragma once

#include "core/base/Parallel.h"
#include "core/data/GapFills.h"
#include "core/project/document/Project.h"

#include <stop_token>

namespace icr {

/// What the gaps of the project's table may be, given the rest of each row, its outcome included.
/// It depends on the table and the graph, and not on the equations as they stand. The table
/// remembers it.
///
/// It is stochastic EM (Celeux and Diebolt, 1985): the equations that gaps touch are fitted, the
/// gaps are drawn from them, and so on. That takes gaps to be missing at random (Rubin, 1976).
/// Null if there are no gaps, if some equation cannot be fitted, and after a stop request.
std::shared_ptr<const GapFills> gapFillsOf(const Project& project, Threads threads,
                                           const std::stop_token& stop);

/// The column of each of a model's variables, with the first of those fills in its gaps.
class FilledColumns {
public:
    /// What stands where a column does not apply.
    enum class NotApplicable { Gap, Code };

    [[nodiscard]] static Result<FilledColumns> of(const Project& project, const Model& model,
                                                  const std::stop_token& stop,
                                                  NotApplicable shown = NotApplicable::Gap);

    /// They live as long as this and the project's table. That of a hidden variable is null.
    const PerNode<const Column*>& operator*() const { return m_columns; }

private:
    PerNode<const Column*> m_columns;
    std::vector<std::unique_ptr<Column>> m_filled;
};

} // namespace icr
