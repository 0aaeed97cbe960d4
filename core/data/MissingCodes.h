#pragma once

#include "core/data/Table.h"
#include "core/data/TextTable.h"

namespace icr {

/// Numbers of a column that look like codes for a missing value, rising: -9 among counts, 999 far
/// above the rest, or a pile of zeros far below it. They are only ever suspected; the user decides.
std::vector<double> suspectCodes(const Column& column);

/// The numbers that a column's label explains as no answer, as in "1: yes, 2: missing".
std::vector<double> codesInLabel(std::string_view label);

/// Those of them that a column of numbers holds, and its suspect codes, rising.
std::vector<double> suspectCodes(const Column& column, std::string_view label);

/// Whether a level such as "Refused" or "don't know" says nothing about the person.
bool isNonAnswer(std::string_view level);

/// The sorted values of a column without its gaps, extreme values and suspect codes.
std::vector<double> ordinaryValues(const Column& column);

/// A table of just that column, in which each cell that is one of the codes, as text or as a
/// number, is empty.
TextTable withCodesAsGaps(const TextTable& table, std::size_t column,
                          const std::vector<std::string>& codes);

} // namespace icr
