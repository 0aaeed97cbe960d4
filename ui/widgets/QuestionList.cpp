#include "ui/widgets/QuestionList.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Inquiry.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QScrollBar>

namespace icr::ui {

QuestionList::QuestionList(QWidget* parent)
    : QFrame(parent), m_title(label({}, TextStyle::Heading)),
      m_assume(new QPushButton(tr("Take all proposals"))), m_area(scrolling(new QWidget))
{
    setObjectName("questions");
    m_assume->setObjectName("assume");
    m_assume->setAutoDefault(false);
    connect(m_assume, &QPushButton::clicked, this,
            [this] { emit answered(proposalsOf(m_questions)); });
    QBoxLayout* top = hbox({{m_title, 1}, m_assume});
    vbox(this, {top, m_area}, {.margins = {12, 8, 8, 8}});
    hide();
}

void QuestionList::setQuestions(std::vector<Diagnostic> diagnostics)
{
    std::erase_if(diagnostics,
                  [](const Diagnostic& one) { return one.severity != Severity::Question; });
    if (diagnostics == m_questions) {
        return;
    }
    m_questions = std::move(diagnostics);
    const auto open = std::ranges::count_if(m_questions, &Diagnostic::isOpen);
    m_title->setText(open == 0   ? tr("Every question is answered")
                     : open == 1 ? tr("One question to answer")
                                 : tr("%1 questions to answer").arg(open));
    m_assume->setVisible(open > 1);
    restyle(*this, "tone", styleOf(open > 0 ? Tone::Warning : Tone::Good));

    auto* rows = new QWidget;
    auto* column = new QVBoxLayout(rows);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(4);
    for (const Diagnostic& question : m_questions) {
        column->addLayout(makeRow(question));
    }
    const int scrolled = m_area->verticalScrollBar()->value();
    // One of its buttons may be the caller.
    m_area->takeWidget()->deleteLater();
    m_area->setWidget(rows);
    rows->setAutoFillBackground(false);
    setVisible(!m_questions.empty());
    fitHeight();
    m_area->verticalScrollBar()->setValue(scrolled);
}

QLayout* QuestionList::makeRow(const Diagnostic& question)
{
    auto* row = new QHBoxLayout;
    row->addStretch();
    int width = 0;
    for (const Answer& answer : question.answers) {
        const QString name = withoutMnemonic(qt(describe(answer, question)));
        const bool proposed = question.isOpen() && &answer == question.answers.data();
        auto* button = new QPushButton(proposed ? tr("%1 (proposed)").arg(name) : name);
        button->setObjectName("answer");
        button->setAccessibleDescription(qt(describe(question)));
        button->setAutoDefault(false);
        button->setCheckable(true);
        button->setChecked(question.given == answer);
        connect(button, &QPushButton::clicked, this, [this, button, answer] {
            button->setChecked(true);
            emit answered({answer});
        });
        row->addWidget(button);
        width += button->sizeHint().width();
    }
    // Long answers go below the question, which they would squeeze.
    const bool isLong = width > 50 * fontMetrics().averageCharWidth();
    auto* both = new QBoxLayout(isLong ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    both->addWidget(paragraph(qt(describe(question))), 1);
    both->addLayout(row);
    return both;
}

void QuestionList::resizeEvent(QResizeEvent* event)
{
    QFrame::resizeEvent(event);
    fitHeight();
}

void QuestionList::fitHeight()
{
    const int tallest = 11 * fontMetrics().height();
    const QWidget& rows = *m_area->widget();
    m_area->setFixedHeight(std::min(tallest, std::max({0, rows.heightForWidth(m_area->width()),
                                                       rows.minimumSizeHint().height()})));
}

} // namespace icr::ui
