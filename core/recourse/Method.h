#pragma once

#include "core/base/Result.h"

#include <array>
#include <cstdint>

namespace icr {

enum class Method : std::uint8_t {
    Ce,
    CrIndividual,
    CrSubpopulation,
    IcrIndividual,
    IcrSubpopulation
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
    constexpr std::array<std::string_view, 5> names{"ce", "cr-ind", "cr-sub", "icr-ind", "icr-sub"};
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

} // namespace icr
