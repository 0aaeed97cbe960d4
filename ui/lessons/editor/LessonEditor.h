#pragma once

#include "ui/lessons/editor/LessonDraft.h"
#include "ui/lessons/editor/SceneOnShow.h"

#include <QDialog>

namespace icr::ui {

class Banner;
class ExerciseForm;
class StepsForm;

/// A small window beside the main one, in which a lesson is made from what that shows. It deletes
/// itself when closed.
class LessonEditor : public QDialog {
    Q_OBJECT

public:
    /// The path is empty for a new lesson.
    LessonEditor(const Services& services, std::function<SceneOnShow()> view, LessonDraft draft,
                 QString path, QWidget& window);

    /// Asks first if there is anything to lose.
    void reject() override;

signals:
    void tried(const std::shared_ptr<const icr::Lesson>& lesson);
    void saved(const icr::Lesson& lesson, const QString& path);

private:
    void capture(const std::function<void(Scene)>& taken);
    void takeStep(std::optional<std::size_t> step);
    /// Reads the draft back as a student's program would, and rehearses it. With a path, it is
    /// written there.
    void finish(const QString& path);
    void markEdited();

    Services m_services;
    std::function<SceneOnShow()> m_view;
    LessonDraft m_draft;
    QString m_path;
    /// Unset until the user has been asked.
    std::optional<bool> m_withTable;
    std::uint64_t m_revision = 0;
    StepsForm* m_steps;
    ExerciseForm* m_exercise;
    Banner* m_banner;
    JobSlot m_capturing;
    JobSlot m_finishing;
};

} // namespace icr::ui
