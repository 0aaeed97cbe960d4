#include "ui/import/LevelOrder.h"

#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QListWidget>

namespace icr::ui {
namespace {

std::vector<std::string> levelsIn(const QListWidget& list)
{
    std::vector<std::string> levels(static_cast<std::size_t>(list.count()));
    for (int row = 0; row < list.count(); ++row) {
        levels[static_cast<std::size_t>(row)] = list.item(row)->text().toStdString();
    }
    return levels;
}

} // namespace

LevelOrder::LevelOrder(ImportSession& session)
    : m_session(session), m_hint(paragraph({}, TextStyle::Muted)), m_list(new QListWidget),
      m_up(new QPushButton(tr("Move up"))), m_down(new QPushButton(tr("Move down")))
{
    m_list->setObjectName("levels");
    m_list->setAccessibleName(tr("Levels"));
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    m_up->setObjectName("levelUp");
    m_up->setAutoDefault(false);
    m_down->setAutoDefault(false);
    QBoxLayout* buttons = hbox({m_up, m_down});
    vbox(this, {label(tr("Order of the levels"), TextStyle::Heading), m_hint, {m_list, 1}, buttons},
         {.margins = {6, 4, 6, 4}});
    connect(m_up, &QPushButton::clicked, this, [this] { move(-1); });
    connect(m_down, &QPushButton::clicked, this, [this] { move(1); });
    connect(m_list, &QListWidget::currentRowChanged, this, &LevelOrder::enableButtons);
    connect(m_list->model(), &QAbstractItemModel::rowsMoved, this, &LevelOrder::commit,
            Qt::QueuedConnection);
    connect(&session, &ImportSession::tableReplaced, this, [this] { setColumn({}); });
    connect(&session, &ImportSession::changed, this, &LevelOrder::refresh);
    refresh();
}

void LevelOrder::setColumn(std::optional<std::size_t> column)
{
    m_column = column;
    refresh();
}

void LevelOrder::refresh()
{
    std::vector<std::string> levels;
    bool ordered = true;
    if (m_column && m_session.draft().review() != nullptr &&
        m_column != m_session.draft().outcomeColumn()) {
        const ColumnReview& review = m_session.draft().review()->columns[*m_column];
        const ColumnChoice& choice = m_session.draft().setting(*m_column).choice;
        levels = choice.levels.empty() ? review.levels : choice.levels;
        ordered = choice.kind.value_or(review.kind) != ValueKind::Unordered;
    }
    if (levels.size() > maxLevels) {
        levels.clear();
    }
    m_hint->setText(levels.empty() ? tr("Select a column of categories to put its levels in order.")
                    : ordered      ? tr("Lowest first. Drag them, or use the buttons.")
                              : tr("These have no order. Moving one makes the column ordered."));
    if (levels != levelsIn(*m_list)) {
        m_list->clear();
        m_list->addItems(qtList(levels));
    }
    enableButtons();
}

void LevelOrder::enableButtons()
{
    const int row = m_list->currentRow();
    m_up->setEnabled(row > 0);
    m_down->setEnabled(row >= 0 && row + 1 < m_list->count());
}

void LevelOrder::move(int places)
{
    const int row = m_list->currentRow();
    m_list->insertItem(row + places, m_list->takeItem(row));
    m_list->setCurrentRow(row + places);
    commit();
}

void LevelOrder::commit()
{
    if (m_column) {
        ColumnSetting setting = m_session.draft().setting(*m_column);
        setting.choice.kind = ValueKind::Ordered;
        setting.choice.levels = levelsIn(*m_list);
        m_session.setSetting(*m_column, std::move(setting));
    }
}

} // namespace icr::ui
