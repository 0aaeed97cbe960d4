#include "ui/shell/ProjectFiles.h"

#include "core/io/project/BuiltInProjects.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

namespace icr::ui {
namespace {

constexpr qsizetype mostRecent = 8;

QFileDialog* projectDialog(QWidget& window, const QString& title, const QStringList& recent)
{
    auto* dialog = new QFileDialog(&window, title,
                                   recent.isEmpty() ? QString() : QFileInfo(recent.first()).path(),
                                   ProjectFiles::tr("ICR projects (*.icr);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

bool isBuiltIn(const QString& name)
{
    return std::ranges::count(builtInProjects(), name.toStdString(), &BuiltInProject::name) > 0;
}

} // namespace

ProjectFiles::ProjectFiles(const Services& services, QWidget& window)
    : m_services(services), m_window(window), m_reading(services.jobs), m_writing(services.jobs)
{
    connect(&services.navigator, &Navigator::projectOffered, this,
            [this](const Project& project, const Next& opened) {
                confirmLeaving([this, project, opened] {
                    m_services.document.replaceUnsaved(project);
                    if (opened) {
                        opened();
                    }
                });
            });
    connect(&services.navigator, &Navigator::leaveRequested, this, &ProjectFiles::confirmLeaving);
    connect(&services.navigator, &Navigator::personRequested, this, &ProjectFiles::showPerson);
}

void ProjectFiles::showPerson(const PersonRequest& request)
{
    const auto arrive = [this, request] {
        emit m_services.navigator.personArrived(request);
        emit m_services.navigator.pageRequested(Page::Person);
    };
    if (!changesBetween(*request.project, m_services.document.project()).scenario) {
        return arrive();
    }
    confirmLeaving([this, request, arrive] {
        Project project = *request.project;
        project.method = request.method.value_or(project.method);
        project.target = request.target.value_or(project.target);
        m_services.document.replace(std::move(project));
        arrive();
    });
}

void ProjectFiles::createNew()
{
    confirmLeaving([this] {
        m_reading.abandon();
        m_services.document.replace({.name = tr("Untitled").toStdString()});
        emit m_services.navigator.pageRequested(Page::Model);
    });
}

void ProjectFiles::chooseAndOpen()
{
    QFileDialog* dialog = projectDialog(m_window, tr("Open a project"), recent());
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& path) { openOrImport({path}); });
    dialog->open();
}

void ProjectFiles::open(const QString& nameOrPath)
{
    const QString path =
        isBuiltIn(nameOrPath) ? QString() : QFileInfo(nameOrPath).absoluteFilePath();
    const auto take = [this, path](const LoadedProject& loaded) {
        m_services.document.replace(loaded.project, path);
        remember(path);
        emit m_services.navigator.pageRequested(loaded.project.outcome.empty() ? Page::Model
                                                                               : Page::Person);
        QStringList warnings;
        for (const std::string& warning : loaded.warnings) {
            warnings << sentence({warning});
        }
        if (!warnings.isEmpty()) {
            showError(&m_window, tr("Parts of the file were ignored."),
                      warnings.mid(0, 10).join('\n'));
        }
    };
    // The prompt comes after the reading, so that no edit can fall between it and the replacement.
    m_reading.start(
        tr("Opening %1").arg(QFileInfo(nameOrPath).fileName()),
        [name = nameOrPath.toStdString()](
            JobControl& control) -> Result<std::optional<LoadedProject>> {
            auto loaded = openProject(name);
            ICR_TRY(loaded);
            return control.stopped() ? std::nullopt : std::optional(*std::move(loaded));
        },
        [this, take, path](const Result<std::optional<LoadedProject>>& loaded) {
            if (!loaded) {
                showError(&m_window, tr("The project could not be opened."),
                          sentence(loaded.error()));
            } else if (*loaded) {
                confirmLeaving([take, project = **loaded] { take(project); });
            }
        });
}

void ProjectFiles::openOrImport(const QStringList& paths)
{
    static const QRegularExpression projectSuffix(R"(\.(icr|json)$)",
                                                  QRegularExpression::CaseInsensitiveOption);
    for (const QString& path : paths) {
        if (path.endsWith(".lesson", Qt::CaseInsensitive)) {
            return emit m_services.navigator.lessonRequested(path);
        }
        if (path.contains(projectSuffix) || isBuiltIn(path) || !QFileInfo::exists(path)) {
            return open(path);
        }
    }
    emit m_services.navigator.importRequested(paths);
}

void ProjectFiles::save(const Next& next)
{
    const QString& path = m_services.document.path();
    path.isEmpty() ? saveAs(next) : saveTo(path, next);
}

void ProjectFiles::saveAs(const Next& next)
{
    static const QRegularExpression unsafe(R"([/\\:*?"<>|\x00-\x1f])");
    const Document& document = m_services.document;
    QFileDialog* dialog = projectDialog(m_window, tr("Save the project"), recent());
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("icr");
    dialog->selectFile(document.path().isEmpty()
                           ? qt(document.project().name).replace(unsafe, "-") + ".icr"
                           : document.path());
    connect(dialog, &QFileDialog::fileSelected, this,
            [this, next](const QString& path) { saveTo(path, next); });
    dialog->open();
}

void ProjectFiles::saveTo(const QString& path, const Next& next)
{
    const auto project = m_services.document.snapshot();
    const std::uint64_t opening = m_services.document.timesReplaced();
    const auto written = [=, this](const Result<void>& result) {
        if (result) {
            remember(path);
            emit m_services.navigator.statusMessage(tr("Saved %1.").arg(path));
        } else {
            showError(&m_window, tr("The project could not be saved."), sentence(result.error()));
        }
        if (result && opening == m_services.document.timesReplaced()) {
            m_services.document.markSaved(project, path);
        }
        for (const Next& queued : std::exchange(m_queuedSaves, {})) {
            m_writing.isRunning() ? m_queuedSaves.push_back(queued) : queued();
        }
        if (result && next) {
            next();
        }
    };
    const Next write = [=, this] {
        m_writing.start(
            tr("Saving %1").arg(QFileInfo(path).fileName()),
            [=](JobControl&) { return writeProject(pathOf(path), *project); }, written);
    };
    m_writing.isRunning() ? m_queuedSaves.push_back(write) : write();
}

void ProjectFiles::confirmLeaving(const Next& next)
{
    if (!m_services.document.isModified()) {
        return next();
    }
    auto* box =
        new QMessageBox(QMessageBox::Question, tr("Unsaved changes"), {},
                        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    box->setTextFormat(Qt::PlainText);
    box->setText(tr("Save the changes to “%1”?")
                     .arg(m_services.document.path().isEmpty()
                              ? qt(m_services.document.project().name)
                              : QFileInfo(m_services.document.path()).fileName()));
    box->setDefaultButton(QMessageBox::Save);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box, &QMessageBox::finished, this, [this, next](int answer) {
        if (answer == QMessageBox::Save) {
            save([this, next] { confirmLeaving(next); });
        } else if (answer == QMessageBox::Discard) {
            next();
        }
    });
    box->open();
}

QStringList ProjectFiles::recent() const
{
    return m_services.settings.value("recent").toStringList();
}

void ProjectFiles::remember(const QString& path)
{
    if (path.isEmpty()) {
        return;
    }
    QStringList paths = recent();
    paths.removeAll(path);
    paths.prepend(path);
    m_services.settings.setValue("recent", paths.mid(0, mostRecent));
    emit recentChanged();
}

} // namespace icr::ui
