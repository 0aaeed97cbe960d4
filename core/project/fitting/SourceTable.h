#pragma once

#include "core/data/ColumnReading.h"
#include "core/project/fitting/FitProject.h"

#include <set>

// From a file's cells to the table that is fitted. The window's review, a fit and a suggested graph
// all go this way.

namespace icr {

/// Follow-up times are read as weights are.
enum class ColumnRole { Feature, Outcome, Weights, Clusters };

struct ColumnToRead {
    std::size_t column = 0;
    ColumnType type;
    ColumnRole role = ColumnRole::Feature;
};

/// A column, with all that was told and asked about it. An outcome has the file's values.
struct ColumnReading {
    Result<ReadColumn> read;
    Inquiry inquiry;
};

/// In the order asked for. After a stop request the rest are errors.
std::vector<ColumnReading> readColumns(const TextTable& text, std::span<const ColumnToRead> columns,
                                       std::string_view favourable,
                                       const std::vector<Answer>& answers,
                                       const FitControl& control);

/// Without rows: the file's columns, and then those that the steps add.
TextTable headerAfter(const TextTable& table, std::span<const TableStep> steps);

/// The name of the column that the file weighs its rows by, or nothing.
std::string declaredWeights(const TextTable& text);

/// Counts or sampling weights. It asks unless the weights or the table's form leave no doubt.
WeighRows::Kind kindOfWeights(const TextTable& text, const Column& weights, Inquiry& inquiry);

/// As a project holds them.
struct SteppedTable {
    std::shared_ptr<const Table> table;
    std::shared_ptr<const Table> source;
    std::vector<TableStep> steps;
    std::vector<std::string> notes;
    /// By the column's name.
    std::map<std::string, std::string> units;
    std::set<std::string> dates;
    /// Those that look like a follow-up time.
    std::set<std::string> followUps;
};

/// Reads these columns and those that the options' steps name, and carries the steps out. The codes
/// for a missing value become first steps, so that they can be taken back, unless the column cannot
/// be read with them. The options need name no outcome.
[[nodiscard]] Result<SteppedTable> readSource(const TextTable& text,
                                              std::span<const std::size_t> columns,
                                              const FitOptions& options, Inquiry& inquiry,
                                              const FitControl& control);

} // namespace icr
