#include "ui/export/ExportButton.h"

#include "ui/export/ExportDialog.h"
#include "ui/export/Saving.h"
#include "ui/widgets/Parts.h"

#include <QMenu>

namespace icr::ui {
namespace {

/// A menu is a window itself.
QWidget& windowBehind(QMenu& menu)
{
    QWidget* widget = &menu;
    while (qobject_cast<QMenu*>(widget) != nullptr && widget->parentWidget() != nullptr) {
        widget = widget->parentWidget();
    }
    return *widget->window();
}

void addExportActions(QMenu& menu, const Services& services,
                      const std::function<Artwork()>& current)
{
    menu.addAction(QObject::tr("&Copy as image"), &menu,
                   [=] { copyImage(services, current(), defaultDotsPerInch); });
    menu.addSeparator();
    for (const FileFormat format : {FileFormat::Png, FileFormat::Svg, FileFormat::Pdf}) {
        menu.addAction(
            QObject::tr("Save as %1…").arg(suffixOf(format).toUpper()), &menu, [=, &menu] {
                (new ExportDialog(services, current(), format, windowBehind(menu)))->open();
            });
    }
    menu.addSeparator();
    menu.addAction(QObject::tr("Save the &data as CSV…"), &menu, [=, &menu] {
        const Artwork artwork = current();
        saveAs(services, windowBehind(menu), artwork.title, "csv",
               renderFile(artwork, FileFormat::Csv));
    });
}

} // namespace

QToolButton* exportButton(const Services& services, const std::function<Artwork()>& current)
{
    QToolButton* button = iconButton("export", QObject::tr("Export this figure"));
    auto* menu = new QMenu(button);
    addExportActions(*menu, services, current);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QToolButton* tableExportButton(const Services& services, std::function<TableExport()> current)
{
    QToolButton* button = iconButton("export", QObject::tr("Save this table as CSV"));
    QObject::connect(button, &QToolButton::clicked, button,
                     [services, button, current = std::move(current)] {
                         const TableExport table = current();
                         saveAs(services, *button, table.title, "csv", table.csv);
                     });
    return button;
}

QToolButton* tableExportButton(const Services& services, const QString& title,
                               std::function<std::string()> csv)
{
    return tableExportButton(services, [title, csv = std::move(csv)] {
        return TableExport{title, [text = csv()] { return text; }};
    });
}

} // namespace icr::ui
