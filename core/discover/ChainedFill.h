#pragma once

#include "core/data/Table.h"

#include <stop_token>

namespace icr {

/// Fills each gap with the value of a row that the other columns make look alike, and supposes no
/// graph. It is predictive mean matching (Little, 1988) under one linear model of all columns,
/// which is fitted and drawn from in turns. Every column has some values.
void fillByMatching(std::vector<Column>& columns, const std::stop_token& stop);

} // namespace icr
