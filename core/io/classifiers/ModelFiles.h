#pragma once

#include "core/base/Result.h"
#include "core/classifier/ExternalModels.h"
#include <filesystem>

namespace icr {

inline constexpr std::size_t largestModelFile = std::size_t{64} << 20U;

/// Tells XGBoost's, LightGBM's and ONNX files apart by their content. It runs nothing that a file
/// holds, and never opens a pickle.
[[nodiscard]] Result<std::shared_ptr<const ModelFile>> parseModelFile(std::string name,
                                                                      std::string bytes);

/// Errors start with the path.
[[nodiscard]] Result<std::shared_ptr<const ModelFile>>
readModelFile(const std::filesystem::path& path);

} // namespace icr
