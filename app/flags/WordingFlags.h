#pragma once

#include "app/flags/Flags.h"
#include "app/flags/Pairs.h"
#include "core/project/document/Project.h"

namespace icr::cli {

/// What people read in place of a table's names and codes.
struct WordingArguments {
    /// Each NAME=TEXT.
    Words meanings;
    Words names;
    Words units;
    /// Each NAME=LEVEL=TEXT.
    Words levels;
    std::string phrase;
    std::string title;
    std::string decider;
    std::string stake;
};

void addWording(const Flags& flags, WordingArguments& arguments);

Result<void> applyWording(const WordingArguments& arguments, Project& project);

} // namespace icr::cli
