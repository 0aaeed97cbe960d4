#pragma once

#include "ui/lessons/editor/LessonDraft.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace icr::ui {

/// The live figures that an author is offered: each name, and what it is.
std::vector<std::pair<QString, QString>> offeredFigures();

/// Edits what a draft's exercise lets students change, and how it is checked.
class ExerciseForm : public QWidget {
    Q_OBJECT

public:
    /// The draft must outlive it.
    explicit ExerciseForm(LessonDraft& draft);

    /// After the draft has changed from outside.
    void refresh();

signals:
    void edited();
    void solutionRequested();

private:
    QWidget* makeCheck(std::size_t at);

    LessonDraft& m_draft;
    std::map<Aspect, QCheckBox*> m_changes;
    QVBoxLayout* m_checks;
    QLineEdit* m_praise;
    QPushButton* m_solution;
};

} // namespace icr::ui
