#include "ui/lessons/LessonBar.h"

#include "ui/lessons/Spotlight.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QShortcut>

namespace icr::ui {

LessonBar::LessonBar(const Services& services, PersonWorkspace& person, StudyWorkspace& study)
    : m_services(services), m_director(services, person, study), m_book(services),
      m_place(paragraph({}, TextStyle::Section)), m_text(paragraph({}, TextStyle::Lead)),
      m_response(paragraph()), m_choices(hbox({Stretch{1}})), m_answer(new QLineEdit),
      m_back(new QPushButton(tr("Back"))), m_next(primaryButton(tr("Next"))),
      m_check(primaryButton(tr("Check"))), m_solution(new QPushButton(tr("Show me"))),
      m_handIn(new QPushButton(tr("Hand in…"))), m_onward(primaryButton({})), m_job(services.jobs)
{
    setProperty("style", "lesson");
    m_place->setObjectName("lessonPlace");
    m_text->setObjectName("lessonText");
    m_response->setObjectName("lessonResponse");
    // Their markup is ours: a lesson's own text is escaped.
    m_text->setTextFormat(Qt::RichText);
    m_response->setTextFormat(Qt::RichText);
    QBoxLayout* words = vbox({m_place, m_text, m_choices, m_response, Stretch{}});
    words->setSpacing(2);
    m_choices->setSpacing(6);
    hbox(this, {{words, 1}, makeButtons()}, {.margins = {14, 9, 8, 7}, .spacing = 14});
    connect(&m_director, &Director::projectLost, this, &LessonBar::stop);
    connect(&m_director, &Director::readingOutdated, this, &LessonBar::forgetVerdict);
    connect(m_answer, &QLineEdit::textEdited, this, &LessonBar::forgetVerdict);
    hide();
}

QLayout* LessonBar::makeButtons()
{
    QToolButton* close = iconButton("close", tr("End the lesson"));
    close->setObjectName("lessonClose");
    m_answer->setObjectName("lessonAnswer");
    m_answer->setPlaceholderText(tr("Answer"));
    m_answer->setAccessibleName(tr("Answer"));
    m_answer->setMaximumWidth(90);
    m_back->setObjectName("lessonBack");

    m_back->setToolTip(tr("The step before (F7)"));
    m_next->setObjectName("lessonNext");

    m_next->setToolTip(tr("The next step (F8)"));
    m_check->setObjectName("lessonCheck");
    m_solution->setObjectName("lessonSolution");
    m_solution->setToolTip(tr("Let the program solve the exercise"));
    connect(m_back, &QPushButton::clicked, this, [this] { goTo(m_step - 1); });
    connect(m_next, &QPushButton::clicked, this,
            [this] { m_asking ? goTo(m_step) : approach(m_step + 1); });
    // These are the keys that a presenter's remote sends.
    for (const Qt::Key key : {Qt::Key_PageUp, Qt::Key_F7}) {
        connect(new QShortcut(key, this), &QShortcut::activated, m_back, &QPushButton::click);
    }
    for (const Qt::Key key : {Qt::Key_PageDown, Qt::Key_F8}) {
        connect(new QShortcut(key, this), &QShortcut::activated, this, &LessonBar::advance);
    }
    connect(m_check, &QPushButton::clicked, this, [this] { mark(tr("Right.")); });
    connect(m_answer, &QLineEdit::returnPressed, m_check, &QPushButton::click);
    connect(m_solution, &QPushButton::clicked, this, &LessonBar::showSolution);
    connect(close, &QToolButton::clicked, this, &LessonBar::leave);
    m_handIn->setObjectName("lessonHandIn");
    connect(m_handIn, &QPushButton::clicked, this, &LessonBar::handInRequested);
    m_onward->setObjectName("lessonOnward");
    connect(m_onward, &QPushButton::clicked, this,
            [this] { m_hasSuccessor ? emit successorRequested() : leave(); });
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    for (QWidget* control : std::initializer_list<QWidget*>{m_answer, m_solution, m_back, m_next,
                                                            m_check, m_handIn, m_onward, close}) {
        row->addWidget(control, 0, Qt::AlignVCenter);
    }
    return row;
}

void LessonBar::start(std::shared_ptr<const Lesson> lesson, bool hasSuccessor)
{
    stop();
    m_lesson = std::move(lesson);
    m_helped = false;
    m_step = 0;
    m_hasSuccessor = hasSuccessor;
    m_onward->setText(hasSuccessor ? tr("Next lesson") : tr("Finish"));

    if (m_spotlight == nullptr) {
        m_spotlight = new Spotlight(m_services.theme, *parentWidget());
    }
    show();
    approach(0);
    m_next->setFocus();
}

void LessonBar::stop()
{
    m_job.abandon();
    m_director.release();
    if (m_spotlight != nullptr) {
        m_spotlight->pointAt({});
    }
    hide();
}

void LessonBar::leave()
{
    stop();
    emit m_services.navigator.pageRequested(Page::Learn);
}

void LessonBar::advance()
{
    if (m_director.isReading() && atExercise() && !m_asking) {
        return;
    }
    QPushButton* button = m_next->isVisible()                                  ? m_next
                          : m_onward->isVisible()                              ? m_onward
                          : m_response->isVisible() && m_solution->isVisible() ? m_solution
                                                                               : m_check;
    button->click();
}

void LessonBar::showButtons(bool solved)
{
    // Focus would otherwise pass from a button that goes to the one that ends the lesson.
    const bool focused = isAncestorOf(window()->focusWidget());
    if (focused) {
        setFocus();
    }
    const bool solving = atExercise() && !m_asking;
    m_next->setText(m_asking ? tr("Reveal") : tr("Next"));
    m_next->setVisible(!solving);
    m_check->setVisible(solving);
    m_answer->setVisible(solving && m_lesson->exercise.asksForNumber());
    m_solution->setVisible(solving && !solved && m_lesson->exercise.hasSolution);
    m_handIn->setVisible(solved && !m_hasSuccessor);
    m_onward->setVisible(solved);
    restyle(*m_check, "style", solved ? "" : "primary");
    if (focused) {
        focusNextStep();
    }
}

void LessonBar::focusNextStep()
{
    for (QWidget* control : std::initializer_list<QWidget*>{m_onward, m_answer, m_next, m_check}) {
        if (control->isVisible() && control->isEnabled()) {
            return control->setFocus();
        }
    }
}

template <class Work, class Done>
Director::Ready LessonBar::then(Work work, Done done)
{
    m_job.abandon();
    m_marking = false;
    if (m_check->hasFocus()) {
        setFocus();
    }
    m_check->setEnabled(false);
    return [this, work, done](const Result<Readings>& readings) {
        m_job.start(
            tr("Working out the lesson's figures"),
            [readings, work](JobControl& control) {
                return readings.and_then([&](Readings own) {
                    own.stop = control.stop();
                    return work(own);
                });
            },
            [this, done](const auto& result) {
                m_marking = false;
                m_check->setEnabled(true);
                if (hasFocus()) {
                    focusNextStep();
                }
                result ? done(*result)
                       : respond(Ink::Danger, sentence(result.error()).toHtmlEscaped());
            });
    };
}

void LessonBar::respond(Ink ink, const QString& markup)
{
    m_response->setText(QString(R"(<span style="color: %1">%2</span>)")
                            .arg(m_services.theme.colors().of(ink).name(), markup));
    m_response->setVisible(!markup.isEmpty());
}

void LessonBar::forgetVerdict()
{
    if (!m_lesson || !atExercise() || m_asking) {
        return;
    }
    if (std::exchange(m_marking, false)) {
        m_job.abandon();
        m_check->setEnabled(true);
    }
    respond(Ink::Text, {});
    showButtons(false);
}

void LessonBar::showChoices(const std::vector<std::string>& choices)
{
    while (m_choices->count() > 1) {
        const std::unique_ptr<QLayoutItem> item(m_choices->takeAt(0));
        item->widget()->hide();
        item->widget()->setObjectName({});
        item->widget()->deleteLater();
    }
    for (const std::string& choice : choices) {
        auto* button = new QPushButton(withoutMnemonic(qt(choice)));
        button->setObjectName(QString("lessonChoice%1").arg(m_choices->count()));
        m_choices->insertWidget(m_choices->count() - 1, button);
        connect(button, &QPushButton::clicked, this, [this, choice] {
            m_book.notePrediction(m_lesson->title, m_step, choice);
            m_next->setFocus();
            goTo(m_step);
            m_place->setText(tr("%1 · you predicted: %2").arg(m_place->text(), qt(choice)));
        });
    }
}

void LessonBar::approach(std::size_t step)
{
    const std::optional<Prediction>& prediction = m_lesson->steps[step].prediction;
    if (!prediction) {
        return goTo(step);
    }
    m_job.abandon();
    m_step = step;
    m_asking = true;
    // A first question has no step before it to stand over, so it gets its own, with nothing done.
    if (step == 0) {
        Scene idle = m_lesson->steps.front().scene;
        idle.whatIf.emplace();
        idle.front = idle.truth = false;
        idle.study.reset();
        idle.view = idle.page == LessonPage::Model ? idle.view : "";
        idle.page = idle.page == LessonPage::Model ? LessonPage::Model : LessonPage::Person;
        m_spotlight->pointAt({});
        m_director.show(idle, nullptr, [](const Result<Readings>&) {});
    }
    m_place->setText(tr("%1 · predict").arg(qt(m_lesson->title)));
    m_text->setText(qt(prediction->question).toHtmlEscaped());
    respond(Ink::Text, {});
    showChoices(prediction->choices);
    m_back->setEnabled(step > 0);
    showButtons(false);
}

void LessonBar::goTo(std::size_t step)
{
    m_asking = false;
    showChoices({});
    const Scene& before = m_lesson->steps[std::exchange(m_step, step)].scene;
    const LessonStep& own = m_lesson->steps[step];
    m_place->setText(atExercise() ? tr("%1 · exercise").arg(qt(m_lesson->title))
                                  : tr("%1 · step %2 of %3")
                                        .arg(qt(m_lesson->title), QString::number(step + 1),
                                             QString::number(m_lesson->steps.size())));
    m_text->setText(*writeOut(own.text, nullptr));
    respond(Ink::Text, {});
    m_answer->clear();

    m_back->setEnabled(step > 0);
    showButtons(false);
    // A chart that stays large from step to step does not flicker.
    if (!(own.scene.enlarged && before.enlarged && own.scene.highlight == before.highlight)) {
        m_spotlight->pointAt({});
    }
    m_director.show(
        own.scene, atExercise() ? m_lesson.get() : nullptr,
        then([text = own.text](const Readings& readings) { return writeOut(text, &readings); },
             [this, control = qt(own.scene.highlight),
              enlarged = own.scene.enlarged](const QString& markup) {
                 // The next step's question may have come meanwhile.
                 if (!m_asking) {
                     m_text->setText(markup);
                 }
                 m_spotlight->pointAt(control, enlarged);
             }));
}

void LessonBar::mark(const QString& ifSolved)
{
    m_director.read([this, ifSolved](Result<Readings> readings) {
        Attempt attempt = m_director.attempt(m_lesson->asksForPlan());
        attempt.answer = m_answer->text().toStdString();
        attempt.helped = m_helped;
        if (readings) {
            readings->study = m_director.ownStudy();
        }
        then([lesson = m_lesson,
              attempt](const Readings& own) { return judge(lesson, attempt, own); },
             [this, ifSolved](const Marking& verdict) {
                 m_book.noteAttempt(m_lesson->title, verdict.attempt);
                 respond(verdict.solved ? Ink::Good : Ink::Warning,
                         "<b>" + (verdict.solved ? ifSolved : tr("Not yet.")) + "</b> " +
                             verdict.words);
                 showButtons(verdict.solved);
                 if (verdict.solved && !m_helped) {
                     emit solved(qt(m_lesson->title));
                 }
             })(readings);
        m_marking = true;
    });
}

void LessonBar::showSolution()
{
    m_helped = true;
    respond(Ink::Text, {});
    m_spotlight->pointAt({});
    m_director.show(
        m_lesson->exercise.solution, nullptr,
        then([lesson = m_lesson](
                 const Readings& readings) { return rightAnswer(lesson->exercise, readings); },
             [this](const QString& answer) {
                 m_answer->setText(answer);
                 m_spotlight->pointAt(qt(m_lesson->exercise.solution.highlight));
                 mark(tr("A solution."));
             }));
}

} // namespace icr::ui
