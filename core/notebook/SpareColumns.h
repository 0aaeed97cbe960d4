#pragma once

#include "core/notebook/Notebook.h"

namespace icr {

struct TrimmedWork {
    Project project;
    /// Its pinned plans and its study hold for the trimmed project as they did for the whole one.
    Notebook notebook;
    std::vector<std::string> droppedColumns;
};

/// Takes out of the table, and of the table before its steps, each column that neither a variable
/// nor a step towards one reads. Steps on those columns go too. No result changes. The columns that
/// are named in `kept` stay.
TrimmedWork withoutSpareColumns(const Project& project, const Notebook& notebook,
                                std::span<const std::string> kept = {});

} // namespace icr
