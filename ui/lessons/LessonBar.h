#pragma once

#include "ui/lessons/AnswerBook.h"
#include "ui/lessons/Director.h"

#include <QFrame>

class QBoxLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace icr::ui {

class Spotlight;

/// Plays a lesson below whichever page is open: its text, its buttons and its exercise.
class LessonBar : public QFrame {
    Q_OBJECT

public:
    LessonBar(const Services& services, PersonWorkspace& person, StudyWorkspace& study);

    /// The user must have agreed to leave the open project.
    void start(std::shared_ptr<const Lesson> lesson, bool hasSuccessor);
    void stop();
    AnswerBook& answers() { return m_book; }

signals:
    void solved(const QString& title);
    void successorRequested();
    void handInRequested();

private:
    QLayout* makeButtons();
    bool atExercise() const { return m_step + 1 == m_lesson->steps.size(); }
    /// The step's question comes first, over what is on show, if it has one.
    void approach(std::size_t step);
    void showChoices(const std::vector<std::string>& choices);
    void goTo(std::size_t step);
    void forgetVerdict();
    void mark(const QString& ifSolved);
    void showSolution();
    void leave();
    /// What a presenter's remote does: the next step, or else Check, Show me and the next lesson.
    void advance();
    /// Once the exercise is solved, the way on takes the place of Show me.
    void showButtons(bool solved);
    void focusNextStep();
    /// Works on the readings in the background, and reports an error in the bar.
    template <class Work, class Done>
    Director::Ready then(Work work, Done done);
    void respond(Ink ink, const QString& markup);

    Services m_services;
    Director m_director;
    AnswerBook m_book;
    std::shared_ptr<const Lesson> m_lesson;
    std::size_t m_step = 0;
    /// Whether the step is still hidden behind its question.
    bool m_asking = false;
    bool m_helped = false;
    bool m_hasSuccessor = false;
    Spotlight* m_spotlight = nullptr;
    QLabel* m_place;
    QLabel* m_text;
    QLabel* m_response;
    QBoxLayout* m_choices;
    QLineEdit* m_answer;
    QPushButton* m_back;
    QPushButton* m_next;
    QPushButton* m_check;
    QPushButton* m_solution;
    QPushButton* m_handIn;
    QPushButton* m_onward;
    bool m_marking = false;
    JobSlot m_job;
};

} // namespace icr::ui
