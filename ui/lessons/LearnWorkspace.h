#pragma once

#include "core/lesson/Lesson.h"
#include "ui/services/Workspace.h"

#include <QPointer>

class QBoxLayout;

namespace icr::ui {

class LessonBar;
class LessonEditor;
class ManualView;
class PersonWorkspace;
class StudyWorkspace;
struct LessonDraft;

/// The list of lessons, and the glossary.
class LearnWorkspace : public Workspace {
    Q_OBJECT

public:
    LearnWorkspace(const Services& services, PersonWorkspace& person, StudyWorkspace& study);

    QWidget* companion() const override;
    bool mayClose() override;

    /// Adds a lesson file to the list, and starts it.
    void openLesson(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeClassRow();
    void edit(const LessonDraft& draft, const QString& path);
    void editFile(const QString& path);
    void markAnswers(const QStringList& paths);
    void remember(const Lesson& lesson, const QString& path);
    void loadBuiltIn();
    void loadOwn();
    void chooseLesson();
    void addCard(const Lesson& lesson, const QString& key, const QString& mark,
                 const std::function<void()>& begun, QWidget* extra = nullptr);
    /// Its file is read again for each start, since its author may be at work on it.
    void addOwn(const Lesson& lesson, const QString& path);
    void start(const std::shared_ptr<const Lesson>& lesson);

    Services m_services;
    PersonWorkspace& m_person;
    StudyWorkspace& m_study;
    QPointer<LessonEditor> m_editor;
    LessonBar* m_bar;
    ManualView* m_glossary;
    QBoxLayout* m_list;
    std::vector<std::shared_ptr<const Lesson>> m_builtIn;
    /// What follows the lesson that is played. Null after the last, and after one of the user's
    /// own.
    std::shared_ptr<const Lesson> m_successor;
    JobSlot m_loading;
    JobSlot m_opening;
    JobSlot m_marking;
};

} // namespace icr::ui
