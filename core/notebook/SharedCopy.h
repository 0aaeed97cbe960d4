#pragma once

#include "core/notebook/Notebook.h"

namespace icr {

/// A project to hand to someone else, with no more of people's data than its model needs.
struct SharedCopy {
    Project project;
    Notebook notebook;
    /// For the user, who is to answer for it: an item for each kind of thing that it holds, and for
    /// each that was left out.
    std::vector<std::string> holds;
    std::vector<std::string> leavesOut;
};

/// It gives the same results. Whatever in the notebook would bring a dropped column back, another
/// table or a path on this computer is left out too.
SharedCopy copyToShare(const Project& project, const Notebook& notebook);

/// The equations, rules and settings, without anybody's row. Its people are simulated.
Project modelWithoutRows(Project project);

/// That model, and nothing of the notebook.
SharedCopy copyModelToShare(const Project& project);

} // namespace icr
