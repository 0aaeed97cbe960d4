#include "ui/import/ColumnsModel.h"

#include "core/base/DiagnosticWords.h"
#include "ui/import/ChoiceDelegate.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/DataWords.h"
#include "ui/widgets/Words.h"

#include <fmt/ranges.h>

namespace icr::ui {
namespace {

constexpr int kindCount = 5;

QString valuesOf(const ColumnReview& review)
{
    if (!hasLevels(review.kind)) {
        return ColumnsModel::tr("%1 to %2")
            .arg(number(review.summary.min), number(review.summary.max));
    }
    QStringList names =
        qtList(std::span(review.levels).first(std::min<std::size_t>(review.levels.size(), 20)));
    if (names.size() < std::ssize(review.levels)) {
        names << "…";
    }
    return names.join(review.kind == ValueKind::Ordered ? " → " : ", ");
}

} // namespace

ColumnsModel::ColumnsModel(ImportSession& session, const Theme& theme, QObject* parent)
    : QAbstractTableModel(parent), m_session(session), m_theme(theme)
{
    connect(&session, &ImportSession::tableReplaced, this, [this] {
        beginResetModel();
        const ImportedTable* table = m_session.draft().table();
        m_rows = table != nullptr ? static_cast<int>(table->table.columnCount()) : 0;
        endResetModel();
    });
    connect(&session, &ImportSession::changed, this, [this] {
        if (m_rows > 0) {
            emit dataChanged(index(0, 0), index(m_rows - 1, FieldCount - 1));
        }
    });
}

int ColumnsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_rows;
}

int ColumnsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FieldCount;
}

const ColumnReview* ColumnsModel::reviewOf(std::size_t column) const
{
    return m_session.draft().review() != nullptr ? &m_session.draft().review()->columns[column]
                                                 : nullptr;
}

std::optional<ValueKind> ColumnsModel::kindOf(std::size_t column) const
{
    const ColumnReview* review = reviewOf(column);
    return review != nullptr && !review->error ? review->kind
                                               : m_session.draft().setting(column).choice.kind;
}

QString ColumnsModel::text(std::size_t column, Field field) const
{
    const ColumnReview* review = reviewOf(column);
    const bool readable = review != nullptr && !review->error;
    const bool isOutcome = m_session.draft().outcomeColumn() == column;
    const Permission permission = m_session.draft().permission(column);
    switch (field) {
    case Name:
        return qt(m_session.draft().table()->table.names()[column]);
    case Kind:
        return isOutcome        ? tr("Outcome")
               : kindOf(column) ? DataWords::kind(*kindOf(column))
                                : QString();
    case Change:
        return isOutcome || !m_session.draft().isUsed(column)
                   ? QString()
                   : DataWords::permission(
                         std::ranges::count(DataWords::permissionsFor(kindOf(column)), permission) >
                                 0
                             ? permission
                             : Permission::Any);
    case Values:
        return readable ? valuesOf(*review) : QString();
    case Gaps:
        return readable && review->gaps > 0 ? DataWords::count(review->gaps) : QString();
    default:
        if (m_session.draft().isOfDesign(column) && !m_session.draft().isUsed(column) && readable) {
            return tr("Saved for the weights, the clusters or the follow-up");
        }
        if (review != nullptr && (review->error || review->warning)) {
            return sentence(review->error ? *review->error : Error{review->warning->message});
        }
        if (m_session.draft().graph() != nullptr && !m_session.draft().isRequired(column)) {
            return tr("Not in the graph");
        }
        const std::vector<std::string> notes =
            review != nullptr ? describeNotes(review->diagnostics) : std::vector<std::string>();
        return qt(notes.empty() ? m_session.draft().table()->table.declared(column).label
                                : fmt::format("{}", fmt::join(notes, " ")));
    }
}

QStringList ColumnsModel::choices(std::size_t column, Field field) const
{
    QStringList names;
    if (m_session.draft().outcomeColumn() == column) {
        return names;
    }
    for (int kind = 0; field == Kind && kind < kindCount; ++kind) {
        names << DataWords::kind(static_cast<ValueKind>(kind));
    }
    if (field == Change && m_session.draft().isUsed(column)) {
        for (const Permission permission : DataWords::permissionsFor(kindOf(column))) {
            names << DataWords::permission(permission);
        }
    }
    return names;
}

QVariant ColumnsModel::data(const QModelIndex& index, int role) const
{
    const ImportedTable* table = m_session.draft().table();
    const auto column = static_cast<std::size_t>(index.row());
    if (!index.isValid() || table == nullptr || column >= table->table.columnCount()) {
        return {};
    }
    const auto field = static_cast<Field>(index.column());
    const ColumnReview* review = reviewOf(column);
    const bool flagged = field == Note && review != nullptr && (review->error || review->warning);
    switch (role) {
    case Qt::DisplayRole:
        return text(column, field);
    case Qt::ToolTipRole:
        return tip(field == Name && m_session.draft().isRequired(column)
                       ? tr("%1 is the outcome or a node of the graph, so it is always used.")
                             .arg(text(column, field))
                       : text(column, field));
    case Qt::EditRole:
        return static_cast<int>(choices(column, field).indexOf(text(column, field)));
    case ChoicesRole:
        return choices(column, field);
    case Qt::CheckStateRole:
        return field == Name ? (m_session.draft().isUsed(column) ? Qt::Checked : Qt::Unchecked)
                             : QVariant();
    case Qt::ForegroundRole:
        return m_session.draft().isUsed(column) ? QVariant() : m_theme.colors().muted;
    case Qt::DecorationRole:
        return flagged ? icon("warning",
                              m_theme.colors().of(review->error ? Ink::Danger : Ink::Warning))
                       : QVariant();
    default:
        return {};
    }
}

QVariant ColumnsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return (Qt::AlignLeft | Qt::AlignVCenter).toInt();
    }
    if (role == Qt::ToolTipRole) {
        return tip(QStringList{
            tr("Ticked columns become variables."),
            tr("Detected from the cells. It decides which kind of equation is fitted."),
            tr("How a recommendation may change it. Lock what nobody can change, such as age."),
            tr("The range, or the levels."), tr("How many cells are missing.")}
                       .value(section));
    }
    return role == Qt::DisplayRole ? QStringList{tr("Column"), tr("Kind"), tr("Can change"),
                                                 tr("Values"), tr("Gaps"), tr("Note")}
                                         .value(section)
                                   : QVariant();
}

Qt::ItemFlags ColumnsModel::flags(const QModelIndex& index) const
{
    Qt::ItemFlags result = QAbstractTableModel::flags(index);
    return result.setFlag(Qt::ItemIsUserCheckable,
                          index.isValid() && index.column() == Name &&
                              m_session.draft().table() != nullptr &&
                              !m_session.draft().isRequired(static_cast<std::size_t>(index.row())));
}

bool ColumnsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid()) {
        return false;
    }
    const auto column = static_cast<std::size_t>(index.row());
    const auto field = static_cast<Field>(index.column());
    ColumnSetting setting = m_session.draft().setting(column);
    const int chosen = value.toInt();
    if (role == Qt::CheckStateRole && field == Name) {
        setting.use = chosen == Qt::Checked;
    } else if (role != Qt::EditRole || chosen < 0 || chosen >= choices(column, field).size()) {
        return false;
    } else if (field == Kind) {
        setting.choice.kind = static_cast<ValueKind>(chosen);
        if (!hasLevels(*setting.choice.kind)) {
            setting.choice.levels.clear();
        }
    } else {
        setting.choice.permission =
            DataWords::permissionsFor(kindOf(column))[static_cast<std::size_t>(chosen)];
    }
    m_session.setSetting(column, std::move(setting));
    return true;
}

} // namespace icr::ui
