#include "ui/lessons/Enlarger.h"

#include "ui/charts/SharedLegend.h"
#include "ui/services/Workspace.h"

#include <QAbstractScrollArea>
#include <QSplitter>
#include <QStackedWidget>

namespace icr::ui {

void Enlarger::enlarge(QWidget& control)
{
    restore();
    for (QWidget* kept = &control;
         kept->parentWidget() != nullptr && qobject_cast<Workspace*>(kept) == nullptr;
         kept = kept->parentWidget()) {
        const QWidget* parent = kept->parentWidget();
        // These show and hide their own children.
        if (qobject_cast<const QAbstractScrollArea*>(parent) != nullptr ||
            qobject_cast<const QStackedWidget*>(parent) != nullptr) {
            continue;
        }
        for (QWidget* other : parent->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (other != kept && !other->isHidden() && !other->isWindow() &&
                qobject_cast<QSplitterHandle*>(other) == nullptr &&
                qobject_cast<SharedLegend*>(other) == nullptr) {
                other->hide();
                m_hidden.emplace_back(other);
            }
        }
    }
}

void Enlarger::restore()
{
    for (const QPointer<QWidget>& widget : std::exchange(m_hidden, {})) {
        if (widget) {
            widget->show();
        }
    }
}

} // namespace icr::ui
