#pragma once

#include "core/classifier/external/ScoreGraph.h"

namespace icr {

// For this folder and its fuzz targets. Each gives the chance of the model's second class.

enum class XgboostSpelling { Json, Ubjson };

[[nodiscard]] Result<ScoreGraph> readXgboost(std::string_view bytes, XgboostSpelling spelling);
[[nodiscard]] Result<ScoreGraph> readLightGbm(std::string_view bytes);
[[nodiscard]] Result<ScoreGraph> readOnnx(std::string_view bytes);

/// Names the inputs "input 1" and so on.
[[nodiscard]] Result<void> numberInputs(ModelFacts& facts, double count);

} // namespace icr
