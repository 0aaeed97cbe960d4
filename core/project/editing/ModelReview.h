#pragma once

#include "core/project/editing/OwnScores.h"

namespace icr {

/// Settles what a model file leaves open: the numbers of levels, the rounds that count, what it
/// is given for a gap, whether it gives log-odds, and whether its favourable class is the right
/// one. What is clear is done, and the rest is asked. The answers that the model was saved with
/// still hold, unless the inquiry has others. Its inputs must be matched with variables.
///
/// The model's own scores answer what they can, and it fails if no reading of the file gives them.
[[nodiscard]] Result<ImportedModel> reviewModel(ImportedModel imported, const Project& project,
                                                Inquiry& inquiry,
                                                const std::optional<OwnScores>& scores = {},
                                                const std::stop_token& stop = {});

} // namespace icr
