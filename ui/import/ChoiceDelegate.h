#pragma once

#include <QStyledItemDelegate>

class QAbstractItemView;

namespace icr::ui {

/// A cell's list of choices. Its edit role is the index of the chosen one.
inline constexpr int ChoicesRole = Qt::UserRole + 1;

/// Shows a cell that has choices as a drop-down, which opens on a click or on the space bar.
class ChoiceDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    /// Sets itself as the view's delegate.
    explicit ChoiceDelegate(QAbstractItemView& view);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;

private:
    QAbstractItemView& m_view;
};

} // namespace icr::ui
