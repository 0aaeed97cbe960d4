#pragma once

#include "core/io/project/WorkFile.h"

namespace icr::test {

/// A fitted project whose table has an unused column "diagnosis", with a typed-in person, a pinned
/// plan and a study of itself and of a built-in project.
LoadedWork workWithEverything();

} // namespace icr::test
