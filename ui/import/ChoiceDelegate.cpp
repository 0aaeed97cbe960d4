#include "ui/import/ChoiceDelegate.h"

#include "ui/widgets/Words.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

namespace icr::ui {

ChoiceDelegate::ChoiceDelegate(QAbstractItemView& view) : QStyledItemDelegate(&view), m_view(view)
{
    view.setItemDelegate(this);
    view.setEditTriggers(QAbstractItemView::NoEditTriggers);
}

void ChoiceDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    if (!index.data(ChoicesRole).toStringList().isEmpty()) {
        const QPointF tip(option.rect.right() - 14, option.rect.center().y() + 3);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(QPen(option.palette.placeholderText(), 1.4));
        painter->drawPolyline(QPolygonF({tip + QPointF(-4, -4), tip, tip + QPointF(4, -4)}));
        painter->restore();
    }
}

bool ChoiceDelegate::editorEvent(QEvent* event, QAbstractItemModel* model,
                                 const QStyleOptionViewItem& option, const QModelIndex& index)
{
    const QStringList choices = index.data(ChoicesRole).toStringList();
    const bool opens = event->type() == QEvent::MouseButtonRelease ||
                       (event->type() == QEvent::KeyPress &&
                        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space);
    if (choices.isEmpty() || !opens) {
        return QStyledItemDelegate::editorEvent(event, model, option, index);
    }
    auto* menu = new QMenu(&m_view);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setStyleSheet("QMenu { menu-scrollable: 1; }");
    menu->setMinimumWidth(option.rect.width());
    for (int at = 0; at < choices.size(); ++at) {
        QAction* action = menu->addAction(
            withoutMnemonic(choices[at]), model,
            [model, cell = QPersistentModelIndex(index), at] { model->setData(cell, at); });
        if (index.data(Qt::EditRole) == at) {
            menu->setActiveAction(action);
        }
    }
    menu->popup(m_view.viewport()->mapToGlobal(option.rect.bottomLeft()));
    return true;
}

} // namespace icr::ui
