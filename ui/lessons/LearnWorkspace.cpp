#include "ui/lessons/LearnWorkspace.h"

#include "core/lesson/LessonFile.h"
#include "core/lesson/Rehearsal.h"
#include "ui/export/Saving.h"
#include "ui/help/Manual.h"
#include "ui/jobs/Counting.h"
#include "ui/lessons/LessonBar.h"
#include "ui/lessons/MarksDialog.h"
#include "ui/lessons/editor/LessonEditor.h"
#include "ui/services/FileChoice.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QDir>
#include <QScrollArea>
#include <QSettings>
#include <ranges>

namespace icr::ui {

LearnWorkspace::LearnWorkspace(const Services& services, PersonWorkspace& person,
                               StudyWorkspace& study)
    : Workspace(Page::Learn), m_services(services), m_person(person), m_study(study),
      m_bar(new LessonBar(services, person, study)), m_glossary(new ManualView),
      m_list(new QVBoxLayout), m_loading(services.jobs), m_opening(services.jobs),
      m_marking(services.jobs)
{
    auto* open = new QPushButton(icon("open"), tr("Open a lesson…"));
    auto* present = new QPushButton(icon("play"), tr("Presentation mode"));
    open->setToolTip(tip(tr("A .lesson file. You can also drop one on the window.")));
    present->setToolTip(
        tip(tr("Full screen, with large type and no side panels. F11 switches it on and off.")));
    connect(open, &QPushButton::clicked, this, &LearnWorkspace::chooseLesson);
    connect(present, &QPushButton::clicked, this,
            [this] { m_services.theme.setPresenting(!m_services.theme.presenting()); });
    QBoxLayout* head = hbox({{label(tr("Lessons"), TextStyle::Title), 1}, open, present});
    QWidget* lessons =
        vboxWidget({head, makeClassRow(), m_list, Stretch{}}, {.margins = {0, 0, 4, 0}});
    hbox(this, {{scrolling(lessons), 3}, {card(m_glossary), 2}},
         {.margins = {20, 14, 14, 14}, .spacing = 12});
    connect(&services.navigator, &Navigator::lessonRequested, this, &LearnWorkspace::openLesson);
    connect(&services.navigator, &Navigator::answersRequested, this, &LearnWorkspace::markAnswers);
    connect(m_bar, &LessonBar::successorRequested, this, [this] { start(m_successor); });
    loadBuiltIn();
}

QLayout* LearnWorkspace::makeClassRow()
{
    QPushButton* make = linkButton("makeLesson", tr("Make a lesson…"));
    QPushButton* handIn = linkButton("handIn", tr("Hand in my answers…"));
    QPushButton* mark = linkButton("markAnswers", tr("Mark a folder of answers…"));
    connect(make, &QPushButton::clicked, this, [this] { edit({}, {}); });
    connect(handIn, &QPushButton::clicked, this, [this] {
        m_bar->answers().handIn(*window(), [this] {
            m_services.settings.remove("solved");
            std::ranges::for_each(findChildren<QLabel*>("solvedMark"), &QLabel::hide);
        });
    });
    connect(m_bar, &LessonBar::handInRequested, handIn, &QPushButton::click);
    connect(mark, &QPushButton::clicked, this, [this] {
        askForFolder(m_services, *this, tr("Choose the folder of answers"),
                     [this](const QString& folder) { markAnswers({folder}); });
    });
    return hbox({handIn, Stretch{}, make, Spacing{12}, mark});
}

bool LearnWorkspace::mayClose()
{
    return !m_editor || m_editor->close();
}

void LearnWorkspace::edit(const LessonDraft& draft, const QString& path)
{
    if (!mayClose()) {
        return;
    }
    m_editor = new LessonEditor(
        m_services, [this] { return sceneOnShow(m_services, m_person, m_study); }, draft, path,
        *window());
    connect(m_editor, &LessonEditor::tried, this, &LearnWorkspace::start);
    connect(m_editor, &LessonEditor::saved, this, &LearnWorkspace::remember);
    m_editor->show();
    if (!m_services.document.project().outcome.empty()) {
        emit m_services.navigator.pageRequested(Page::Person);
    }
}

void LearnWorkspace::editFile(const QString& path)
{
    m_opening.start(
        tr("Reading the lesson"),
        [path](JobControl&) { return readLesson(pathOf(path)).and_then(withProjectsInside); },
        [this, path](const Result<Lesson>& lesson) {
            lesson ? edit(draftOf(*lesson), path)
                   : showError(window(), tr("The lesson could not be opened."),
                               sentence(lesson.error()));
        });
}

void LearnWorkspace::markAnswers(const QStringList& paths)
{
    m_marking.start(
        tr("Marking the answers"),
        [paths, own = m_services.settings.value("lessons").toStringList(),
         builtIn = m_builtIn](JobControl& control) {
            std::vector<std::shared_ptr<const Lesson>> lessons;
            // The latest of the lecturer's own comes first.
            for (const QString& path : own | std::views::reverse) {
                if (const auto lesson = readLesson(pathOf(path))) {
                    lessons.push_back(std::make_shared<const Lesson>(*lesson));
                }
            }
            lessons.insert(lessons.end(), builtIn.begin(), builtIn.end());
            std::vector<std::filesystem::path> places;
            std::ranges::transform(paths, std::back_inserter(places), pathOf);
            return markClass(places, std::move(lessons), countingInto(control));
        },
        [this](const Result<std::vector<StudentMark>>& marks) {
            if (marks) {
                showMarks(m_services, *window(), *marks);
            } else if (marks.error().kind != ErrorKind::Cancelled) {
                showError(window(), tr("The answers could not be marked."),
                          sentence(marks.error()));
            }
        });
}

void LearnWorkspace::remember(const Lesson& lesson, const QString& path)
{
    constexpr qsizetype mostRemembered = 20;
    QStringList paths = m_services.settings.value("lessons").toStringList();
    paths.removeAll(path);
    paths << path;
    m_services.settings.setValue("lessons", paths.last(std::min(paths.size(), mostRemembered)));
    addOwn(lesson, path);
}

QWidget* LearnWorkspace::companion() const
{
    return m_bar;
}

void LearnWorkspace::showEvent(QShowEvent* /*event*/)
{
    if (m_glossary->source().fileName() != "glossary.md") {
        m_glossary->showPage("glossary.md");
    }
}

void LearnWorkspace::loadBuiltIn()
{
    using Lessons = std::map<QString, Lesson>;
    m_loading.start(
        tr("Reading the lessons"),
        [](JobControl&) -> Result<Lessons> {
            Lessons lessons;
            for (const QFileInfo& entry : QDir(":/lessons").entryInfoList()) {
                QFile file(entry.filePath());
                const auto lesson =
                    parseLesson(file.open(QFile::ReadOnly) ? file.readAll().toStdString() : "");
                if (!lesson) {
                    return failAt(entry.fileName().toStdString(), lesson.error());
                }
                lessons[entry.baseName()] = *lesson;
            }
            return lessons;
        },
        [this](const Result<Lessons>& lessons) {
            if (!lessons) {
                return m_list->addWidget(paragraph(sentence(lessons.error()), TextStyle::Error));
            }
            for (const auto& [name, lesson] : *lessons) {
                m_builtIn.push_back(std::make_shared<const Lesson>(lesson));
                addCard(lesson, name, QString::number(m_builtIn.size()),
                        [this, own = m_builtIn.back()] { start(own); });
            }
            loadOwn();
        });
}

void LearnWorkspace::loadOwn()
{
    using Lessons = std::vector<std::pair<QString, Lesson>>;
    m_loading.start(
        tr("Reading the lessons"),
        [paths =
             m_services.settings.value("lessons").toStringList()](JobControl&) -> Result<Lessons> {
            Lessons lessons;
            for (const QString& path : paths) {
                if (const auto lesson = readLesson(pathOf(path))) {
                    lessons.emplace_back(path, *lesson);
                }
            }
            return lessons;
        },
        [this](const Result<Lessons>& lessons) {
            for (const auto& [path, lesson] : lessons.value_or(Lessons())) {
                addOwn(lesson, path);
            }
        });
}

void LearnWorkspace::addOwn(const Lesson& lesson, const QString& path)
{
    auto* change = new QPushButton(tr("Edit"));
    change->setObjectName("edit " + path);
    connect(change, &QPushButton::clicked, this, [this, path] { editFile(path); });
    addCard(
        lesson, path, "+", [this, path] { openLesson(path); }, change);
}

void LearnWorkspace::addCard(const Lesson& lesson, const QString& key, const QString& mark,
                             const std::function<void()>& begun, QWidget* extra)
{
    const QString name = "lesson " + key;
    if (const auto* earlier = findChild<QPushButton*>(name)) {
        delete earlier->parentWidget();
    }
    const QString title = qt(lesson.title);
    QLabel* number = label(mark, TextStyle::Title);
    QLabel* done = label(tr("Solved"), TextStyle::Section);
    auto* begin = new QPushButton(tr("Start"));
    number->setMinimumWidth(22);
    begin->setObjectName(name);
    begin->setAccessibleName(tr("Start %1").arg(title));
    connect(begin, &QPushButton::clicked, this, begun);
    QBoxLayout* words = vbox(
        {paragraph(title, TextStyle::Heading), paragraph(qt(lesson.summary), TextStyle::Muted)});
    words->setSpacing(1);
    QFrame* frame = card();
    QBoxLayout* row = hbox(frame, {number, {words, 1}, done, begin}, {.margins = {14, 12, 12, 12}});
    if (extra != nullptr) {
        row->insertWidget(3, extra);
    }
    m_list->addWidget(frame);

    done->setObjectName("solvedMark");
    done->setVisible(m_services.settings.value("solved").toStringList().contains(title));
    connect(m_bar, &LessonBar::solved, done, [this, done, title](const QString& solved) {
        if (solved == title && done->isHidden()) {
            done->show();
            m_services.settings.setValue(
                "solved", m_services.settings.value("solved").toStringList() << title);
        }
    });
}

void LearnWorkspace::chooseLesson()
{
    askToOpen(m_services, *this, tr("Open a lesson"), tr("Lessons (*.lesson)"),
              [this](const QString& path) { openLesson(path); });
}

void LearnWorkspace::openLesson(const QString& path)
{
    struct Rehearsed {
        Lesson lesson;
        Result<void> soundness;
    };
    m_opening.start(
        tr("Reading the lesson"),
        [path](JobControl& control) {
            return readLesson(pathOf(path)).map([&](const Lesson& lesson) {
                return Rehearsed{lesson, rehearse(lesson, control.stop())};
            });
        },
        [this, path = QFileInfo(path).absoluteFilePath()](const Result<Rehearsed>& read) {
            if (!read) {
                return showError(window(), tr("The lesson could not be opened."),
                                 sentence(read.error()));
            }
            remember(read->lesson, path);
            start(std::make_shared<const Lesson>(read->lesson));
            if (!read->soundness) {
                showError(window(), tr("The lesson has a mistake."),
                          sentence(read->soundness.error()));
            }
        });
}

void LearnWorkspace::start(const std::shared_ptr<const Lesson>& lesson)
{
    emit m_services.navigator.leaveRequested([this, lesson] {
        const auto place = std::ranges::find(m_builtIn, lesson);
        m_successor = m_builtIn.end() - place > 1 ? *std::next(place) : nullptr;
        m_bar->start(lesson, m_successor != nullptr);
    });
}

} // namespace icr::ui
