#include "ui/widgets/Pane.h"

namespace icr::ui {

void Pane::invalidate()
{
    if (!std::exchange(m_due, true)) {
        QMetaObject::invokeMethod(this, &Pane::refreshIfDue, Qt::QueuedConnection);
    }
}

void Pane::showEvent(QShowEvent* /*event*/)
{
    refreshIfDue();
}

void Pane::refreshIfDue()
{
    if (isVisible() && std::exchange(m_due, false)) {
        refresh();
    }
}

} // namespace icr::ui
