#include "ui/export/Saving.h"

#include "ui/services/FileChoice.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QSettings>

namespace icr::ui {
namespace {

constexpr const char* folderKey = "export/folder";

} // namespace

QString fileNameOf(const QString& title)
{
    static const QRegularExpression other(R"([^\p{L}\p{N}_]+)");
    const QString words = QString(title).replace(other, " ").left(60).simplified().toLower();
    return words.isEmpty() ? "figure" : QString(words).replace(' ', '-');
}

void askForFile(const Services& services, QWidget& parent, const QString& title,
                const QString& suffix, std::function<void(const QString&)> chosen)
{
    askToSave(*parent.window(),
              {.prompt = QObject::tr("Save as"),
               .filter = QObject::tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix),
               .folder = services.settings.value(folderKey).toString(),
               .suggestion = fileNameOf(title) + '.' + suffix,
               .suffix = suffix},
              [services, chosen = std::move(chosen)](const QString& path) {
                  services.settings.setValue(folderKey, QFileInfo(path).path());
                  chosen(path);
              });
}

void askForFolder(const Services& services, QWidget& parent, const QString& prompt,
                  std::function<void(const QString&)> chosen)
{
    auto* dialog =
        new QFileDialog(parent.window(), prompt, services.settings.value(folderKey).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog,
                     [services, chosen = std::move(chosen)](const QString& path) {
                         services.settings.setValue(folderKey, path);
                         chosen(path);
                     });
    dialog->open();
}

void saveInBackground(const Services& services, QWidget& parent, const QString& path,
                      Encoder encode)
{
    // Each export has a slot of its own, so that none replaces another.
    struct Task : QObject {
        Task(QWidget* window, JobRunner& jobs) : QObject(window), slot(jobs) {}
        JobSlot slot;
    };
    QWidget* window = parent.window();
    auto* task = new Task(window, services.jobs);
    task->slot.start(
        QObject::tr("Exporting"),
        [path, encode = std::move(encode)](JobControl& control) -> Result<bool> {
            const auto bytes = encode();
            if (control.stopped()) {
                return false;
            }
            ICR_TRY(writeEncoded(pathOf(path), [&bytes] { return bytes; }));
            return true;
        },
        [=](const Result<bool>& written) {
            if (!written) {
                showError(window, QObject::tr("The export failed."), sentence(written.error()));
            } else {
                emit services.navigator.statusMessage(
                    *written ? QObject::tr("Saved %1.").arg(QDir::toNativeSeparators(path))
                             : QObject::tr("The export was cancelled."));
            }
            task->deleteLater();
        });
}

void saveAs(const Services& services, QWidget& parent, const QString& title, const QString& suffix,
            Encoder encode)
{
    askForFile(services, parent, title, suffix,
               [services, window = parent.window(), encode = std::move(encode)](
                   const QString& path) { saveInBackground(services, *window, path, encode); });
}

void copyImage(const Services& services, const Artwork& artwork, double dotsPerInch)
{
    QGuiApplication::clipboard()->setImage(renderImage(artwork, dotsPerInch));
    emit services.navigator.statusMessage(QObject::tr("Copied the figure."));
}

} // namespace icr::ui
