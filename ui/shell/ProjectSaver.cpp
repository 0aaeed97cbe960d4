#include "ui/shell/ProjectSaver.h"

#include "core/io/files/Files.h"
#include "core/io/project/WorkFile.h"
#include "core/notebook/SpareColumns.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Questions.h"
#include "ui/widgets/Words.h"

#include <QDir>
#include <QFileInfo>

namespace icr::ui {
namespace {

/// Such as "thesis (2).icr", which does not exist.
QString freeNameBeside(const QFileInfo& file)
{
    for (int number = 2;; ++number) {
        const QString path =
            file.dir().filePath(file.completeBaseName() + QString(" (%1).icr").arg(number));
        if (!QFileInfo::exists(path)) {
            return path;
        }
    }
}

} // namespace

ProjectSaver::ProjectSaver(const Services& services, QWidget& window)
    : m_services(services), m_window(window), m_writing(services.jobs),
      m_opened(services.document.snapshot())
{
    connect(&services.document, &Document::replaced, this,
            [this] { m_opened = m_services.document.snapshot(); });
}

void ProjectSaver::saveTo(const QString& path, const Next& next)
{
    const Document& document = m_services.document;
    enqueue({document.work(), path, document.file(), document.timesReplaced(), OnChange::Ask, next,
             m_opened});
}

void ProjectSaver::enqueue(Request request)
{
    m_waiting.push_back(std::move(request));
    writeNext();
}

void ProjectSaver::writeNext()
{
    if (m_writing.isRunning() || m_waiting.empty()) {
        return;
    }
    const Request request = std::move(m_waiting.front());
    m_waiting.pop_front();
    m_writing.start(
        tr("Saving %1").arg(QFileInfo(request.path).fileName()),
        [request](JobControl&) { return write(request); },
        [this, request](const Result<DocumentFile>& written) { finish(request, written); });
}

Result<DocumentFile> ProjectSaver::write(const Request& request)
{
    // A deleted variable's column leaves the file. One that the project was opened with stays.
    const TrimmedWork work =
        withoutSpareColumns(*request.work.project, request.work.notebook,
                            withoutSpareColumns(*request.opened, {}).droppedColumns);
    const auto bytes = serializeWork(work.project, work.notebook);
    ICR_TRY(bytes);
    const QFileInfo file(request.path);
    const QString path =
        request.onChange == OnChange::KeepBoth ? freeNameBeside(file) : request.path;
    const bool isOwn = !request.known.path.isEmpty() && file == QFileInfo(request.known.path);
    ICR_TRY(request.onChange == OnChange::KeepBoth
                ? writeFileUnlessChanged(pathOf(path), *bytes, std::nullopt, pathOf(request.path))
            : request.onChange == OnChange::Ask && isOwn
                ? writeFileUnlessChanged(pathOf(path), *bytes, request.known.stamp)
                : writeFile(pathOf(path), *bytes));
    return DocumentFile{path, stampOf(*bytes)};
}

void ProjectSaver::finish(const Request& request, const Result<DocumentFile>& written)
{
    if (written) {
        if (request.opening == m_services.document.timesReplaced()) {
            m_services.document.markSaved(request.work, *written);
        }
        // This save is no stranger's change to those that wait.
        for (Request& waiting : m_waiting) {
            if (waiting.opening == request.opening && waiting.path == written->path) {
                waiting.known = *written;
            }
        }
        emit saved(written->path);
        emit m_services.navigator.statusMessage(
            tr("Saved %1.").arg(QDir::toNativeSeparators(written->path)));
    } else if (written.error().kind == ErrorKind::ChangedOnDisk) {
        // One question serves them all, and the last one wins.
        const auto isAlike = [&](const Request& other) {
            return other.opening == request.opening && other.path == request.path;
        };
        if (std::ranges::none_of(m_waiting, isAlike)) {
            askAboutChange(request);
        }
    } else {
        showError(&m_window, tr("The project could not be saved."), sentence(written.error()));
    }
    writeNext();
    if (written && request.next) {
        request.next();
    }
}

void ProjectSaver::askAboutChange(const Request& request)
{
    const QFileInfo file(request.path);
    QMessageBox* box = questionBox(
        m_window, tr("Changed on disk"),
        tr("“%1” was changed by another window or program since you opened or saved it.\n\n"
           "Keep both leaves that file alone, and saves your work as “%2”.")
            .arg(file.fileName(), QFileInfo(freeNameBeside(file)).fileName()));
    const auto answer = [this, request](OnChange onChange) {
        return [this, again = request, onChange]() mutable {
            again.onChange = onChange;
            enqueue(again);
        };
    };
    addAnswer(*box, tr("Replace it"), QMessageBox::DestructiveRole, answer(OnChange::Replace));
    box->setDefaultButton(
        addAnswer(*box, tr("Keep both"), QMessageBox::AcceptRole, answer(OnChange::KeepBoth)));
    box->open();
}

} // namespace icr::ui
