#include "ui/lessons/AnswerBook.h"

#include "ui/export/Saving.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QDialog>
#include <QLineEdit>
#include <QSettings>

namespace icr::ui {

AnswerBook::AnswerBook(const Services& services)
    : m_services(services),
      m_answers(parseAnswers(services.settings.value("answers").toString().toStdString())
                    .value_or(Answers()))
{
}

void AnswerBook::store()
{
    m_services.settings.setValue("answers", qt(serializeAnswers(m_answers)));
}

void AnswerBook::notePrediction(const std::string& lesson, std::size_t step,
                                const std::string& choice)
{
    m_answers.workOn(lesson).predictions.try_emplace(step, choice);
    store();
}

void AnswerBook::noteAttempt(const std::string& lesson, Attempt attempt)
{
    std::vector<Attempt>& attempts = m_answers.workOn(lesson).attempts;
    attempt.helped = attempt.helped || std::ranges::any_of(attempts, &Attempt::helped);
    if (attempts.empty() || attempts.back() != attempt) {
        attempts.push_back(std::move(attempt));
        store();
    }
}

void AnswerBook::handIn(QWidget& window, std::function<void()> onForgotten)
{
    QStringList lines;
    for (const LessonWork& work : m_answers.work) {
        lines << QObject::tr("%1: attempts %2, predictions %3")
                     .arg(qt(work.lesson), QString::number(work.attempts.size()),
                          QString::number(work.predictions.size()));
    }
    auto* dialog = new QDialog(&window);
    auto* name = new QLineEdit(qt(m_answers.student));
    auto* forget = new QPushButton(QObject::tr("Forget my answers"));
    auto* cancel = new QPushButton(QObject::tr("Cancel"));
    QPushButton* save = primaryButton(QObject::tr("Save…"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Hand in your answers"));
    name->setObjectName("studentName");
    name->setPlaceholderText(QObject::tr("Your name"));
    name->setAccessibleName(name->placeholderText());
    forget->setObjectName("forgetAnswers");
    forget->setToolTip(tip(QObject::tr("For the next person at this computer")));
    forget->setEnabled(!lines.isEmpty());
    save->setObjectName("saveAnswers");
    save->setDefault(true);
    vbox(dialog,
         {paragraph(
              lines.isEmpty()
                  ? QObject::tr("You have not checked any exercise yet.")
                  : QObject::tr("One file for your lecturer, with your name and every attempt.")),
          paragraph(lines.join('\n'), TextStyle::Muted), name,
          hbox({forget, Stretch{}, cancel, save})});

    const auto follow = [name, save, any = !lines.isEmpty()] {
        save->setEnabled(any && !name->text().trimmed().isEmpty());
    };
    follow();
    QObject::connect(name, &QLineEdit::textChanged, dialog, follow);
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(forget, &QPushButton::clicked, dialog,
                     [this, dialog, onForgotten = std::move(onForgotten)] {
                         m_answers = {};
                         store();
                         onForgotten();
                         dialog->reject();
                     });
    QObject::connect(save, &QPushButton::clicked, dialog, [this, dialog, name, &window] {
        m_answers.student = name->text().simplified().toStdString();
        store();
        dialog->accept();
        saveAs(m_services, window, qt(m_answers.student), "answers",
               [answers = m_answers] { return serializeAnswers(answers); });
    });
    dialog->open();
}

} // namespace icr::ui
