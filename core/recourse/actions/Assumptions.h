#pragma once

#include "core/recourse/actions/Method.h"

namespace icr {

/// What a method's confidence rests on, in a sentence.
constexpr std::string_view assumptionsOf(Method method)
{
    if (method == Method::Ce) {
        return "The advice uses only the classifier, and assumes that changing a feature changes "
               "nothing else.";
    }
    if (isForSubpopulation(method)) {
        return "The advice assumes that the graph is right and omits no common cause. It needs "
               "each variable's distribution given its causes, but not the form of the noise.";
    }
    return "The advice assumes that the graph is right and omits no common cause. It also assumes "
           "the form of the noise: that a person keeps their own residuals after acting, which no "
           "table can confirm.";
}

} // namespace icr
