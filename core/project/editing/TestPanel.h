#pragma once

#include "core/project/document/Project.h"

#include <span>

namespace icr {

/// People on whom the readings of a model file are compared.
class TestPanel {
public:
    /// Which rows with gaps count: those that the file can read as they are, or all.
    enum class GapRows { Readable, All };

    /// The rows that have a value in the column `target`.
    /// The model must outlive the panel.
    [[nodiscard]] static Result<TestPanel> ofTable(const Model& model,
                                                   const ImportedModel& imported,
                                                   const Table& table, const std::string& target,
                                                   GapRows gapRows = GapRows::Readable);
    /// Those of the project's table with their outcomes, or else a sample of its model.
    [[nodiscard]] static Result<TestPanel>
    ofProject(const Model& model, const ImportedModel& imported, const Project& project);

    /// At most so many of them, evenly spread.
    TestPanel thinned(std::size_t most) const;

    /// For each person, what the file gives for the favourable class. It may be no probability.
    [[nodiscard]] Result<std::vector<double>> scoresBy(const ImportedModel& imported) const;

    /// For each person, the outcome or whatever else the target is.
    const std::vector<double>& targets() const { return m_targets; }
    /// In the table's file, from 0.
    std::size_t rowOf(std::size_t person) const { return m_rows[person]; }

    /// One half if all have the same outcome.
    double aucOf(std::span<const double> scores) const;
    /// By how many standard errors the first scores have the higher AUC, in the paired test of
    /// DeLong, DeLong and Clarke-Pearson (1988).
    double zScoreOfGain(std::span<const double> better, std::span<const double> worse) const;

private:
    explicit TestPanel(const Model& model) : m_model(&model) {}

    /// For each person, the share of those with the other outcome whom the scores rank rightly
    /// against them.
    std::vector<double> placementsOf(std::span<const double> scores) const;

    const Model* m_model;
    std::vector<Values> m_people;
    Values m_typical;
    std::vector<double> m_targets;
    std::vector<std::size_t> m_rows;
};

} // namespace icr
