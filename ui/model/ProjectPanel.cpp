#include "ui/model/ProjectPanel.h"

#include "ui/widgets/Layouts.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QPlainTextEdit>

namespace icr::ui {

ProjectPanel::ProjectPanel(const Services& services)
    : m_document(services.document), m_form(new Form)
{
    m_name = m_form->addText(
        {"projectName", tr("Name"), tr("Names it in files and in the columns of a study.")},
        [this](const QString& text) {
            m_document.set(tr("Rename project"), &Project::name, text.trimmed().toStdString());
            return Result<void>();
        });
    m_title = m_form->addText(
        {"projectTitle", tr("Title"), tr("What the window and its figures call the project.")},
        [this](const QString& text) {
            m_document.set(tr("Change title"), &Project::title, text.trimmed().toStdString());
            return Result<void>();
        });
    m_title->setPlaceholderText(tr("the name"));
    addStory();
    addNumbers();
    addNote({"description", tr("Description"), tr("What the project is about.")},
            &Project::description);
    addNote({"credit", tr("Credit"), tr("Who made the data or the model.")}, &Project::credit);
    addNote({"notice", tr("Notice"),
             tr("What a reader must know before believing the results. It stays in the status "
                "bar.")},
            &Project::notice);
    vbox(this, {m_form, Stretch{}}, {.margins = {12, 10, 12, 8}});
    connect(&m_document, &Document::replaced, m_form, &Form::revert);
    connect(&m_document, &Document::changed, this, &ProjectPanel::refresh);
    refresh();
}

void ProjectPanel::addStory()
{
    const auto add = [this](const Form::Row& row, auto member) {
        return m_form->addText(row, [this, member](const QString& text) {
            m_document.edit(tr("Change the story"), [&](Project& project) {
                project.story.*member = text.simplified().toStdString();
            });
            return Result<void>();
        });
    };
    using ProjectStory = decltype(Project::story);
    m_decider = add({"decider", tr("Who decides"), tr("Who uses the classifier on people.")},
                    &ProjectStory::decider);
    m_stake = add({"stake", tr("At stake"), tr("What they refuse to those whom it rejects.")},
                  &ProjectStory::stake);
    m_decider->setPlaceholderText(tr("such as: a bank"));
    m_stake->setPlaceholderText(tr("such as: a loan"));
}

void ProjectPanel::addNumbers()
{
    m_rows = m_form->addText(
        {"rows", tr("People"),
         tr("How many people are simulated from the equations. A table brings its own.")},
        [this](const QString& text) -> Result<void> {
            const auto rows = countIn(text);
            ICR_TRY(rows);
            if (*rows < minRows || *rows > maxRows) {
                return fail("there must be from {} to {} people, not {}", minRows, maxRows, *rows);
            }
            m_document.set(tr("Change number of people"), &Project::rows, *rows);
            return {};
        });
    m_seed = m_form->addText(
        {"seed", tr("Seed"),
         tr("Every random choice follows from it, so the same seed gives the same results.")},
        [this](const QString& text) -> Result<void> {
            const auto seed = countIn(text);
            ICR_TRY(seed);
            m_document.set(tr("Change seed"), &Project::seed, Seed{*seed});
            return {};
        });
    m_maxChanges = m_form->addText(
        {"maxChanges", tr("Most changes"), tr("The most variables that one action may set.")},
        [this](const QString& text) -> Result<void> {
            std::optional<std::size_t> most;
            if (!text.trimmed().isEmpty()) {
                const auto count = countIn(text);
                ICR_TRY(count);
                most = *count;
            }
            if (most == 0U) {
                return fail("an action must be allowed to set at least 1 variable");
            }
            m_document.set(tr("Change most changes"), &Project::maxChanges, most);
            return {};
        });
    m_maxChanges->setPlaceholderText(tr("no limit"));
    m_provenSteps = new QCheckBox(tr("Only those shown to help"));
    m_form->add({"provenSteps", tr("Changes"),
                 tr("ICR then makes a change only if the table shows that it helps.")},
                m_provenSteps);
    connect(m_provenSteps, &QCheckBox::clicked, this, [this](bool on) {
        m_document.set(tr("Change which steps are allowed"), &Project::provenSteps, on);
    });
}

void ProjectPanel::addNote(const Form::Row& row, std::string Project::*member)
{
    auto* note = new QPlainTextEdit;
    note->setObjectName(row.id);
    note->setAccessibleName(row.caption);
    note->setPlaceholderText(row.purpose);
    note->setToolTip(tip(row.purpose));
    note->setTabChangesFocus(true);
    note->setUndoRedoEnabled(false);
    note->setFixedHeight(104);
    note->installEventFilter(this);
    m_form->addHeading(row.caption);
    m_form->addWide(note);
    m_notes.emplace_back(note, member);
    connect(note, &QPlainTextEdit::textChanged, this, [this, note, member, name = row.caption] {
        m_document.set(tr("Edit %1").arg(name.toLower()), member, note->toPlainText().toStdString(),
                       Merge::WithinGesture);
    });
}

bool ProjectPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::FocusOut) {
        m_document.endGesture();
    }
    return offersHistoryKey(*event);
}

void ProjectPanel::refresh()
{
    const Project& project = m_document.project();
    m_name->showValue(qt(project.name));
    m_title->showValue(qt(project.title));
    m_decider->showValue(qt(project.story.decider));
    m_stake->showValue(qt(project.story.stake));
    m_rows->showValue(project.table ? tr("%L1, from the table").arg(project.table->rowCount())
                                    : QString::number(project.rows));
    m_rows->setEnabled(!project.table);
    m_provenSteps->setChecked(project.provenSteps);
    m_form->setShown(m_provenSteps, project.table != nullptr);
    m_seed->showValue(QString::number(static_cast<std::uint64_t>(project.seed)));
    m_maxChanges->showValue(project.maxChanges ? QString::number(*project.maxChanges) : QString());
    for (const auto& [note, member] : m_notes) {
        if (note->toPlainText() != qt(project.*member)) {
            const QSignalBlocker quiet(note);
            note->setPlainText(qt(project.*member));
        }
    }
}

} // namespace icr::ui
