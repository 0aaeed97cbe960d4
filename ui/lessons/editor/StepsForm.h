#pragma once

#include "ui/lessons/editor/LessonDraft.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace icr::ui {

/// Lists a draft's steps, and edits the words of the chosen one.
class StepsForm : public QWidget {
    Q_OBJECT

public:
    /// The draft must outlive it.
    explicit StepsForm(LessonDraft& draft);

    /// After the draft has changed from outside.
    void refresh(std::size_t chosen);

signals:
    void edited();
    /// The view is to become the scene of this step, or else of a new one.
    void viewRequested(std::optional<std::size_t> step);

private:
    QWidget* makeDetails();
    QLayout* makeTools();
    std::size_t chosen() const;
    QString entryOf(std::size_t step) const;
    void showChosen();
    void takeWords();
    void move(int by);

    LessonDraft& m_draft;
    QListWidget* m_list;
    QPlainTextEdit* m_text;
    QLineEdit* m_question;
    QLineEdit* m_choices;
    QComboBox* m_highlight;
    QWidget* m_details;
};

} // namespace icr::ui
