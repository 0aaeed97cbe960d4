#include "ui/import/MatchPanel.h"

#include "core/base/Text.h"
#include "ui/import/ChoiceDelegate.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QHeaderView>
#include <QStandardItemModel>
#include <QTableView>

namespace icr::ui {
namespace {

enum Field { Node, Likely, Chosen };

/// Keeps the index of the choice apart from the text, which QStandardItem takes for the same.
class ChoiceItem : public QStandardItem {
public:
    QVariant data(int role) const override
    {
        return role == Qt::EditRole ? m_chosen : QStandardItem::data(role);
    }
    void setData(const QVariant& value, int role) override
    {
        if (role != Qt::EditRole) {
            return QStandardItem::setData(value, role);
        }
        m_chosen = value.toInt();
        emitDataChanged();
    }

private:
    int m_chosen = -1;
};

} // namespace

MatchPanel::MatchPanel(ImportSession& session)
    : m_session(session), m_model(new QStandardItemModel(0, 3, this)),
      m_view(rowView(m_model, "matches", tr("Nodes without a column"))),
      m_accept(new QPushButton(tr("Use the likely columns"))),
      m_summary(paragraph({}, TextStyle::Muted))
{
    m_model->setHorizontalHeaderLabels(
        {tr("Unmatched node"), tr("Likely column"), tr("Stands for")});
    m_view->verticalHeader()->setDefaultSectionSize(26);
    m_view->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    new ChoiceDelegate(*m_view);
    m_accept->setObjectName("acceptLikely");
    vbox(this, {{m_view, 1}, {m_accept, 0, Qt::AlignRight}, m_summary}, {.margins = {6, 4, 6, 4}});
    connect(m_accept, &QPushButton::clicked, this, &MatchPanel::acceptLikely);
    connect(m_model, &QStandardItemModel::dataChanged, this, &MatchPanel::choose);
    connect(&session, &ImportSession::tableReplaced, this, &MatchPanel::listUnmatchedNodes);
    connect(&session, &ImportSession::graphReplaced, this, &MatchPanel::listUnmatchedNodes);
    connect(&session, &ImportSession::changed, this, &MatchPanel::refresh);
}

void MatchPanel::acceptLikely()
{
    for (const auto& [node, match] : std::vector(m_session.draft().unmatchedNodes())) {
        if (match.likely && !m_session.draft().matchOf(node)) {
            m_session.setMatch(node, m_session.draft().table()->table.names()[*match.likely]);
        }
    }
}

void MatchPanel::listUnmatchedNodes()
{
    m_model->setRowCount(0);
    if (m_session.draft().unmatchedNodes().empty()) {
        return;
    }
    const TextTable& table = m_session.draft().table()->table;
    m_free = table.names();
    for (const DiagramNode& node : m_session.draft().graph()->diagram.nodes()) {
        if (const auto column = table.findColumn(node.name)) {
            std::erase(m_free, table.names()[*column]);
        }
    }
    const QStringList choices = QStringList{tr("Nothing: it was not measured")} + qtList(m_free);
    for (const auto& [node, match] : m_session.draft().unmatchedNodes()) {
        auto* chosen = new ChoiceItem;
        chosen->setData(choices, ChoicesRole);
        m_model->appendRow(
            {new QStandardItem(qt(node)),
             new QStandardItem(match.likely ? qt(table.names()[*match.likely]) : "–"), chosen});
    }
}

void MatchPanel::choose(const QModelIndex& cell)
{
    if (const int chosen = cell.data(Qt::EditRole).toInt();
        cell.column() == Chosen && chosen >= 0) {
        const std::string node =
            m_session.draft().unmatchedNodes()[static_cast<std::size_t>(cell.row())].name;
        m_session.setMatch(node, chosen == 0 ? "" : m_free[static_cast<std::size_t>(chosen - 1)]);
    }
}

void MatchPanel::refresh()
{
    bool likely = false;
    const QSignalBlocker quiet(m_model);
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const auto& [node, match] =
            m_session.draft().unmatchedNodes()[static_cast<std::size_t>(row)];
        const std::optional<std::string> column = m_session.draft().matchOf(node);
        m_model->item(row, Chosen)
            ->setText(!column           ? tr("Choose…")
                      : column->empty() ? tr("Not measured")
                                        : qt(*column));
        likely = likely || (match.likely && !column);
    }
    m_view->viewport()->update();
    m_view->setVisible(m_model->rowCount() > 0);
    m_accept->setVisible(likely);

    std::vector<std::string> left;
    const ImportedTable* table = m_session.draft().table();
    for (std::size_t at = 0; table != nullptr && at < table->table.columnCount(); ++at) {
        if (!m_session.draft().isUsed(at)) {
            left.push_back(table->table.names()[at]);
        }
    }
    const QString columns = left.empty()
                                ? tr("No column is left out.")
                                : tr("Columns without a node are left out, unless you tick "
                                     "them on the table's page: %1.")
                                      .arg(qt(quoteList(left)));
    m_summary->setText(
        m_model->rowCount() > 0 ? columns : tr("Every measured node has its column. ") + columns);
}

} // namespace icr::ui
