#pragma once

#include "core/advice/MethodRuns.h"
#include "core/lesson/Lesson.h"
#include "ui/charts/Figure.h"
#include "ui/person/session/PersonCase.h"
#include "ui/widgets/Grid.h"

namespace icr::ui {

/// One generation of a search by its ranks, or one part of it, on the axes of the finished front if
/// there is one.
Figure generationFigure(const PersonCase& person, Method method, double target,
                        const MethodRun& run, const SearchProgress& generation,
                        std::optional<GenerationPhase> phase = std::nullopt);

/// Both parents of one child, their crossover and, if it is asked for, its mutation.
Grid breedingGrid(const PersonCase& person, const Breeding& breeding, bool mutated);

} // namespace icr::ui
