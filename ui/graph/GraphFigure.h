#pragma once

#include "ui/export/Artwork.h"
#include "ui/graph/GraphMarks.h"

namespace icr::ui {

/// The project's graph under its title, with a legend, and with its edges as the data behind it. A
/// project without positions is laid out as it is painted, which takes a while if it is large.
Artwork graphArtwork(Project project, const GraphMarks& marks = {});

/// The same, with the sign and strength of each arrow. That is work for a job.
Artwork signedGraphArtwork(Project project);

} // namespace icr::ui
