#include "ui/lessons/editor/LessonEditor.h"

#include "core/io/files/Files.h"
#include "core/lesson/LessonFile.h"
#include "core/lesson/Rehearsal.h"
#include "ui/export/Saving.h"
#include "ui/lessons/editor/ExerciseForm.h"
#include "ui/lessons/editor/StepsForm.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Questions.h"
#include "ui/widgets/Words.h"

#include <QDir>
#include <QLineEdit>
#include <QScreen>
#include <QScrollArea>
#include <QTabWidget>

namespace icr::ui {

LessonEditor::LessonEditor(const Services& services, std::function<SceneOnShow()> view,
                           LessonDraft draft, QString path, QWidget& window)
    : QDialog(&window), m_services(services), m_view(std::move(view)), m_draft(std::move(draft)),
      m_path(std::move(path)), m_steps(new StepsForm(m_draft)),
      m_exercise(new ExerciseForm(m_draft)), m_banner(new Banner), m_capturing(services.jobs),
      m_finishing(services.jobs)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Make a lesson[*]"));
    const auto field = [this](const char* id, const QString& purpose, QString& text) {
        auto* line = new QLineEdit(text);
        line->setObjectName(id);
        line->setPlaceholderText(purpose);
        line->setAccessibleName(purpose);
        connect(line, &QLineEdit::textEdited, this, [this, &text](const QString& typed) {
            text = typed;
            markEdited();
        });
        return line;
    };
    auto* tabs = new QTabWidget;
    auto* attempt = new QPushButton(tr("Try it"));
    QPushButton* save = primaryButton(tr("Save"));
    tabs->setObjectName("lessonParts");
    tabs->addTab(m_steps, tr("Steps"));
    tabs->addTab(scrolling(m_exercise), tr("Exercise"));
    attempt->setObjectName("tryLesson");
    save->setObjectName("saveLesson");
    m_banner->setObjectName("lessonState");
    vbox(this, {field("lessonTitle", tr("Title"), m_draft.title),
                field("lessonSummary", tr("What it is about, in one line"), m_draft.summary),
                {card(tabs, 1), 1},
                m_banner,
                hbox({Stretch{}, attempt, save})});
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }
    m_steps->refresh(0);

    connect(m_steps, &StepsForm::edited, this, &LessonEditor::markEdited);
    connect(m_steps, &StepsForm::viewRequested, this, &LessonEditor::takeStep);
    connect(m_exercise, &ExerciseForm::edited, this, &LessonEditor::markEdited);
    connect(m_exercise, &ExerciseForm::solutionRequested, this, [this] {
        capture([this](Scene scene) {
            m_draft.solution = std::move(scene);
            m_exercise->refresh();
        });
    });
    connect(attempt, &QPushButton::clicked, this, [this] { finish({}); });
    connect(save, &QPushButton::clicked, this, [this] {
        if (const auto lesson = lessonOf(m_draft); !lesson || !m_path.isEmpty()) {
            return finish(m_path);
        }
        askForFile(m_services, *this, m_draft.title, "lesson",
                   [this](const QString& chosen) { finish(chosen); });
    });
    resize(QSize(440, 600).boundedTo(window.size()));
    // As far beside the view that it is to take as the screen allows.
    move(
        std::min(window.geometry().right(), window.screen()->availableGeometry().right() - width()),
        window.geometry().top() + 60);
}

void LessonEditor::markEdited()
{
    ++m_revision;
    setWindowModified(true);
    m_banner->clear();
}

void LessonEditor::capture(const std::function<void(Scene)>& taken)
{
    const SceneOnShow shown = m_view();
    if (shown.project->outcome.empty()) {
        return m_banner->say(Tone::Info, tr("Open or draw a model with an outcome first, and go to "
                                            "the view that the step is to show."));
    }
    if (shown.project->table && !m_withTable) {
        QMessageBox* box = questionBox(
            *this, tr("The table of people"),
            tr("Should the lesson hold this project's table? Anyone who has the lesson could then "
               "read its rows.\n\nWithout it, the lesson has the equations and the person on show, "
               "simulates other people, and gives no intervals."));
        const auto answer = [this, taken](bool withTable) {
            return [this, taken, withTable] {
                m_withTable = withTable;
                capture(taken);
            };
        };
        addAnswer(*box, tr("With the table"), QMessageBox::NoRole, answer(true));
        box->setDefaultButton(
            addAnswer(*box, tr("The model only"), QMessageBox::YesRole, answer(false)));
        return box->open();
    }
    m_capturing.start(
        tr("Taking the view into the lesson"),
        [shown, withTable = m_withTable.value_or(false)](JobControl&) {
            return Result<Scene>(shown.withProject(withTable));
        },
        [this, taken](const Result<Scene>& scene) {
            if (!scene) {
                return m_banner->say(Tone::Danger, sentence(scene.error()));
            }
            taken(*scene);
            markEdited();
        });
}

void LessonEditor::takeStep(std::optional<std::size_t> step)
{
    capture([this, step](Scene scene) {
        const std::size_t place =
            std::min(step.value_or(m_draft.steps.size()), m_draft.steps.size());
        m_draft.steps.resize(std::max(m_draft.steps.size(), place + 1));
        scene.highlight = m_draft.steps[place].scene.highlight;
        m_draft.steps[place].scene = std::move(scene);
        m_steps->refresh(place);
    });
}

void LessonEditor::finish(const QString& path)
{
    m_finishing.start(
        tr("Rehearsing the lesson"),
        [draft = m_draft, path](JobControl& control) -> Result<Lesson> {
            const auto text = lessonOf(draft).map(serializeLesson);
            ICR_TRY(text);
            auto lesson = parseLesson(*text);
            ICR_TRY(lesson);
            ICR_TRY(rehearse(*lesson, control.stop()));
            if (!path.isEmpty()) {
                ICR_TRY(writeFile(pathOf(path), *text));
            }
            return lesson;
        },
        [this, path, revision = m_revision](const Result<Lesson>& lesson) {
            if (!lesson) {
                return m_banner->say(Tone::Danger, sentence(lesson.error()));
            }
            if (path.isEmpty()) {
                return emit tried(std::make_shared<const Lesson>(*lesson));
            }
            m_path = path;
            setWindowModified(revision != m_revision);
            m_banner->say(Tone::Info, tr("Saved as one file, with its model inside: %1")
                                          .arg(QDir::toNativeSeparators(path)));
            emit saved(*lesson, path);
        });
}

void LessonEditor::reject()
{
    if (!isWindowModified()) {
        return QDialog::reject();
    }
    QMessageBox* box =
        questionBox(*this, tr("Unsaved lesson"), tr("This lesson has changes that are not saved."));
    addAnswer(*box, tr("Discard them"), QMessageBox::DestructiveRole,
              [this] { QDialog::reject(); });
    box->setDefaultButton(QMessageBox::Cancel);
    box->open();
}

} // namespace icr::ui
