#pragma once

#include "core/data/Table.h"

namespace icr {

/// Numbers of a column that look like codes for a missing value, rising: -9 among counts, 999 far
/// from the rest, or a pile of zeros far below it. Of a column with levels, the places of those
/// that lie apart from the others. The user decides whether they are.
std::vector<double> suspectCodes(const Column& column);

/// The numbers that a column's label explains as no answer, as in "1: yes, 2: missing".
std::vector<double> codesInLabel(std::string_view label);

/// Whether a label such as "Refused" or "Don't know/not sure" says only that there is no answer.
bool saysNoAnswer(std::string_view label);

/// Whether a level says no answer, or as little: "unknown job", "no known savings".
bool isNonAnswer(std::string_view level);

/// The sorted values of a column without its gaps, its extreme values, and any numbers such as 999
/// that lie apart at one end. With weights, their evenly spaced quantiles.
std::vector<double> ordinaryValues(const Column& column, const Weighting& weighting = {});

} // namespace icr
