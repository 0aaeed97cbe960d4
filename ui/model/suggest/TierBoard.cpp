#include "ui/model/suggest/TierBoard.h"

#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <set>

namespace icr::ui {

TierBoard::TierBoard(const Project& project) : m_row(new QHBoxLayout(this))
{
    constexpr std::size_t fewestLists = 4;
    m_row->setContentsMargins(0, 0, 0, 0);
    std::set<std::size_t> used;
    for (const ProjectVariable& variable : project.variables) {
        if (variable.tier) {
            used.insert(*variable.tier);
        }
    }
    while (m_lists.size() < std::max(used.size() + 2, fewestLists)) {
        addList();
    }
    for (const ProjectVariable& variable : project.variables) {
        if (!variable.latent) {
            const QString name =
                Vocabulary(project).heading(Vocabulary(project).nodeOf(variable.id));
            auto* item = new QListWidgetItem(
                name,
                m_lists[variable.tier ? static_cast<std::size_t>(std::distance(
                                            used.begin(), used.find(*variable.tier))) +
                                            1
                                      : 0],
                QListWidgetItem::UserType + static_cast<int>(m_ids.size()));
            item->setToolTip(tip(variable.label.empty() ? name : name + ": " + qt(variable.label)));
            m_ids.push_back(variable.id);
        }
    }
}

void TierBoard::addList()
{
    auto* list = new QListWidget;
    const QString title = m_lists.empty()       ? tr("Any time")
                          : m_lists.size() == 1 ? tr("1  First")
                                                : tr("%1  Then").arg(m_lists.size());
    list->setObjectName(QString("tier%1").arg(m_lists.size()));
    list->setAccessibleName(title);
    list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list->setDragDropMode(QAbstractItemView::DragDrop);
    list->setDropIndicatorShown(false);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    list->installEventFilter(this);
    list->viewport()->installEventFilter(this);
    QBoxLayout* column = vbox({label(title, TextStyle::Heading), card(list, 2)});
    m_row->addLayout(column, 1);
    m_lists.push_back(list);
}

std::map<VariableId, std::size_t> TierBoard::tiers() const
{
    std::map<VariableId, std::size_t> tiers;
    std::size_t tier = 0;
    for (const QListWidget* list : std::span(m_lists).subspan(1)) {
        for (int row = 0; row < list->count(); ++row) {
            tiers[m_ids[static_cast<std::size_t>(list->item(row)->type() -
                                                 QListWidgetItem::UserType)]] = tier;
        }
        tier += list->count() > 0 ? 1 : 0;
    }
    return tiers;
}

void TierBoard::moveSelected(QListWidget& from, std::size_t to)
{
    QListWidget* target = m_lists[std::min(to, m_lists.size() - 1)];
    for (QListWidgetItem* item : from.selectedItems()) {
        target->addItem(from.takeItem(from.row(item)));
    }
    if (m_lists.back()->count() > 0) {
        addList();
    }
    emit changed();
}

bool TierBoard::eventFilter(QObject* watched, QEvent* event)
{
    const auto list = std::ranges::find_if(m_lists, [&](const QListWidget* own) {
        return own == watched || own == watched->parent();
    });
    if (event->type() == QEvent::KeyPress && list != m_lists.end()) {
        if (const int key = static_cast<QKeyEvent*>(event)->key();
            key >= Qt::Key_0 && key <= Qt::Key_9) {
            moveSelected(**list, static_cast<std::size_t>(key - Qt::Key_0));
            return true;
        }
    }
    if (event->type() == QEvent::Drop && list != m_lists.end()) {
        // The items themselves move, so the view must neither copy nor remove them.
        auto* drop = static_cast<QDropEvent*>(event);
        if (const auto source = std::ranges::find(m_lists, drop->source());
            source != m_lists.end()) {
            moveSelected(**source, static_cast<std::size_t>(list - m_lists.begin()));
        }
        drop->setDropAction(Qt::CopyAction);
        drop->accept();
        return true;
    }
    return false;
}

} // namespace icr::ui
