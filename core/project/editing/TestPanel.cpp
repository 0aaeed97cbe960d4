#include "core/project/editing/TestPanel.h"

#include "core/base/Text.h"
#include "core/classifier/external/Binding.h"
#include "core/data/Summary.h"
#include "core/model/Sampling.h"
#include "core/project/document/Scenario.h"

namespace icr {

Result<TestPanel> TestPanel::ofTable(const Model& model, const ImportedModel& imported,
                                     const Table& table, const std::string& target, GapRows gapRows)
{
    const ScoreGraph& graph = *imported.file->graph;
    const std::vector<bool> needed = graph.inputsNeeded();
    const std::vector<bool> strict = graph.inputsWithoutGaps(graph.result);
    std::vector<NodeId> required;
    std::map<NodeId, const Column*> columns;
    for (std::size_t input = 0; input < needed.size(); ++input) {
        const std::string& name = imported.inputs[input].variable;
        if (const auto node = model.graph().find(name); node && needed[input]) {
            required.insert(required.end(), strict[input] && gapRows == GapRows::Readable ? 1 : 0,
                            *node);
            columns[*node] = table.find(name);
            if (columns[*node] == nullptr) {
                return fail("the table has no column {}", quote(name));
            }
        }
    }
    const Column* targets = table.find(target);
    if (targets == nullptr) {
        return fail("the table has no column {}", quote(target));
    }
    TestPanel panel(model);
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        Values person(model.size());
        for (const auto& [node, column] : columns) {
            person[node] = column->values[row];
            if (!isGap(person[node]) && hasLevels(model.kind(node))) {
                ICR_TRY(model.checkValue(node, person[node]));
            }
        }
        if (!isGap(targets->values[row]) &&
            std::ranges::none_of(required, [&](NodeId node) { return isGap(person[node]); })) {
            panel.m_people.push_back(std::move(person));
            panel.m_targets.push_back(targets->values[row]);
            panel.m_rows.push_back(table.fileRow(row));
        }
    }
    if (panel.m_people.empty()) {
        return fail("no row has a value in {} and in every column that the model reads",
                    quote(target));
    }
    panel.m_typical = typicalPerson(model, panel.m_people);
    return panel;
}

Result<TestPanel> TestPanel::ofProject(const Model& model, const ImportedModel& imported,
                                       const Project& project)
{
    if (project.table) {
        return ofTable(model, imported, *project.table, project.outcome, GapRows::All);
    }
    auto people = sample(model, std::min(project.rows, Project().rows), sampleSeedOf(project));
    ICR_TRY(people);
    TestPanel panel(model);
    panel.m_people = *std::move(people);
    for (const Values& person : panel.m_people) {
        panel.m_rows.push_back(panel.m_targets.size());
        panel.m_targets.push_back(person[model.outcome()]);
    }
    return panel;
}

TestPanel TestPanel::thinned(std::size_t most) const
{
    TestPanel some(*m_model);
    some.m_typical = m_typical;
    const std::size_t count = std::min(most, m_people.size());
    for (std::size_t at = 0; at < count; ++at) {
        const std::size_t person = at * m_people.size() / count;
        some.m_people.push_back(m_people[person]);
        some.m_targets.push_back(m_targets[person]);
        some.m_rows.push_back(m_rows[person]);
    }
    return some;
}

Result<std::vector<double>> TestPanel::scoresBy(const ImportedModel& imported) const
{
    const auto classifier = bindFile(imported, *m_model, m_typical);
    ICR_TRY(classifier);
    std::vector<double> scores(m_people.size());
    inOneCall(**classifier, [&] {
        std::ranges::transform(m_people, scores.begin(), [&](const Values& person) {
            const double result = (*classifier)->resultFor(person);
            return std::isnan(result) ? 0 : result;
        });
    });
    return scores;
}

std::vector<double> TestPanel::placementsOf(std::span<const double> scores) const
{
    std::array<std::vector<double>, 2> byOutcome;
    for (std::size_t person = 0; person < scores.size(); ++person) {
        byOutcome[m_targets[person] == 1 ? 1 : 0].push_back(scores[person]);
    }
    std::ranges::for_each(byOutcome, std::ranges::sort);
    std::vector<double> placements(scores.size(), 0.5);
    for (std::size_t person = 0; person < scores.size(); ++person) {
        const bool favourable = m_targets[person] == 1;
        if (const std::vector<double>& others = byOutcome[favourable ? 0 : 1]; !others.empty()) {
            const auto tied = std::ranges::equal_range(others, scores[person]);
            const double below = (static_cast<double>(tied.begin() - others.begin()) +
                                  static_cast<double>(tied.size()) / 2) /
                                 static_cast<double>(others.size());
            placements[person] = favourable ? below : 1 - below;
        }
    }
    return placements;
}

double TestPanel::aucOf(std::span<const double> scores) const
{
    // The placements of either outcome have the AUC as their mean.
    return summarize(placementsOf(scores)).mean;
}

double TestPanel::zScoreOfGain(std::span<const double> better, std::span<const double> worse) const
{
    const std::vector<double> first = placementsOf(better);
    const std::vector<double> second = placementsOf(worse);
    std::array<std::vector<double>, 2> gains;
    for (std::size_t person = 0; person < first.size(); ++person) {
        gains[m_targets[person] == 1 ? 1 : 0].push_back(first[person] - second[person]);
    }
    double gain = 0;
    double variance = 0;
    for (const std::vector<double>& own : gains) {
        if (own.size() < 2) {
            return 0;
        }
        const Summary summary = summarize(own);
        gain = summary.mean;
        variance += summary.deviation * summary.deviation / static_cast<double>(own.size());
    }
    return gain / std::sqrt(variance + 1e-12);
}

} // namespace icr
