#pragma once

#include "app/flags/GraphFlags.h"
#include "app/flags/Pairs.h"
#include "core/project/document/Project.h"

namespace icr::cli {

void addHidden(const Flags& flags, Words& hidden);

/// Each is NAME=STRENGTH,NAME=STRENGTH. It stands for a latent node whose effects it all names, or
/// else for a new one.
[[nodiscard]] Result<void> applyHidden(const Words& hidden, Project& project);

struct RivalArguments {
    /// Graph files, projects, or the names of graphs that the project keeps.
    Words against;
    GraphFileArguments reading;
};

/// If any are given, they take the place of the project's own rivals.
[[nodiscard]] Result<void> applyRivals(const RivalArguments& rivals, Project& project, bool assume);

} // namespace icr::cli
