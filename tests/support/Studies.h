#pragma once

#include "core/io/project/BuiltInProjects.h"
#include "core/io/reports/StudyReport.h"
#include "core/io/tables/TableReader.h"
#include "core/study/Study.h"
#include "tests/support/Checks.h"

namespace icr::test {

inline Project shippedProject(const std::string& name)
{
    return must(openProject(name)).project;
}

/// From the entries of its list of variables. The outcome is "y".
inline Project studyProject(std::string_view variables, std::size_t rows = 600)
{
    return must(parseProject(fmt::format(
                    R"({{"format": "icr-project", "version": 1, "name": "Test", "outcome": "y",
                         "rows": {}, "variables": [{}]}})",
                    rows, variables)))
        .project;
}

/// "skill" causes the outcome, and "badge" is a cheap sign of it.
inline Project badgeProject()
{
    return studyProject(R"~(
        {"name": "skill", "equation": "normal(0, 1)", "step": 0.1},
        {"name": "y", "equation": "bernoulli(sigmoid(2*skill))"},
        {"name": "badge", "equation": "2*y + normal(0, 1)", "step": 0.1, "cost": 0.01})~");
}

/// Names that a spreadsheet, a label or LaTeX would misread.
inline Project awkwardProject()
{
    Project project = studyProject(R"~(
        {"name": "=SUM(A1)", "equation": "normal(-1, 1)", "step": 0.1},
        {"name": "<b>x</b>", "equation": "bernoulli(0.5)", "levels": ["@no", "+yes"]},
        {"name": "y", "equation": "bernoulli(sigmoid(2*`=SUM(A1)` + `<b>x</b>`))"})~");
    project.name = "=a_b% <i>&</i>";
    return project;
}

inline StudyReport studyOf(const std::vector<Project>& projects, const StudySettings& settings)
{
    return StudyReport(must(runStudy(projects, settings)));
}

/// Rows of a CSV text by column name, as the program's own reader sees them.
inline std::vector<std::map<std::string, std::string>> csvRows(std::string_view csv)
{
    const TextTable table =
        must(parseTable(csv, {.separator = Separator::Comma, .titleRows = 0, .hasHeader = true}));
    std::vector<std::map<std::string, std::string>> rows(table.rowCount());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < table.columnCount(); ++column) {
            rows[row][table.names()[column]] = table.cell(row, column);
        }
    }
    return rows;
}

} // namespace icr::test
