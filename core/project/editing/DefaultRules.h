#pragma once

#include "core/recourse/ActionRule.h"

namespace icr {

enum class RuleStyle {
    /// Priced by effort, with a smallest move of a quarter of a standard deviation and bounds at
    /// the 5th and 95th percentile. No move leads to a rare level, or to or from a non-answer.
    Realistic,
    /// Priced per unit, with bounds at the 1st and 99th percentile.
    Wide,
};

/// The rule that a variable starts with if it stands for this column.
ActionRule ruleForColumn(const Column& column, RuleStyle style);

/// Whether the name suggests something that nobody can change, such as age, sex or ethnicity.
bool soundsUnchangeable(std::string_view name);

/// The same by the column's name, its label or its levels.
bool looksUnchangeable(const Column& column, std::string_view label);

} // namespace icr
