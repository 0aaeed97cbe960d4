#pragma once

#include "ui/charts/Figure.h"
#include "ui/export/Artwork.h"

namespace icr::ui {

Artwork artworkOf(Figure figure);

/// Lettered panels under one legend. `whole` gives the title, the note and the CSV. The artwork's
/// range is that of the panels that show shares.
Artwork artworkOf(const Figure& whole, std::vector<Figure> panels);

} // namespace icr::ui
