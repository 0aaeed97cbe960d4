#include "ui/classifier/InputsModel.h"
#include "core/classifier/external/ScoreGraph.h"
#include "core/project/editing/ModelMatching.h"
#include "ui/import/ChoiceDelegate.h"
#include "ui/widgets/Words.h"

namespace icr::ui {

InputsModel::InputsModel(const Project& project, ImportedModel imported, QObject* parent)
    : QAbstractTableModel(parent), m_imported(std::move(imported)),
      m_needed(m_imported.file->graph->inputsNeeded()), m_choices(possibleMatches(project))
{
    for (const ProjectVariable& variable : project.variables) {
        m_variables.insert(variable.definition.name);
    }
    for (const InputMatch& choice : m_choices) {
        m_choiceNames << wordsFor(choice);
    }
}

QString InputsModel::wordsFor(const InputMatch& match) const
{
    const QString own = match.level
                            ? tr("1 where %1").arg(statement(qt(match.variable), qt(*match.level)))
                            : qt(match.variable);
    return m_variables.contains(match.variable) ? own
                                                : tr("%1 (not in the graph, so held)").arg(own);
}

void InputsModel::setMatches(std::vector<InputMatch> matches)
{
    m_imported.inputs = std::move(matches);
    emit dataChanged(index(0, Variable), index(rowCount() - 1, Variable));
}

int InputsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_needed.size());
}

int InputsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : SectionCount;
}

QVariant InputsModel::data(const QModelIndex& index, int role) const
{
    const auto row = static_cast<std::size_t>(index.row());
    const InputMatch& match = m_imported.inputs[row];
    if (role == Qt::DisplayRole) {
        return index.column() == Input  ? qt(m_imported.file->graph->facts.inputs[row].name)
               : !m_needed[row]         ? tr("nothing: the model never reads it")
               : match.variable.empty() ? tr("choose a variable…")
                                        : wordsFor(match);
    }
    if (index.column() != Variable || !m_needed[row]) {
        return {};
    }
    return role == ChoicesRole ? QVariant(m_choiceNames)
           : role == Qt::EditRole
               ? QVariant(static_cast<int>(std::ranges::find(m_choices, match) - m_choices.begin()))
               : QVariant();
}

bool InputsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || index.column() != Variable || value.toUInt() >= m_choices.size()) {
        return false;
    }
    m_imported.inputs[static_cast<std::size_t>(index.row())] = m_choices[value.toUInt()];
    emit dataChanged(index, index);
    return true;
}

QVariant InputsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return section == Input ? tr("The model's input") : tr("Is fed");
}

} // namespace icr::ui
