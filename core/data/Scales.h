#pragma once

#include <span>
#include <string>
#include <vector>

namespace icr {

/// The levels from the lowest to the highest, if they are the English words of a rating scale, such
/// as "never" to "always". Empty otherwise. It is only ever a proposal.
std::vector<std::string> scaleInOrder(std::span<const std::string> levels);

} // namespace icr
