#include "ui/lessons/editor/ExerciseForm.h"

#include "core/lesson/Examiner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace icr::ui {

std::vector<std::pair<QString, QString>> offeredFigures()
{
    return {{"improvement", ExerciseForm::tr("Improvement")},
            {"acceptance", ExerciseForm::tr("Acceptance")},
            {"cost", ExerciseForm::tr("Cost")},
            {"non-causes", ExerciseForm::tr("Steps on non-causes")},
            {"low", ExerciseForm::tr("The interval's lower end")},
            {"target", ExerciseForm::tr("The target")},
            {"gamed", ExerciseForm::tr("The share who can game")}};
}

ExerciseForm::ExerciseForm(LessonDraft& draft)
    : m_draft(draft), m_checks(new QVBoxLayout), m_praise(new QLineEdit),
      m_solution(new QPushButton)
{
    auto* aspects = new QGridLayout;
    for (int at = 0; at <= static_cast<int>(Aspect::Person); ++at) {
        const auto aspect = static_cast<Aspect>(at);
        auto* box = new QCheckBox(capitalized(qt(inWords(aspect))));
        box->setObjectName("change " + qt(inWords(aspect)));
        m_changes[aspect] = box;
        aspects->addWidget(box, at / 2, at % 2);
        connect(box, &QCheckBox::clicked, this, [this, aspect](bool on) {
            if (on) {
                m_draft.changes.insert(aspect);
            } else {
                m_draft.changes.erase(aspect);
            }
            emit edited();
        });
    }
    QPushButton* add = linkButton("addCheck", tr("Add a check"));
    m_praise->setObjectName("praise");
    m_praise->setPlaceholderText(tr("What to say when it is right"));
    m_praise->setAccessibleName(m_praise->placeholderText());
    m_solution->setObjectName("takeSolution");
    m_solution->setToolTip(
        tip(tr("Students see it if they press Show me, and their mark says so.")));
    vbox(this, {paragraph(tr("The last step is the exercise."), TextStyle::Muted),
                label(tr("Students may change"), TextStyle::Section),
                aspects,
                label(tr("It is right when"), TextStyle::Section),
                m_checks,
                {add, 0, Qt::AlignLeft},
                m_praise,
                m_solution,
                Stretch{}});

    connect(add, &QPushButton::clicked, this, [this] {
        m_draft.checks.push_back({.figure = "cost"});
        refresh();
        emit edited();
    });
    connect(m_praise, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_draft.praise = text;
        emit edited();
    });
    connect(m_solution, &QPushButton::clicked, this, &ExerciseForm::solutionRequested);
    refresh();
}

QWidget* ExerciseForm::makeCheck(std::size_t at)
{
    const LessonDraft::Check& check = m_draft.checks[at];
    auto* figure = new QComboBox;
    figure->setObjectName(QString("checkFigure%1").arg(at + 1));
    figure->setAccessibleName(tr("What is checked"));
    for (const auto& [name, words] : offeredFigures()) {
        figure->addItem(words, name);
    }
    figure->addItem(tr("The number typed"), "answer");
    if (figure->findData(check.figure) < 0) {
        figure->addItem(check.figure, check.figure);
    }
    figure->setCurrentIndex(figure->findData(check.figure));
    connect(figure, &QComboBox::currentIndexChanged, this, [this, at, figure] {
        m_draft.checks[at].figure = figure->currentData().toString();
        emit edited();
    });
    const auto field = [&](const char* id, const QString& purpose,
                           QString LessonDraft::Check::*member) {
        auto* line = new QLineEdit(check.*member);
        line->setObjectName(id + QString::number(at + 1));
        line->setPlaceholderText(purpose);
        line->setAccessibleName(purpose);
        connect(line, &QLineEdit::textEdited, this, [this, at, member](const QString& text) {
            m_draft.checks[at].*member = text;
            emit edited();
        });
        return line;
    };
    QToolButton* remove = iconButton("close", tr("Remove this check"));
    connect(remove, &QToolButton::clicked, this, [this, at] {
        m_draft.checks.erase(m_draft.checks.begin() + static_cast<std::ptrdiff_t>(at));
        refresh();
        emit edited();
    });
    return vboxWidget({hbox({figure, field("checkMin", tr("at least"), &LessonDraft::Check::min),
                             field("checkMax", tr("at most"), &LessonDraft::Check::max), remove}),
                       field("checkHint", tr("A hint if it is not"), &LessonDraft::Check::hint)},
                      {.margins = {0, 0, 0, 4}, .spacing = 3});
}

void ExerciseForm::refresh()
{
    for (const auto& [aspect, box] : m_changes) {
        box->setChecked(m_draft.changes.contains(aspect));
    }
    while (const std::unique_ptr<QLayoutItem> item{m_checks->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (std::size_t at = 0; at < m_draft.checks.size(); ++at) {
        m_checks->addWidget(makeCheck(at));
    }
    m_praise->setText(m_draft.praise);
    m_solution->setText(m_draft.solution ? tr("Replace the solution by this view")
                                         : tr("Use this view as the solution"));
}

} // namespace icr::ui
