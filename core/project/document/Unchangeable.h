#pragma once

#include <string_view>

namespace icr {

/// Whether the name suggests something that nobody can change, such as age, sex or ethnicity.
bool soundsUnchangeable(std::string_view name);

/// Whether it sums up a life so far, as "ever smoked" does, or is too personal to advise on.
bool soundsBeyondAdvice(std::string_view name);

} // namespace icr
