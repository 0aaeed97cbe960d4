#include "ui/model/NameEditor.h"
#include "ui/widgets/Words.h"

#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

namespace icr::ui {

NameEditor::NameEditor(QWidget* canvas) : QLineEdit(canvas)
{
    setAlignment(Qt::AlignCenter);
    setAccessibleName(tr("Name of the variable"));
    setCompleter(new QCompleter(QStringList(), this));
    completer()->setCaseSensitivity(Qt::CaseInsensitive);
    completer()->setCompletionMode(QCompleter::InlineCompletion);
    hide();
}

void NameEditor::suggest(const std::vector<std::string>& names)
{
    QStringList list = qtList(names);
    list.sort(Qt::CaseInsensitive);
    qobject_cast<QStringListModel*>(completer()->model())->setStringList(list);
    setToolTip(list.isEmpty()
                   ? QString()
                   : tip(tr("Columns without a variable: %1").arg(list.mid(0, 60).join(", "))));
}

void NameEditor::open(const QString& name, const QRectF& over,
                      std::function<bool(const QString&)> accept)
{
    m_accept = std::move(accept);
    setText(name);
    selectAll();
    // A little larger than the variable, to cover the ring of its selection.
    const QSize covered = (over.size() + 0.36 * QSizeF(over.height(), over.height())).toSize();
    QRect place({}, covered.expandedTo({150, sizeHint().height()}));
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
