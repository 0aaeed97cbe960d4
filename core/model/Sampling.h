#pragma once

#include "core/base/Random.h"
#include "core/model/Model.h"

#include <stop_token>

namespace icr {

/// Noise goes by name (FNV-1a), so reordering or adding variables leaves the others' draws alone.
std::uint64_t streamOf(std::string_view name);

/// All the noise of one row of a sample.
inline Seed noiseOfRow(Seed sampleSeed, std::size_t row)
{
    return derive(sampleSeed, row);
}

/// The person that this noise gives, outcome included, after the action if there is one.
/// The same noise with and without an action gives a true counterfactual pair.
[[nodiscard]] Result<Values> simulate(const Model& model, Seed noise, const Action& action = {});

/// Row r is simulate(model, noiseOfRow(seed, r)), so a longer sample extends a shorter one.
/// A stop request ends it early with the rows drawn so far.
[[nodiscard]] Result<std::vector<Values>> sample(const Model& model, std::size_t rows, Seed seed,
                                                 const std::stop_token& stop = {});

} // namespace icr
