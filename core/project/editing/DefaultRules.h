#pragma once

#include "core/data/Table.h"
#include "core/recourse/actions/ActionRule.h"

namespace icr {

/// The rule that a variable starts with if it stands for this column.
ActionRule ruleForColumn(const Column& column, RuleStyle style, const Weighting& weighting = {});

/// The same by the column's name, its label or its levels.
bool looksUnchangeable(const Column& column, std::string_view label);

} // namespace icr
