#pragma once

#include "ui/export/Artwork.h"
#include "ui/shell/Services.h"

class QToolButton;

namespace icr::ui {

/// A small button whose menu exports whatever `current` gives when an entry is chosen.
QToolButton* exportButton(const Services& services, std::function<Artwork()> current);

} // namespace icr::ui
