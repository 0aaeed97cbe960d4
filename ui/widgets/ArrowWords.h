#pragma once

#include "core/checks/ArrowEffects.h"
#include "ui/widgets/Vocabulary.h"

namespace icr::ui {

/// Such as "Moving weight from 155 to 182 pounds raises blood pressure by 4.1 mm Hg (95% interval
/// of the change: 3.4 to 4.8)."
QString arrowEffectInWords(const ArrowEffect& effect, const Vocabulary& words);

} // namespace icr::ui
