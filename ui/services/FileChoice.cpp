#include "ui/services/FileChoice.h"

#include <QFileDialog>
#include <QSettings>

namespace icr::ui {

void askToOpen(const Services& services, QWidget& parent, const QString& prompt,
               const QString& filter, std::function<void(const QString&)> chosen)
{
    QSettings& settings = services.settings;
    auto* dialog = new QFileDialog(&parent, prompt, settings.value("import/folder").toString(),
                                   filter + ";;" + QFileDialog::tr("All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent,
                     [&settings, chosen = std::move(chosen)](const QString& path) {
                         settings.setValue("import/folder", QFileInfo(path).absolutePath());
                         chosen(path);
                     });
    dialog->open();
}

} // namespace icr::ui
