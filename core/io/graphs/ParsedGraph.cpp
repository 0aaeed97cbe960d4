#include "core/io/graphs/ParsedGraph.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

namespace icr {

bool isNameCharacter(char c)
{
    return isAsciiLetter(c) || isDigit(c) || c == '_' || c == '.' || !isAscii(c);
}

std::optional<Point> parsePosition(std::string_view text)
{
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() < 2) {
        return std::nullopt;
    }
    const std::optional<double> x = parseNumber(trim(parts[0]));
    const std::optional<double> y = parseNumber(trim(parts[1]));
    return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

std::string selectionWarning(std::string_view name)
{
    return fmt::format("{} is marked as a selection variable, but ICR does not correct for "
                       "selection and treats it like any other",
                       quote(name));
}

} // namespace icr
