#pragma once

#include "core/base/Diagnostic.h"
#include "core/project/document/Project.h"
#include "core/project/fitting/FitControl.h"

namespace icr {

/// Boosted trees predict held-out rows clearly better than a variable's equation.
struct Misfit {
    NodeId node{};
    /// Of the log-likelihood, for each row.
    double gain = 0;
    /// In which rows the equation is most clearly off, and how.
    Diagnostic finding;
};

/// Whether the variable is the outcome or one of its causes, and has causes of its own.
bool isOnTheWay(const Model& model, NodeId node);

/// Tries trees on what the equation leaves unexplained in at most 10,000 rows: the chances of the
/// commonest levels, or the place and the spread of a number. None if they do not clearly beat it.
std::optional<Misfit> findMisfit(const Model& model, NodeId node,
                                 const PerNode<const Column*>& columns, const Weighting& ofTable,
                                 const std::stop_token& stop = {});

/// Of each equation on the way to the outcome. Fails if it is cancelled.
[[nodiscard]] Result<std::vector<Misfit>> findMisfits(const Project& project, const Model& model,
                                                      const FitControl& control = {});

} // namespace icr
