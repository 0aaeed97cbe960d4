#include "ui/export/ExportButton.h"

#include "ui/widgets/Parts.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace icr::ui {

QToolButton* exportButton(const Services& services, std::function<Artwork()> current)
{
    QToolButton* button = iconButton("export", QObject::tr("Export this figure"));
    auto* menu = new QMenu(button);
    menu->addAction(QObject::tr("Copy as image"), button,
                    [&navigator = services.navigator, current = std::move(current)] {
                        QGuiApplication::clipboard()->setImage(renderImage(current(), 192));
                        emit navigator.statusMessage(QObject::tr("Copied the figure."));
                    });
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

} // namespace icr::ui
