#pragma once

#include "core/io/tables/CsvWriter.h"
#include "core/sensitivity/SensitivityAnalysis.h"

namespace icr {

/// A row for each supposition. The command line's manual lists the columns.
class DoubtCsv {
public:
    /// The model must outlive it.
    explicit DoubtCsv(const Model& model);

    /// `row` counts from 0.
    void add(std::size_t row, const Action& action, const PlanDoubts& doubts);
    const std::string& str() const { return m_csv.str(); }

private:
    const Model& m_model;
    CsvWriter m_csv;
};

} // namespace icr
