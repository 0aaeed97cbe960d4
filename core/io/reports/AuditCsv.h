#pragma once

#include "core/study/GamingAudit.h"

namespace icr {

/// A figure to a row, with the number of people that it is taken over.
std::string auditAsCsv(const GamingAudit& audit, const Model& model, NodeId group);

} // namespace icr
