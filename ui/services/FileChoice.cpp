#include "ui/services/FileChoice.h"

#include "ui/widgets/Questions.h"

#include <QFileDialog>
#include <QMimeData>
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

void askToSave(QWidget& window, const SaveQuestion& question,
               const std::function<void(const QString&)>& chosen)
{
    auto* dialog = new QFileDialog(&window, question.prompt, question.folder, question.filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(question.suggestion);
    // The dialog is given no default suffix: a native one adds it after it has asked about
    // replacing.
    QObject::connect(
        dialog, &QFileDialog::fileSelected, &window, [=, &window](const QString& typed) {
            if (typed.endsWith('.' + question.suffix, Qt::CaseInsensitive)) {
                return chosen(typed);
            }
            const QString path = (typed.endsWith('.') ? typed : typed + '.') + question.suffix;
            if (!QFileInfo::exists(path)) {
                return chosen(path);
            }
            QMessageBox* box = questionBox(window, question.prompt,
                                           QFileDialog::tr("“%1” already exists. Replace it?")
                                               .arg(QFileInfo(path).fileName()));
            addAnswer(*box, QFileDialog::tr("Replace"), QMessageBox::DestructiveRole,
                      [=] { chosen(path); });
            box->setDefaultButton(addAnswer(*box, QFileDialog::tr("Choose another name"),
                                            QMessageBox::AcceptRole, [=, &window] {
                                                SaveQuestion again = question;
                                                again.folder = QFileInfo(path).path();
                                                again.suggestion = path;
                                                askToSave(window, again, chosen);
                                            }));
            box->open();
        });
    dialog->open();
}

QStringList localFiles(const QMimeData& dragged)
{
    QStringList paths;
    for (const QUrl& url : dragged.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

} // namespace icr::ui
