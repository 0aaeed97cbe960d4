#include "ui/study/ParticipantsModel.h"

#include "ui/study/MeasureWords.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

enum : int { RunColumn, RowColumn, FirstMeasureColumn = ParticipantsModel::actionColumn + 1 };

constexpr std::array personalMeasures{
    Measure::Confidence, Measure::ExpectedImprovement,    Measure::Improved,
    Measure::Accepted,   Measure::AcceptedIndividualized, Measure::AcceptedRefit,
    Measure::Cost};

Measure measureAt(int column)
{
    return personalMeasures[static_cast<std::size_t>(column - FirstMeasureColumn)];
}

std::optional<double> sortKey(const ParticipantList::Entry& entry, std::size_t arm, int column)
{
    const ArmResult& advice = entry.participant->advice[arm];
    switch (column) {
    case RunColumn:
        return entry.run;
    case RowColumn:
        return entry.participant->person.row;
    case ParticipantsModel::actionColumn:
        return advice.realised ? advice.action.size() : 0;
    default:
        return measureOf(advice, measureAt(column));
    }
}

QVariant alignmentAt(int column)
{
    const bool words = column <= ParticipantsModel::actionColumn;
    return (Qt::AlignVCenter | (words ? Qt::AlignLeft : Qt::AlignRight)).toInt();
}

} // namespace

ParticipantList listParticipants(std::shared_ptr<const StudyReport> report, StudyCell cell,
                                 ParticipantOrder order)
{
    ParticipantList list{std::move(report), cell};
    const std::vector<RunResults>& runs = list.report->results.projects[cell.project].runs;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (const auto& participant : runs[run].participants) {
            list.entries.push_back({run, participant.get()});
        }
    }
    const double sign = order.direction == Qt::AscendingOrder ? 1 : -1;
    std::ranges::stable_sort(list.entries, {}, [&](const ParticipantList::Entry& entry) {
        const auto key = sortKey(entry, cell.arm, order.column);
        return std::pair(!key, sign * key.value_or(0));
    });
    return list;
}

int ParticipantsModel::columnOf(Measure measure)
{
    const auto* found = std::ranges::find(personalMeasures, measure);
    return found == personalMeasures.end()
               ? actionColumn
               : FirstMeasureColumn + static_cast<int>(found - personalMeasures.begin());
}

void ParticipantsModel::setList(ParticipantList list)
{
    beginResetModel();
    m_list = std::move(list);
    endResetModel();
}

int ParticipantsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_list.entries.size());
}

int ParticipantsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FirstMeasureColumn + static_cast<int>(personalMeasures.size());
}

QString ParticipantsModel::actionOf(const Participant& participant) const
{
    const ArmResult& advice = participant.advice[m_list.cell.arm];
    if (!advice.realised) {
        return advice.status == Status::Already       ? tr("None needed")
               : advice.status == Status::Unreachable ? tr("None reaches the target")
                                                      : tr("The method could not be applied");
    }
    const Model& model = m_list.report->results.projects[m_list.cell.project].model;
    const Vocabulary words(m_list.report->results.projects[m_list.cell.project].project);
    const auto shown = [&](NodeId node, double value) {
        return hasLevels(model.kind(node)) ? words.level(node, value) : number(value, 3);
    };
    QStringList changes;
    for (const auto& [node, value] : advice.action) {
        changes << QString("%1: %2 → %3")
                       .arg(words.name(node), shown(node, participant.person.values[node]),
                            words.withUnit(node, shown(node, value)));
    }
    return changes.join("; ");
}

QString ParticipantsModel::textOf(const ParticipantList::Entry& entry, int column) const
{
    if (column == actionColumn) {
        return actionOf(*entry.participant);
    }
    const auto value = sortKey(entry, m_list.cell.arm, column);
    if (!value || column < actionColumn) {
        return value ? number(*value + 1) : QString();
    }
    const Measure measure = measureAt(column);
    const bool yesOrNo = measure == Measure::Improved || measure == Measure::Accepted ||
                         measure == Measure::AcceptedIndividualized;
    return !yesOrNo ? spreadInWords({*value}, measure) : *value == 1 ? tr("yes") : tr("no");
}

QVariant ParticipantsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const ParticipantList::Entry& entry = m_list.entries[static_cast<std::size_t>(index.row())];
    switch (role) {
    case Qt::DisplayRole:
        return textOf(entry, index.column());
    case Qt::ToolTipRole:
        return tip(actionOf(*entry.participant) + '\n' +
                   tr("Click to open this person in the Person workspace."));
    case Qt::TextAlignmentRole:
        return alignmentAt(index.column());
    default:
        return {};
    }
}

QVariant ParticipantsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const Heading heading =
        section == RunColumn      ? Heading{tr("Run"), tr("Each run has a sample of its own.")}
        : section == RowColumn    ? Heading{tr("Row"), tr("In that run's sample, or in the table.")}
        : section == actionColumn ? Heading{tr("Action"), tr("What the person was told to change.")}
                                  : headingOf(measureAt(section));
    return role == Qt::DisplayRole         ? heading.text
           : role == Qt::ToolTipRole       ? tip(heading.tip)
           : role == Qt::TextAlignmentRole ? alignmentAt(section)
                                           : QVariant();
}

} // namespace icr::ui
