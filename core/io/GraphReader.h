#pragma once

#include "core/graph/Diagram.h"

#include <filesystem>

namespace icr {

/// Errors start with the path.
[[nodiscard]] Result<Diagram> readDiagram(const std::filesystem::path& path);

} // namespace icr
