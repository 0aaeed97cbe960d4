#pragma once

#include "core/base/Result.h"

#include <array>
#include <cstdint>
#include <optional>

namespace icr {

enum class Method : std::uint8_t {
    Ce,
    CrIndividual,
    CrSubpopulation,
    IcrIndividual,
    IcrSubpopulation,
    /// Someone else's, whose actions a study is given. No search has it.
    Given
};

inline constexpr std::array<Method, 5> allMethods{Method::Ce, Method::CrIndividual,
                                                  Method::CrSubpopulation, Method::IcrIndividual,
                                                  Method::IcrSubpopulation};

constexpr bool aimsAtImprovement(Method method)
{
    return method == Method::IcrIndividual || method == Method::IcrSubpopulation;
}

constexpr bool isForSubpopulation(Method method)
{
    return method == Method::CrSubpopulation || method == Method::IcrSubpopulation;
}

/// As in files and on the command line.
constexpr std::string_view nameOf(Method method)
{
    constexpr std::array<std::string_view, 6> names{"ce",      "cr-ind",  "cr-sub",
                                                    "icr-ind", "icr-sub", "given"};
    return names[static_cast<std::size_t>(method)];
}

[[nodiscard]] inline Result<Method> parseMethod(std::string_view name)
{
    for (const Method method : allMethods) {
        if (nameOf(method) == name) {
            return method;
        }
    }
    return fail("there is no method \"{}\"; there are ce, cr-ind, cr-sub, icr-ind and icr-sub",
                name);
}

[[nodiscard]] inline Result<void> validateTarget(double target)
{
    if (!(target > 0 && target < 1)) {
        return fail("the target must lie between 0 and 1, such as 0.9, not {}", target);
    }
    return {};
}

[[nodiscard]] inline Result<void> validateAcceptance(std::optional<double> chance)
{
    if (chance && !(*chance >= 0 && *chance <= 1)) {
        return fail("the chance of acceptance must be from 0 to 1, such as 0.9, not {}", *chance);
    }
    return {};
}

/// What a search is asked for in place of a target.
struct Aim {
    enum class Kind {
        /// The most confident plan that costs no more than the value.
        Budget,
        /// The cheapest plan that takes this share off the person's risk, which is 1 minus the
        /// method's confidence in doing nothing.
        RiskCut,
    };

    Kind kind = Kind::Budget;
    double value = 0;

    bool operator==(const Aim&) const = default;
};

/// Such as "within a budget of 2".
inline std::string describe(const Aim& aim)
{
    return aim.kind == Aim::Kind::Budget
               ? fmt::format("within a budget of {:.6g}", aim.value)
               : fmt::format("for a risk cut of {:.4g}%", 100 * aim.value);
}

[[nodiscard]] inline Result<void> validate(const Aim& aim)
{
    if (aim.kind == Aim::Kind::RiskCut && !(aim.value > 0 && aim.value < 1)) {
        return fail("the share of the risk to cut must lie between 0 and 1, such as 0.5, not {}",
                    aim.value);
    }
    if (!(aim.value >= 0 && aim.value <= 1e300)) {
        return fail("the budget must be a cost of 0 or more, not {}", aim.value);
    }
    return {};
}

constexpr bool isBudget(const std::optional<Aim>& aim)
{
    return aim && aim->kind == Aim::Kind::Budget;
}

} // namespace icr
