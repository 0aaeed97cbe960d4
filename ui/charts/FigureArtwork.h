#pragma once

#include "ui/charts/Figure.h"
#include "ui/export/Artwork.h"

namespace icr::ui {

Artwork artworkOf(Figure figure);

} // namespace icr::ui
