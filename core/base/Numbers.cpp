#include "core/base/Numbers.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <cmath>

namespace icr {

std::optional<double> parseNumber(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const char* end = text.data() + text.size();
    const auto result = fast_float::from_chars(text.data(), end, value);
    if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::string formatExact(double value)
{
    return value == 0 ? "0" : fmt::format("{}", value);
}

std::string formatNumber(double value, int digits)
{
    return formatExact(roundToDigits(value, digits));
}

double roundToDigits(double value, int digits)
{
    return parseNumber(fmt::format("{:.{}e}", value, digits - 1)).value_or(value);
}

double roundStep(double value)
{
    const double power = std::pow(10.0, std::floor(std::log10(value)));
    const double leading = value / power;
    const double factor = leading < 1.5 ? 1 : leading < 3.5 ? 2 : leading < 7.5 ? 5 : 10;
    return roundToDigits(factor * power, 1);
}

} // namespace icr
