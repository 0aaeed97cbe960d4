#include "ui/model/NameEditor.h"

#include <QKeyEvent>

namespace icr::ui {

NameEditor::NameEditor(QWidget* canvas) : QLineEdit(canvas)
{
    setAlignment(Qt::AlignCenter);
    setAccessibleName(tr("Name of the variable"));
    hide();
}

void NameEditor::open(const QString& name, const QRectF& over,
                      std::function<bool(const QString&)> accept)
{
    m_accept = std::move(accept);
    setText(name);
    selectAll();
    QRect place(0, 0, std::max(150, qRound(over.width())),
                std::max(sizeHint().height(), qRound(over.height())));
    place.moveCenter(over.center().toPoint());
    place.moveLeft(std::max(0, std::min(place.left(), parentWidget()->width() - place.width())));
    setGeometry(place);
    show();
    setFocus();
}

void NameEditor::dismiss()
{
    m_accept = {};
    if (hasFocus()) {
        parentWidget()->setFocus();
    }
    hide();
}

void NameEditor::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        dismiss();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        // A copy, since accepting may dismiss the field.
        if (const auto accept = m_accept; !accept || accept(text())) {
            dismiss();
        }
    } else {
        QLineEdit::keyPressEvent(event);
    }
    event->accept();
}

void NameEditor::focusOutEvent(QFocusEvent* event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason) {
        if (const auto accept = std::exchange(m_accept, {})) {
            accept(text());
        }
        hide();
    }
}

} // namespace icr::ui
