#pragma once

#include "core/explore/Hindrances.h"
#include "ui/person/session/PersonCase.h"

namespace icr::ui {

/// Which rules keep a target out of reach, in a sentence or two.
QString hindrancesInWords(const PersonCase& person, const std::vector<Hindrance>& hindrances);

} // namespace icr::ui
