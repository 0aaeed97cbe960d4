#pragma once

#include "app/studio/FigureCommand.h"
#include "ui/export/Artwork.h"

namespace icr::cli {

/// The front or the plan of the person whom the flags choose.
Result<ui::Artwork> personArtwork(const Project& project, const FigureArguments& arguments);

} // namespace icr::cli
