#include "ui/shell/ProjectFiles.h"

#include "core/base/Text.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/WorkFile.h"
#include "core/notebook/SpareColumns.h"
#include "ui/shell/ShareDialog.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Questions.h"
#include "ui/widgets/Words.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>

namespace icr::ui {
namespace {

constexpr qsizetype mostRecent = 8;

QString projectFilter()
{
    return ProjectFiles::tr("ICR projects (*.icr);;All files (*)");
}

QString folderOfLast(const QStringList& recent)
{
    return recent.isEmpty() ? QString() : QFileInfo(recent.first()).path();
}

bool isBuiltIn(const QString& name)
{
    return std::ranges::count(builtInProjects(), name.toStdString(), &BuiltInProject::name) > 0;
}

} // namespace

struct ProjectFiles::Opening {
    /// Empty for a built-in project.
    QString path;
    LoadedWork work;
    /// It drops no column unless the user is to be offered that.
    TrimmedWork trimmed;
};

ProjectFiles::ProjectFiles(const Services& services, QWidget& window)
    : m_services(services), m_window(window), m_reading(services.jobs), m_saver(services, window)
{
    connect(&m_saver, &ProjectSaver::saved, this, &ProjectFiles::remember);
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
    if (!invalidatedBy(*request.project, m_services.document.project()).scenario()) {
        return arrive();
    }
    const auto openRun = [this, request, arrive] {
        confirmUnsaved(Study::Stays, [this, request, arrive] {
            Project project = *request.project;
            project.method = request.method.value_or(project.method);
            project.target = request.target.value_or(project.target);
            project.aim = request.target ? std::nullopt : project.aim;
            m_services.document.replaceKeepingStudy(std::move(project));
            arrive();
        });
    };
    if (m_services.document.path().isEmpty()) {
        return openRun();
    }
    QMessageBox* box = questionBox(
        m_window, tr("Open the study's run"),
        tr("%1 belongs to a run whose people, model or rules differ from those of “%2”.\n\n"
           "Open that run as a separate project? File > Open recent brings you back to “%2” and "
           "its pinned plans.")
            .arg(request.name, m_services.document.title()));
    box->setDefaultButton(addAnswer(*box, tr("Open the run"), QMessageBox::AcceptRole, openRun));
    box->open();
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
    auto* dialog =
        new QFileDialog(&m_window, tr("Open a project"), folderOfLast(recent()), projectFilter());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& path) { openOrImport({path}); });
    dialog->open();
}

void ProjectFiles::open(const QString& nameOrPath)
{
    const QString path =
        isBuiltIn(nameOrPath) ? QString() : QFileInfo(nameOrPath).absoluteFilePath();
    // The prompt comes after the reading, so that no edit can fall between it and the replacement.
    m_reading.start(
        tr("Opening %1").arg(QFileInfo(nameOrPath).fileName()),
        [name = nameOrPath.toStdString(),
         path](JobControl& control) -> Result<std::optional<Opening>> {
            auto loaded = openWork(name);
            ICR_TRY(loaded);
            Opening opening{path, *std::move(loaded)};
            // A project without an outcome has no model yet that could tell what is spare.
            if (const LoadedWork& work = opening.work;
                work.mayHoldUnchosenColumns && !work.project.outcome.empty()) {
                opening.trimmed = withoutSpareColumns(work.project, work.notebook);
            }
            return control.stopped() ? std::nullopt : std::optional(std::move(opening));
        },
        [this](const Result<std::optional<Opening>>& loaded) {
            if (!loaded) {
                showError(&m_window, tr("The project could not be opened."),
                          sentence(loaded.error()));
            } else if (*loaded) {
                confirmLeaving([this, opening = **loaded] { offerToDropColumns(opening); });
            }
        });
}

void ProjectFiles::offerToDropColumns(const Opening& opening)
{
    const std::vector<std::string>& spare = opening.trimmed.droppedColumns;
    if (spare.empty()) {
        return take(opening, false);
    }
    const bool one = spare.size() == 1;
    QMessageBox* box = questionBox(
        m_window, tr("Unused columns"),
        (one ? tr("“%1” holds a column that its model does not use: %2.\n\nAnyone with the file "
                  "can read it. Dropping it changes no result, and it leaves the file when you "
                  "save.")
             : tr("“%1” holds columns that its model does not use: %2.\n\nAnyone with the file can "
                  "read them. Dropping them changes no result, and they leave the file when you "
                  "save."))
            .arg(QFileInfo(opening.path).fileName(), qt(quoteList(spare))));
    addAnswer(*box, one ? tr("Keep it") : tr("Keep them"), QMessageBox::NoRole,
              [this, opening] { take(opening, false); });
    box->setDefaultButton(addAnswer(*box, one ? tr("Drop it") : tr("Drop them"),
                                    QMessageBox::YesRole,
                                    [this, opening] { take(opening, true); }));
    box->open();
}

void ProjectFiles::take(const Opening& opening, bool trimmed)
{
    const LoadedWork& work = opening.work;
    // Saving over a file that was read only in part would lose the rest of it.
    const bool isWhole = work.warnings.empty();
    m_services.document.replace(work.project, trimmed ? opening.trimmed.notebook : work.notebook,
                                isWhole ? DocumentFile{opening.path, work.stamp} : DocumentFile());
    if (trimmed) {
        m_services.document.apply(tr("drop unused columns"), opening.trimmed.project);
    }
    remember(opening.path);
    emit m_services.navigator.pageRequested(!work.project.outcome.empty() ? Page::Person
                                            : work.project.variables.empty() && work.notebook.study
                                                ? Page::Study
                                                : Page::Model);
    if (!isWhole) {
        showError(&m_window,
                  tr("Parts of the file were ignored. The rest is open as a copy, so that saving "
                     "does not lose them."),
                  sentences(work.warnings).mid(0, 10).join('\n'));
    }
}

void ProjectFiles::openOrImport(const QStringList& paths)
{
    static const QRegularExpression projectSuffix(R"(\.(icr|json)$)",
                                                  QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression modelSuffix(R"(\.(onnx|ubj|pkl|pickle|joblib)$)",
                                                QRegularExpression::CaseInsensitiveOption);
    if (std::ranges::any_of(paths, [](const QString& path) {
            return path.endsWith(".answers", Qt::CaseInsensitive) ||
                   (!isBuiltIn(path) && QFileInfo(path).isDir());
        })) {
        return emit m_services.navigator.answersRequested(paths);
    }
    for (const QString& path : paths) {
        if (path.endsWith(".lesson", Qt::CaseInsensitive)) {
            return emit m_services.navigator.lessonRequested(path);
        }
        if (path.contains(modelSuffix)) {
            return emit m_services.navigator.classifierRequested(path);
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

SaveQuestion ProjectFiles::saveQuestion(const QString& prompt, const QString& nameEnd) const
{
    static const QRegularExpression unsafe(R"([/\\:*?"<>|\x00-\x1f])");
    const Document& document = m_services.document;
    const QFileInfo file(document.path());
    const bool hasFile = !document.path().isEmpty();
    const QString name = hasFile ? file.completeBaseName() : document.title().replace(unsafe, "-");
    return {prompt, projectFilter(), hasFile ? file.path() : folderOfLast(recent()),
            name + nameEnd + ".icr", "icr"};
}

void ProjectFiles::saveAs(const Next& next)
{
    askToSave(m_window, saveQuestion(tr("Save the project"), {}),
              [this, next](const QString& path) { saveTo(path, next); });
}

void ProjectFiles::share()
{
    (new ShareDialog(m_services, saveQuestion(tr("Save a copy to share"), tr("-shared")), m_window))
        ->open();
}

void ProjectFiles::confirmLeaving(const Next& next)
{
    if (!m_services.document.isStudyRunning()) {
        return confirmUnsaved(Study::Goes, next);
    }
    QMessageBox* box =
        questionBox(m_window, tr("Unfinished study"),
                    tr("A study is still running. What it has done so far would be lost."));
    addAnswer(*box, tr("Stop the study"), QMessageBox::DestructiveRole,
              [this, next] { confirmUnsaved(Study::Goes, next); });
    box->button(QMessageBox::Cancel)->setText(tr("Let it run"));
    box->setDefaultButton(QMessageBox::Cancel);
    box->open();
}

void ProjectFiles::confirmUnsaved(Study study, const Next& next)
{
    const Document& document = m_services.document;
    const bool losesStudy = study == Study::Goes && document.hasUnsavedStudy();
    if (!document.isModifiedBesideStudy() && !losesStudy) {
        return next();
    }
    const QString text = !losesStudy ? tr("Save the changes to the project “%1”?")
                         : document.isModifiedBesideStudy()
                             ? tr("Save the changes to the project “%1”, and the study's results?")
                             : tr("Save the study's results with “%1”?");
    QMessageBox* box = questionBox(m_window, tr("Unsaved changes"), text.arg(document.title()));
    box->setStandardButtons(QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box->setDefaultButton(QMessageBox::Save);
    connect(box, &QMessageBox::finished, this, [this, study, next](int answer) {
        if (answer == QMessageBox::Save) {
            save([this, study, next] { confirmUnsaved(study, next); });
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
