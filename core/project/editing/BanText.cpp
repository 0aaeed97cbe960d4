#include "core/project/editing/BanText.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

#include <algorithm>

namespace icr {

namespace {

Result<double> bannedValue(std::string_view text, const std::vector<std::string>& levels)
{
    if (const auto level = std::ranges::find(levels, foldName(text), foldName);
        level != levels.end()) {
        return static_cast<double>(level - levels.begin());
    }
    if (const auto number = levels.empty() ? parseNumber(trim(text)) : std::nullopt) {
        return *number;
    }
    return fail("{} is {}", quote(trim(text)),
                levels.empty() ? "not a number" : "none of the levels " + quoteList(levels));
}

} // namespace

Result<Ban> parseBan(std::string_view text, const std::vector<std::string>& levels)
{
    const auto whole = bannedValue(text, levels);
    const std::size_t arrow = text.find("->");
    if (whole || arrow == text.npos) {
        return whole.map([](double to) { return Ban{.to = to}; });
    }
    const auto from = bannedValue(text.substr(0, arrow), levels);
    ICR_TRY(from);
    if (trim(text.substr(arrow + 2)).empty()) {
        return Ban{.from = *from};
    }
    return bannedValue(text.substr(arrow + 2), levels).map([&](double to) {
        return Ban{*from, to};
    });
}

} // namespace icr
