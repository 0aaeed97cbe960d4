#include "ui/lessons/editor/StepsForm.h"

#include "ui/lessons/editor/ExerciseForm.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>

namespace icr::ui {

StepsForm::StepsForm(LessonDraft& draft)
    : m_draft(draft), m_list(new QListWidget), m_text(new QPlainTextEdit),
      m_question(new QLineEdit), m_choices(new QLineEdit), m_highlight(new QComboBox),
      m_details(makeDetails())
{
    QPushButton* add = primaryButton(tr("Add this view as a step"));
    add->setObjectName("addLessonStep");
    add->setToolTip(tip(tr("The open project, with the page, the person and the plan on show")));
    m_list->setObjectName("lessonSteps");
    m_list->setAccessibleName(tr("Steps"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setMinimumHeight(70);
    m_list->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    vbox(this, {add, {m_list, 1}, {m_details, 2}});
    connect(add, &QPushButton::clicked, this, [this] { emit viewRequested(std::nullopt); });
    connect(m_list, &QListWidget::currentRowChanged, this, &StepsForm::showChosen);
    showChosen();
}

QLayout* StepsForm::makeTools()
{
    QPushButton* up = linkButton("stepUp", tr("Earlier"));
    QPushButton* down = linkButton("stepDown", tr("Later"));
    QPushButton* retake = linkButton("retakeStep", tr("Use this view"));
    QPushButton* remove = linkButton("removeStep", tr("Remove"));
    QPushButton* insert = linkButton("insertFigure", tr("Insert a figure"));
    auto* figures = new QMenu(insert);
    auto offered = offeredFigures();
    offered.insert(offered.begin(),
                   {{"action", tr("The plan")}, {"q", tr("The chance before acting")}});
    for (const auto& [name, words] : offered) {
        figures->addAction(words, this,
                           [this, figure = '{' + name + '}'] { m_text->insertPlainText(figure); });
    }
    connect(insert, &QPushButton::clicked, this, [insert, figures] {
        figures->popup(insert->mapToGlobal(insert->rect().bottomLeft()));
    });
    connect(up, &QPushButton::clicked, this, [this] { move(-1); });
    connect(down, &QPushButton::clicked, this, [this] { move(1); });
    connect(retake, &QPushButton::clicked, this, [this] { emit viewRequested(chosen()); });
    connect(remove, &QPushButton::clicked, this, [this] {
        m_draft.steps.erase(m_draft.steps.begin() + m_list->currentRow());
        refresh(chosen());
        emit edited();
    });
    return hbox({up, down, retake, remove, Stretch{}, insert});
}

QWidget* StepsForm::makeDetails()
{
    m_text->setObjectName("stepText");
    m_text->setPlaceholderText(tr("What the step says"));
    m_text->setAccessibleName(m_text->placeholderText());
    m_text->setTabChangesFocus(true);
    m_text->setMinimumHeight(60);
    m_text->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    m_question->setObjectName("stepQuestion");
    m_question->setPlaceholderText(tr("A question to predict first (optional)"));
    m_choices->setObjectName("stepChoices");
    m_choices->setPlaceholderText(tr("Its choices, with semicolons between them"));
    for (QLineEdit* line : {m_question, m_choices}) {
        line->setAccessibleName(line->placeholderText());
        connect(line, &QLineEdit::textEdited, this, &StepsForm::takeWords);
    }
    m_highlight->setObjectName("stepHighlight");
    m_highlight->setAccessibleName(tr("What it points at"));
    for (const auto& [name, words] : {std::pair("", tr("Point at nothing")),
                                      {"featureCards", tr("Point at the steps")},
                                      {"gauges", tr("Point at what the plan brings")},
                                      {"front", tr("Point at the front")},
                                      {"actionGraph", tr("Point at the graph")},
                                      {"target", tr("Point at the target")}}) {
        m_highlight->addItem(words, QString(name));
    }
    connect(m_highlight, &QComboBox::activated, this, &StepsForm::takeWords);
    connect(m_text, &QPlainTextEdit::textChanged, this, &StepsForm::takeWords);
    return vboxWidget({makeTools(), {m_text, 1}, m_question, m_choices, m_highlight});
}

std::size_t StepsForm::chosen() const
{
    return static_cast<std::size_t>(m_list->currentRow());
}

QString StepsForm::entryOf(std::size_t step) const
{
    return QString("%1. %2").arg(step + 1).arg(m_draft.steps[step].text.simplified());
}

void StepsForm::refresh(std::size_t chosen)
{
    {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        for (std::size_t step = 0; step < m_draft.steps.size(); ++step) {
            m_list->addItem(entryOf(step));
        }
        m_list->setCurrentRow(std::min(static_cast<int>(chosen), m_list->count() - 1));
    }
    showChosen();
    m_text->setFocus();
}

void StepsForm::showChosen()
{
    const bool any = m_list->currentRow() >= 0;
    const LessonDraft::Step step = any ? m_draft.steps[chosen()] : LessonDraft::Step();
    const QString highlight = qt(step.scene.highlight);
    const QSignalBlocker quiet(m_text);
    m_details->setEnabled(any);
    m_text->setPlainText(step.text);
    m_question->setText(step.question);
    m_choices->setText(step.choices);
    if (m_highlight->findData(highlight) < 0) {
        m_highlight->addItem(tr("Point at %1").arg(highlight), highlight);
    }
    m_highlight->setCurrentIndex(m_highlight->findData(highlight));
}

void StepsForm::takeWords()
{
    if (m_list->currentRow() < 0) {
        return;
    }
    LessonDraft::Step& step = m_draft.steps[chosen()];
    step.text = m_text->toPlainText();
    step.question = m_question->text();
    step.choices = m_choices->text();
    step.scene.highlight = m_highlight->currentData().toString().toStdString();
    m_list->currentItem()->setText(entryOf(chosen()));
    emit edited();
}

void StepsForm::move(int by)
{
    if (const int to = m_list->currentRow() + by; to >= 0 && to < m_list->count()) {
        std::swap(m_draft.steps[chosen()], m_draft.steps[static_cast<std::size_t>(to)]);
        refresh(static_cast<std::size_t>(to));
        emit edited();
    }
}

} // namespace icr::ui
