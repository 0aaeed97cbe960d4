#pragma once

#include "app/flags/StudyFlags.h"
#include "app/flags/TableFlags.h"
#include "ui/export/ArtworkStyle.h"

namespace icr::cli {

enum class FigureKind {
    Graph,
    Front,
    Plan,
    Improvement,
    Acceptance,
    Refit,
    Cost,
    Variables,
    Roles,
    Retraining,
    AuditReach,
    AuditCost,
    Overview,
    Audit,
};

/// The command line of icr-studio.
struct FigureArguments {
    std::vector<std::string> projects;
    /// None opens the window.
    std::optional<FigureKind> kind;
    CommonArguments common;
    StudyArguments study;
    SearchArguments search;
    std::string people;
    TableArguments peopleTable;
    std::optional<std::size_t> limit;
    /// From 1.
    std::optional<std::size_t> row;
    bool cautious = false;
    /// Set by the flags of `icr recourse` that ask for what a figure shows anyway.
    bool redundant = false;
    Base base = Base::Acted;
    bool columnNames = false;
    ui::ArtworkStyle style;
    std::optional<int> dotsPerInch;
};

void declareFigure(const Flags& flags, FigureArguments& arguments);

/// Computes the figure and writes it. It needs a QApplication, but no display.
Result<void> writeFigure(const FigureArguments& arguments);

} // namespace icr::cli
