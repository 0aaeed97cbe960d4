#pragma once

#include "core/study/StudySummary.h"
#include "ui/widgets/Grid.h"

namespace icr::ui {

/// Its name in a table, and what it means in plain words.
Heading headingOf(Measure measure);

/// Such as "90.1% ± 1.2". A cost is no share.
QString spreadInWords(const Spread& spread, Measure measure);

/// Such as "ICR-ind at 90%".
QString armName(const Arm& arm, const StudySettings& settings);

} // namespace icr::ui
