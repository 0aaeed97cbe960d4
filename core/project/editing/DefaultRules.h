#pragma once

#include "core/recourse/actions/ActionRule.h"

namespace icr {

/// The rule that a variable starts with if it stands for this column.
ActionRule ruleForColumn(const Column& column, RuleStyle style);

/// The same by the column's name, its label or its levels.
bool looksUnchangeable(const Column& column, std::string_view label);

} // namespace icr
