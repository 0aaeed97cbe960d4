#pragma once

#include "app/studio/FigureCommand.h"
#include "ui/export/Artwork.h"

namespace icr::cli {

// Of the person whom the flags choose.
Result<ui::Artwork> frontOfPerson(const Project& project, const FigureArguments& arguments);
Result<ui::Artwork> planOfPerson(const Project& project, const FigureArguments& arguments);

/// Writes them itself, since they need not fit into memory.
Result<void> lettersToPeople(const Project& project, const FigureArguments& arguments);

} // namespace icr::cli
