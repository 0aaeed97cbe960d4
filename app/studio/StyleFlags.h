#pragma once

#include "app/flags/Flags.h"
#include "ui/export/ArtworkStyle.h"

namespace icr::cli {

/// What the export dialog offers.
void addStyle(const Flags& flags, ui::ArtworkStyle& style);

/// Refuses a range for an axis that has none, or that cannot be meant for shares.
[[nodiscard]] Result<void> checkRanges(const ui::Artwork& artwork, const ui::ArtworkStyle& style);

} // namespace icr::cli
