#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace icr {

/// Reads a finite number with a decimal point, whatever the locale. All of the text must be used.
std::optional<double> parseNumber(std::string_view text);

/// The shortest text that reads back as exactly this number.
std::string formatExact(double value);

/// At most this many significant digits. The default hides the rounding error of grid steps.
std::string formatNumber(double value, int digits = 12);

double roundToDigits(double value, int digits);

/// The nearest of 1, 2 and 5 times a power of ten, for a positive value.
double roundStep(double value);

} // namespace icr
