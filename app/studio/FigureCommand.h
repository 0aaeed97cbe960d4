#pragma once

#include "app/flags/PeopleChoice.h"
#include "app/flags/StudyFlags.h"
#include "app/flags/TableFlags.h"
#include "core/report/Report.h"
#include "ui/export/ArtworkStyle.h"

namespace icr::cli {

/// The command line of icr-studio.
struct FigureArguments {
    std::vector<std::string> projects;
    /// Empty for the window.
    std::string figure;
    CommonArguments common;
    StudyArguments study;
    AdviceArguments advice;
    std::string people;
    TableArguments peopleTable;
    std::string id;
    /// In place of the project's.
    LetterWords letter;
    std::set<ReportSection> sections;
    std::optional<std::size_t> limit;
    /// From 1.
    std::optional<std::size_t> row;
    Base base = Base::Acted;
    bool columnNames = false;
    ui::ArtworkStyle style;
    std::optional<int> dotsPerInch;
};

inline PeopleArguments peopleOf(const FigureArguments& arguments)
{
    return {arguments.people, arguments.row, arguments.peopleTable, arguments.common.assume,
            arguments.id};
}

void declareFigure(const Flags& flags, FigureArguments& arguments);

/// Computes the figure and writes it. It needs a QApplication, but no display.
Result<void> writeFigure(const FigureArguments& arguments, const Flags& flags);

} // namespace icr::cli
