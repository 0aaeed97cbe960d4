#pragma once

#include "core/data/Cells.h"

#include <span>
#include <string>
#include <vector>

// Cells that hold numbers, and say more than a number.

namespace icr {

/// Such as "4 h" or "5.2mmol/L". Both parts point into the cell.
struct Measurement {
    std::string_view number;
    std::string_view unit;
};

std::optional<Measurement> measurementIn(std::string_view cell);

/// Regardless of case and of a plural's s.
bool isSameUnit(std::string_view a, std::string_view b);

/// Of 6:15 or 6:15:30.
std::optional<double> hoursIn(std::string_view cell);

/// Such as "20-39", "(0,5]", "<1", "80+" or "under 18 years". A bare number is a range too.
struct ValueBand {
    enum class Form { Below, Exact, Between, Above };

    Form form = Form::Exact;
    /// The same, unless it lies between two numbers.
    double low = 0;
    double high = 0;
    /// What else the cell says, such as a unit.
    std::string rest;

    bool isLimit() const { return form == Form::Below || form == Form::Above; }
};

std::optional<ValueBand> bandIn(std::string_view cell, DecimalMark mark);

/// The levels from the lowest to the highest, if they are ranges that follow one another in one
/// unit. Empty otherwise, and if all are bare numbers.
std::vector<std::string> rangesInOrder(std::span<const std::string> levels, DecimalMark mark);

/// The place of the range that holds the number, if just one of them does.
std::optional<std::size_t> rangeHolding(double number, std::span<const std::string> ranges,
                                        DecimalMark mark);

} // namespace icr
