#include "ui/study/ProjectChoices.h"

#include "core/io/project/BuiltInProjects.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFileDialog>
#include <QPushButton>

namespace icr::ui {
namespace {

QString shortened(const QWidget& widget, const QString& text)
{
    const QFontMetrics metrics = widget.fontMetrics();
    const int room = 11 * metrics.height();
    const QString all = text.simplified();
    const qsizetype gap =
        metrics.horizontalAdvance(all) > room
            ? all.lastIndexOf(' ', metrics.elidedText(all, Qt::ElideRight, room).size())
            : -1;
    return withoutMnemonic((gap < 0 ? QString() : all.left(gap) + '\n') +
                           metrics.elidedText(all.mid(gap + 1), Qt::ElideRight, room));
}

} // namespace

ProjectChoices::ProjectChoices(const Services& services)
    : m_document(services.document), m_boxes(new QVBoxLayout), m_open(addBox({}, {})),
      m_titling(services.jobs)
{
    m_open->setObjectName("openProject");
    std::vector<std::string> names = studyModelNames();
    for (const BuiltInProject& project : builtInProjects()) {
        if (std::ranges::count(names, project.name) == 0) {
            names.emplace_back(project.name);
        }
    }
    for (const std::string& name : names) {
        m_entries.push_back(
            {name,
             addBox(qt(name),
                    m_entries.size() < studyModelNames().size()
                        ? tr("%1, one of the five models of the published study").arg(qt(name))
                        : tr("%1, a built-in project").arg(qt(name)))});
    }
    auto* add = new QPushButton(tr("Add project files…"));
    m_boxes->setSpacing(3);
    vbox(this, {m_boxes, add}, {.margins = noMargins});
    connect(add, &QPushButton::clicked, this, &ProjectChoices::chooseFiles);
    connect(&m_document, &Document::changed, this, &ProjectChoices::followDocument);
    followDocument();
}

void ProjectChoices::showEvent(QShowEvent* /*event*/)
{
    using Titles = std::map<std::string, QString>;
    if (std::exchange(m_titled, true)) {
        return;
    }
    m_titling.start(
        tr("Reading the built-in projects"),
        [](JobControl&) -> Result<Titles> {
            Titles titles;
            for (const BuiltInProject& builtIn : builtInProjects()) {
                const auto loaded = parseProject(builtIn.bytes);
                ICR_TRY(loaded);
                titles[loaded->project.name] = qt(loaded->project.title);
            }
            return titles;
        },
        [this](const Result<Titles>& titles) {
            for (const auto& [name, title] : titles.value_or(Titles())) {
                entryFor(name).box->setText(shortened(*this, title));
            }
        });
}

QCheckBox* ProjectChoices::addBox(const QString& text, const QString& explanation)
{
    auto* box = new QCheckBox(shortened(*this, text));
    box->setObjectName(text);
    box->setToolTip(tip(explanation));
    m_boxes->addWidget(box);
    connect(box, &QCheckBox::clicked, this, &ProjectChoices::edited);
    return box;
}

void ProjectChoices::followDocument()
{
    const QString name = qt(shownNameOf(m_document.project()));
    m_open->setVisible(m_document.timesReplaced() > 0);
    m_open->setText(shortened(*this, tr("Open: %1").arg(name.isEmpty() ? tr("Untitled") : name)));
    m_open->setToolTip(tip(tr("The project in this window, with its unsaved changes")));
}

void ProjectChoices::readInto(StudyChoice& choice) const
{
    choice.openProject = m_open->isChecked();
    choice.projects.clear();
    for (const Entry& entry : m_entries) {
        if (entry.box->isChecked()) {
            choice.projects.push_back(entry.nameOrPath);
        }
    }
}

void ProjectChoices::tick(const StudyChoice& choice)
{
    m_open->setChecked(choice.openProject);
    for (const std::string& nameOrPath : choice.projects) {
        entryFor(nameOrPath);
    }
    for (const Entry& entry : m_entries) {
        entry.box->setChecked(std::ranges::count(choice.projects, entry.nameOrPath) > 0);
    }
}

const ProjectChoices::Entry& ProjectChoices::entryFor(const std::string& nameOrPath)
{
    const auto found = std::ranges::find(m_entries, nameOrPath, &Entry::nameOrPath);
    return found != m_entries.end()
               ? *found
               : m_entries.emplace_back(Entry{
                     nameOrPath, addBox(QFileInfo(qt(nameOrPath)).fileName(), qt(nameOrPath))});
}

void ProjectChoices::addFile(const QString& path)
{
    entryFor(QFileInfo(path).absoluteFilePath().toStdString()).box->setChecked(true);
    emit edited();
}

void ProjectChoices::chooseFiles()
{
    auto* dialog = new QFileDialog(window(), tr("Add projects to the study"), {},
                                   tr("ICR projects (*.icr);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, [this](const QStringList& paths) {
        for (const QString& path : paths) {
            addFile(path);
        }
    });
    dialog->open();
}

} // namespace icr::ui
