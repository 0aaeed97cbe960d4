#include "ui/person/people/PeopleModel.h"

#include "core/io/tables/CsvWriter.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

enum PeopleColumn { NumberColumn, ScoreColumn, FirstFeatureColumn };

NodeId featureIn(const Scenario& scenario, int column)
{
    return scenario.context.model.features()[static_cast<std::size_t>(column - FirstFeatureColumn)];
}

double valueIn(const Scenario& scenario, const Person& person, int column)
{
    return column == NumberColumn  ? static_cast<double>(person.row + 1)
           : column == ScoreColumn ? person.score
                                   : person.values[featureIn(scenario, column)];
}

int columnsOf(const Scenario& scenario)
{
    return FirstFeatureColumn + static_cast<int>(scenario.context.model.features().size());
}

} // namespace

PeopleList selectPeople(std::shared_ptr<const Scenario> scenario, const PeopleQuery& query)
{
    PeopleList list{std::move(scenario)};
    std::vector<const Person*> all = list.scenario->everyone();
    std::erase_if(all, [&](const Person* person) {
        return !query.wholeTable && !list.scenario->holdsOut(*person);
    });
    list.total = all.size();
    for (const Person* person : all) {
        const Decision own =
            list.scenario->rejects(*person) ? Decision::Rejected : Decision::Accepted;
        if ((query.decision == Decision::Any || query.decision == own) &&
            query.filter.matches(*person)) {
            list.people.push_back(person);
        }
    }
    const int column =
        query.sortColumn < columnsOf(*list.scenario) ? std::max(query.sortColumn, 0) : NumberColumn;
    const double sign = query.order == Qt::AscendingOrder ? 1 : -1;
    std::ranges::stable_sort(list.people, isLowerNumber, [&](const Person* person) {
        return sign * valueIn(*list.scenario, *person, column);
    });
    return list;
}

void PeopleModel::setWords(const std::shared_ptr<const PersonCase>& person)
{
    if (std::exchange(m_person, person)->project != person->project) {
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

void PeopleModel::setList(PeopleList list, std::shared_ptr<const PersonCase> person)
{
    beginResetModel();
    m_person = std::move(person);
    m_list = std::move(list);
    endResetModel();
}

int PeopleModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_list.people.size());
}

int PeopleModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_list.scenario ? 0 : columnsOf(*m_list.scenario);
}

QVariant PeopleModel::data(const QModelIndex& index, int role) const
{
    if (index.isValid() && role == Qt::TextAlignmentRole) {
        return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    }
    if (!index.isValid() || role != Qt::DisplayRole) {
        return {};
    }
    const Scenario& scenario = *m_list.scenario;
    const Person& person = *m_list.people[static_cast<std::size_t>(index.row())];
    const double value = valueIn(scenario, person, index.column());
    if (const std::string_view id = idOfRow(*m_person->project, person.row);
        index.column() == NumberColumn && !id.empty()) {
        return tr("%1 (%2)").arg(number(value), qt(id));
    }
    return index.column() == NumberColumn ? number(value)
           : index.column() == ScoreColumn
               ? fixed(value, 3)
               : valueInWords(*m_person, featureIn(scenario, index.column()), value);
}

QVariant PeopleModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    if (role == Qt::ToolTipRole && section == ScoreColumn) {
        return tip(tr("The classifier's score h. It accepts from %1.")
                       .arg(fixed(m_list.scenario->context.threshold, 3)));
    }
    if (role == Qt::ToolTipRole && section >= FirstFeatureColumn) {
        return tip(
            tr("Column: %1").arg(qt(m_person->model().name(featureIn(*m_list.scenario, section)))));
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    return section == NumberColumn ? (m_person->project->ids ? tr("Row (id)") : tr("Row"))
           : section == ScoreColumn
               ? tr("Score")
               : m_person->words().headingWithUnit(featureIn(*m_list.scenario, section));
}

std::string listAsCsv(const PeopleList& list)
{
    const Model& model = list.scenario->context.model;
    CsvWriter csv;
    csv.text("row").text("score");
    for (const NodeId node : model.features()) {
        csv.text(model.name(node));
    }
    csv.endRow();
    for (const Person* person : list.people) {
        csv.number(static_cast<double>(person->row + 1)).number(person->score);
        for (const NodeId node : model.features()) {
            const double value = person->values[node];
            model.levels(node).empty() && !isGap(value) ? csv.exact(value)
                                                        : csv.text(model.format(node, value));
        }
        csv.endRow();
    }
    return csv.str();
}

} // namespace icr::ui
