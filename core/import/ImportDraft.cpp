#include "core/import/ImportDraft.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Dates.h"
#include "core/project/editing/NetworkProject.h"

#include <algorithm>

namespace icr {

void ImportDraft::removeTable()
{
    m_expectsTable = false;
    m_base.reset();
    m_settings.clear();
    setTable(nullptr);
}

void ImportDraft::expectTable(std::shared_ptr<const Project> base)
{
    removeTable();
    m_expectsTable = true;
    m_base = std::move(base);
}

void ImportDraft::setTable(std::shared_ptr<const ImportedTable> table)
{
    m_table = std::move(table);
    m_review.reset();
    if (!m_table || !m_table->table.findColumn(m_weight)) {
        m_weight.clear();
    }
    if (m_table) {
        const std::vector<ColumnSetting> earlier = m_base ? settingsOf(*m_base) : m_settings;
        m_settings.clear();
        for (const std::string& name : m_table->table.names()) {
            const auto same = std::ranges::find(
                earlier, name, [](const ColumnSetting& one) { return one.choice.column; });
            const bool fixed =
                soundsUnchangeable(name) || readDates(m_table->table, m_settings.size());
            m_settings.push_back(
                same == earlier.end()
                    ? ColumnSetting{{name}, fixed ? Permission::Locked : Permission::Any}
                    : *same);
        }
    }
    if (const Column* outcome = m_base && m_table ? m_base->table->find(m_base->outcome) : nullptr;
        outcome != nullptr && outcome->levels.size() == 2) {
        m_outcome = outcome->name;
        m_favourable = outcome->levels.back();
    }
    m_givenMatches.clear();
    matchNodes();
    settleOutcome();
}

void ImportDraft::setGraph(std::optional<ImportedGraph> graph)
{
    m_graph = std::move(graph);
    matchNodes();
    settleOutcome();
}

std::vector<std::size_t> ImportDraft::columnsWithSuspects() const
{
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; m_review && column < m_settings.size(); ++column) {
        if (isUsed(column) && !m_review->columns[column].suspects.empty()) {
            columns.push_back(column);
        }
    }
    return columns;
}

void ImportDraft::acceptSuspects()
{
    for (const std::size_t column : columnsWithSuspects()) {
        std::ranges::transform(std::exchange(m_review->columns[column].suspects, {}),
                               std::back_inserter(m_settings[column].choice.missing), formatExact);
    }
}

void ImportDraft::useAll(bool use)
{
    for (ColumnSetting& setting : m_settings) {
        setting.use = use;
    }
}

void ImportDraft::setMatch(const std::string& node, std::optional<std::string> column)
{
    std::erase_if(m_givenMatches, [&](const NodeColumn& one) { return one.node == node; });
    if (column) {
        m_givenMatches.push_back({node, *std::move(column)});
    }
    matchNodes();
    settleOutcome();
}

void ImportDraft::setOutcome(std::string name)
{
    m_outcome = std::move(name);
    m_favourable.clear();
}

void ImportDraft::matchNodes()
{
    m_unmatched.clear();
    m_matches = PerNode<NodeMatch>();
    if (!m_table || !m_graph) {
        return;
    }
    const Diagram& diagram = m_graph->diagram;
    std::erase_if(m_givenMatches, [&](const NodeColumn& one) { return !diagram.find(one.node); });
    m_matches = icr::matchNodes(m_table->table, diagram, m_givenMatches);
    const auto byName = icr::matchNodes(m_table->table, diagram).value_or(PerNode<NodeMatch>());
    for (std::size_t at = 0; at < byName.size(); ++at) {
        if (!byName[nodeAt(at)].column && !diagram.nodes()[at].latent) {
            m_unmatched.push_back({diagram.name(nodeAt(at)), byName[nodeAt(at)]});
        }
    }
}

void ImportDraft::settleOutcome()
{
    const bool holds = m_table ? outcomeColumn().has_value()
                               : m_graph && m_graph->diagram.find(m_outcome).has_value();
    if (holds || (!m_table && m_expectsTable)) {
        m_outcome = m_table ? m_table->table.names()[*outcomeColumn()] : m_outcome;
        return;
    }
    m_outcome.clear();
    m_favourable.clear();
    if (const auto marked = m_graph ? m_graph->diagram.outcome() : std::nullopt) {
        if (!m_table) {
            m_outcome = m_graph->diagram.name(*marked);
        } else if (m_matches && (*m_matches)[*marked].column) {
            m_outcome = m_table->table.names()[*(*m_matches)[*marked].column];
        }
    }
}

std::optional<std::string> ImportDraft::matchOf(const std::string& node) const
{
    const auto given = std::ranges::find(m_givenMatches, node, &NodeColumn::node);
    return given == m_givenMatches.end() ? std::nullopt : std::optional(given->column);
}

std::optional<std::size_t> ImportDraft::outcomeColumn() const
{
    return m_table && !m_outcome.empty() ? m_table->table.findColumn(m_outcome) : std::nullopt;
}

bool ImportDraft::isRequired(std::size_t column) const
{
    return m_table->table.names()[column] == m_outcome ||
           (m_matches && std::ranges::count(*m_matches, column, &NodeMatch::column) > 0);
}

bool ImportDraft::isUseless(std::size_t column) const
{
    const auto warning = m_review ? m_review->columns[column].warning : std::nullopt;
    return (m_review && m_review->columns[column].error) ||
           (warning && (warning->concern == ColumnConcern::Identifier ||
                        warning->concern == ColumnConcern::Constant));
}

bool ImportDraft::hasHarmfulGaps(std::size_t column) const
{
    const ColumnReview* review = m_review ? &m_review->columns[column] : nullptr;
    return review != nullptr && review->gaps > 0 &&
           (2 * review->gaps > m_table->table.rowCount() ||
            (review->warning && review->warning->concern == ColumnConcern::RevealsOutcome));
}

bool ImportDraft::isUsed(std::size_t column) const
{
    return isRequired(column) || m_settings[column].use.value_or(
                                     !m_graph && !isUseless(column) && !hasHarmfulGaps(column) &&
                                     m_table->table.names()[column] != m_weight);
}

bool ImportDraft::keepsSpare() const
{
    constexpr std::size_t mostCells = 1'000'000;
    return m_keepSpare.value_or(
        m_table && m_table->table.rowCount() * m_table->table.columnCount() <= mostCells);
}

std::optional<ImportObstacle> ImportDraft::obstacle() const
{
    using Step = ImportObstacle::Step;
    if (!m_table && !m_graph) {
        return ImportObstacle{Step::Table, "give a table, a causal graph, or both"};
    }
    if (auto ofColumns = m_table ? columnObstacle() : std::nullopt) {
        return ofColumns;
    }
    if (m_outcome.empty()) {
        return ImportObstacle{Step::Outcome, "choose the outcome: what people want to change"};
    }
    if (m_table && m_review->outcomeError) {
        return ImportObstacle{Step::Outcome, m_review->outcomeError->message, true};
    }
    if (!networkStates().empty()) {
        if (m_favourable.empty()) {
            return ImportObstacle{
                Step::Outcome,
                "choose the outcome's favourable state, or type several with \"or\" between them"};
        }
        if (const auto states =
                favourableStates(m_graph->diagram, *m_graph->diagram.find(m_outcome), m_favourable);
            !states) {
            return ImportObstacle{Step::Outcome, states.error().message, true};
        }
    }
    if (m_table && m_favourable.empty()) {
        return ImportObstacle{
            Step::Outcome, "choose the outcome's favourable value, or type a cut-off such as >=10"};
    }
    return std::nullopt;
}

std::vector<std::string> ImportDraft::networkStates() const
{
    const auto outcome = !m_table && m_graph && m_graph->diagram.tables().size() > 0
                             ? m_graph->diagram.find(m_outcome)
                             : std::nullopt;
    return outcome ? m_graph->diagram.tables()[*outcome].states : std::vector<std::string>();
}

std::optional<ImportObstacle> ImportDraft::columnObstacle() const
{
    using Step = ImportObstacle::Step;
    if (!m_matches) {
        return ImportObstacle{Step::Graph, m_matches.error().message, true};
    }
    std::vector<std::string> open;
    for (const UnmatchedNode& node : m_unmatched) {
        if (!matchOf(node.name)) {
            open.push_back(node.name);
        }
    }
    if (!open.empty()) {
        return ImportObstacle{
            Step::Graph,
            fmt::format("the table has no column called {}. Say what each such node stands for",
                        quoteList(open))};
    }
    for (std::size_t column = 0; column < m_settings.size(); ++column) {
        if (const auto& error = m_review->columns[column].error; error && isUsed(column)) {
            return ImportObstacle{Step::Table, error->message, true};
        }
    }
    return std::nullopt;
}

std::function<Result<TableReview>(const FitControl&)> ImportDraft::reviewing() const
{
    std::vector<ColumnChoice> choices(m_settings.size());
    std::ranges::transform(m_settings, choices.begin(), &ColumnSetting::choice);
    return [table = m_table, choices = std::move(choices), outcome = outcomeColumn(),
            favourable = m_favourable](const FitControl& control) {
        return reviewTable(table->table, choices, outcome, favourable, control);
    };
}

ImportOrder ImportDraft::order(std::string name) const
{
    ImportOrder order{
        .name = std::move(name),
        .table = m_table,
        .diagram = m_graph ? m_graph->diagram : Diagram(),
        .options = {.outcome = m_outcome, .favourable = m_favourable, .matches = m_givenMatches},
        .base = m_base,
        .keepsSpare = keepsSpare()};
    order.name = m_base ? m_base->name : order.name;
    if (!m_weight.empty()) {
        order.options.steps.emplace_back(WeighRows{m_weight});
    }
    for (std::size_t column = 0; m_table && column < m_settings.size(); ++column) {
        if (isUsed(column)) {
            order.settings.push_back(m_settings[column]);
        } else if (keepsSpare() && !isUseless(column)) {
            order.spare.push_back(m_settings[column].choice);
        }
    }
    return order;
}

} // namespace icr
