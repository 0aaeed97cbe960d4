#include "core/import/ImportDraft.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/project/editing/DesignSteps.h"
#include "core/project/editing/NetworkProject.h"
#include "core/project/fitting/SourceTable.h"

#include <algorithm>
#include <array>

namespace icr {

void ImportDraft::removeTable()
{
    m_expectsTable = false;
    m_base.reset();
    m_settings.clear();
    std::erase_if(m_answers, [](const Answer& one) { return one.choice != Choice::MatrixWriter; });
    m_answered.clear();
    setTable(nullptr);
}

void ImportDraft::expectTable(std::shared_ptr<const Project> base)
{
    removeTable();
    m_expectsTable = true;
    m_base = std::move(base);
    if (m_base) {
        std::ranges::move(answersOf(*m_base), std::back_inserter(m_answers));
        // Its clusters and censoring come with its table.
        m_answers.insert(m_answers.end(), {{Choice::IndependentRows}, {Choice::Uncensored}});
    }
}

void ImportDraft::setTable(std::shared_ptr<const ImportedTable> table)
{
    m_table = std::move(table);
    m_review.reset();
    for (std::string* name : {&m_weight, &m_idColumn}) {
        if (!m_table || !m_table->table.findColumn(*name)) {
            name->clear();
        }
    }
    std::erase_if(m_answers, [&](const Answer& one) {
        return (one.choice == Choice::Clustered || one.choice == Choice::Censored) &&
               !(m_table && m_table->table.findColumn(one.values.front()));
    });
    if (m_table) {
        m_weight = m_settings.empty() ? declaredWeights(m_table->table) : m_weight;
        std::map<std::string, ColumnSetting> earlier;
        for (ColumnChoice& choice : m_base ? choicesOf(*m_base) : std::vector<ColumnChoice>()) {
            earlier[choice.column].choice = choice;
        }
        for (ColumnSetting& setting : std::exchange(m_settings, {})) {
            earlier[setting.choice.column] = setting;
        }
        for (const std::string& name : m_table->table.names()) {
            m_settings.push_back(earlier.contains(name) ? earlier[name] : ColumnSetting{{name}});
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

void ImportDraft::setGraph(std::optional<ImportedGraph> graph, std::vector<Diagnostic> questions)
{
    m_graph = std::move(graph);
    m_graphQuestions = std::move(questions);
    if (std::ranges::none_of(m_graphQuestions,
                             [](const Diagnostic& one) { return !one.isOpen(); })) {
        std::erase_if(m_answers,
                      [](const Answer& one) { return one.choice == Choice::MatrixWriter; });
    }
    matchNodes();
    settleOutcome();
}

void ImportDraft::answer(const Answer& answer)
{
    const auto isIt = [&](const Diagnostic& question) {
        return isSameQuestion(question.answers.front(), answer);
    };
    const std::vector<Diagnostic> all = questions();
    if (const auto asked = std::ranges::find_if(all, isIt);
        asked != all.end() && !asked->variables.empty() &&
        asked->code != DiagnosticCode::RepeatedIdentifier &&
        asked->code != DiagnosticCode::FollowUpTime) {
        std::erase_if(m_answered, isIt);
        m_answered.push_back(*asked);
    }
    putAnswer(m_answers, answer);
}

void ImportDraft::setMissingCodes(std::size_t column, const std::vector<std::string>& codes)
{
    const std::string& name = m_table->table.names()[column];
    std::erase_if(m_answers, [&](const Answer& one) {
        return one.choice == Choice::Missing && one.column == name;
    });
    for (const std::string& code : codes) {
        putAnswer(m_answers, {Choice::Missing, name, {code}});
    }
}

std::vector<std::string> ImportDraft::missingCodes(std::size_t column) const
{
    std::vector<std::string> codes;
    for (const Answer& one : m_answers) {
        if (one.choice == Choice::Missing && one.column == m_table->table.names()[column]) {
            codes.push_back(one.values.front());
        }
    }
    return codes;
}

Permission ImportDraft::permission(std::size_t column) const
{
    return m_settings[column].choice.permission.value_or(
        m_review && m_review->columns[column].isUnchangeable ? Permission::Locked
                                                             : Permission::Any);
}

std::vector<Diagnostic> ImportDraft::questions() const
{
    std::vector<Diagnostic> all = m_graphQuestions;
    if (m_table) {
        std::ranges::copy(m_table->notes, std::back_inserter(all));
    }
    if (m_review && !m_base) {
        std::ranges::copy(m_review->questions, std::back_inserter(all));
    }
    const Inquiry said(m_answers);
    for (std::size_t column = 0; m_review && column < m_settings.size(); ++column) {
        std::vector<Diagnostic> own;
        std::ranges::copy_if(m_answered, std::back_inserter(own), [&](const Diagnostic& one) {
            return one.variables.front() == m_table->table.names()[column] &&
                   said.answerTo(one.answers.front());
        });
        for (const Diagnostic& one : m_review->columns[column].diagnostics) {
            if (one.severity == Severity::Question &&
                std::ranges::none_of(own, [&](const Diagnostic& known) {
                    return isSameQuestion(known.answers.front(), one.answers.front());
                })) {
                own.push_back(one);
            }
        }
        // A question keeps its place when it is answered.
        std::ranges::sort(own, {},
                          [](const Diagnostic& one) { return std::tie(one.code, one.texts); });
        if (!own.empty() && isRead(column)) {
            std::ranges::move(own, std::back_inserter(all));
        }
    }
    std::erase_if(all, [](const Diagnostic& one) { return one.severity != Severity::Question; });
    for (Diagnostic& question : all) {
        question.given = said.answerTo(question.answers.front());
    }
    return all;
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
    // Names, addresses and free text repeat now and then, but have more values than a category.
    constexpr std::size_t mostLevelsUnasked = 20;
    const auto warning = m_review ? m_review->columns[column].warning : std::nullopt;
    return (m_review &&
            (m_review->columns[column].error ||
             (m_review->columns[column].levels.size() > mostLevelsUnasked && !m_base))) ||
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
    return isRequired(column) ||
           m_settings[column].use.value_or(!m_graph && !isUseless(column) &&
                                           !hasHarmfulGaps(column) && !isOfDesign(column));
}

std::optional<Answer> ImportDraft::designAnswer(Choice topic) const
{
    Inquiry taken(m_review ? proposalsOf(m_review->questions) : std::vector<Answer>());
    std::ranges::for_each(m_answers, [&](const Answer& given) { taken.give(given); });
    return taken.answerTo({topic});
}

bool ImportDraft::isOfDesign(std::size_t column) const
{
    const std::string& name = m_table->table.names()[column];
    const auto namesIt = [&](const TableStep& step) {
        return designColumnOf(step) != nullptr && *designColumnOf(step) == name;
    };
    return name == m_weight || name == m_idColumn ||
           (m_base && std::ranges::any_of(m_base->steps, namesIt)) ||
           std::ranges::any_of(std::array{Choice::Clustered, Choice::Censored}, [&](Choice topic) {
               const auto taken = designAnswer(topic);
               return taken && !taken->values.empty() && taken->values[0] == name;
           });
}

bool ImportDraft::hasFixedDesign() const
{
    return m_base && (!m_base->table->weighting.isPlain() ||
                      std::ranges::any_of(
                          m_base->table->columns,
                          [](const Column& column) { return !column.censoringWeights.empty(); }) ||
                      std::ranges::any_of(m_base->steps, designColumnOf));
}

bool ImportDraft::isRead(std::size_t column) const
{
    return isUsed(column) || m_table->table.names()[column] == m_weight;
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
    if (const auto followUp = designAnswer(Choice::Censored);
        followUp && followUp->values.size() == 2 && !(parseNumber(trim(followUp->values[1])) > 0)) {
        return ImportObstacle{
            Step::Table, "give the horizon, a number above 0 in the unit of the follow-up time"};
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
    if (std::ranges::any_of(questions(), &Diagnostic::isOpen)) {
        return ImportObstacle{Step::Questions, "the files leave something in doubt"};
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
        if (const auto& error = m_review->columns[column].error; error && isRead(column)) {
            return ImportObstacle{Step::Table, error->message, true};
        }
    }
    return std::nullopt;
}

std::function<Result<TableReview>(const FitControl&)> ImportDraft::reviewing() const
{
    ReviewRequest request{.choices = std::vector<ColumnChoice>(m_settings.size()),
                          .outcome = outcomeColumn(),
                          .favourable = m_favourable,
                          .weights =
                              m_weight.empty() ? std::nullopt : m_table->table.findColumn(m_weight),
                          .answers = m_answers};
    std::ranges::transform(m_settings, request.choices.begin(), &ColumnSetting::choice);
    return [table = m_table, request = std::move(request)](const FitControl& control) {
        return reviewTable(table->table, request, control);
    };
}

ImportOrder ImportDraft::order(std::string name) const
{
    ImportOrder order{.name = std::move(name),
                      .table = m_table,
                      .diagram = m_graph ? m_graph->diagram : Diagram(),
                      .options = {.outcome = m_outcome,
                                  .favourable = m_favourable,
                                  .matches = m_givenMatches,
                                  .answers = m_answers,
                                  .unweighted = m_weight.empty(),
                                  .idColumn = m_idColumn},
                      .base = m_base};
    order.name = m_base ? m_base->name : order.name;
    if (!m_weight.empty()) {
        order.options.steps.emplace_back(WeighRows{m_weight});
    }
    for (std::size_t column = 0; m_table && column < m_settings.size(); ++column) {
        if (isUsed(column)) {
            order.options.columns.push_back(m_settings[column].choice);
            order.options.unconnected.push_back(m_settings[column].choice.column);
        }
    }
    return order;
}

} // namespace icr
