#pragma once

#include "tests/support/TrueModel.h"
#include <filesystem>

namespace icr::test {

/// A Bayesian network in the BIF format, as bnlearn writes it. The outcome has no effects, and is
/// favourable at these levels.
TrueModel readNetwork(const std::filesystem::path& file, std::string_view outcome,
                      const std::vector<std::string>& favourable);

} // namespace icr::test
