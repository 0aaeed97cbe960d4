#include "ui/classifier/TypedDialogs.h"
#include "core/base/Numbers.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QTableWidget>

namespace icr::ui {
namespace {

QString namesToUse(const Project& project)
{
    constexpr qsizetype mostNames = 25;
    QStringList names;
    for (const ProjectVariable& variable : project.variables) {
        if (variable.definition.name != project.outcome) {
            names << qt(variable.definition.name);
        }
    }
    return GivenDialog::tr("The variables are %1%2")
        .arg(names.mid(0, mostNames).join(", "), names.size() > mostNames ? "…" : ".");
}

} // namespace

FormulaDialog::FormulaDialog(const Services& services, QWidget& parent)
    : GivenDialog(services, parent,
                  {tr("A formula as the classifier"),
                   tr("It gives the chance of %1, from 0 to 1. %2")
                       .arg(Vocabulary(services.document.project()).goal(),
                            namesToUse(services.document.project())),
                   tr("Use this classifier")})
{
    settings().kind = ClassifierKind::Formula;
    auto* text = new QPlainTextEdit(qt(settings().formula));
    text->setObjectName("classifierFormula");
    text->setAccessibleName(tr("Formula"));
    text->setFont(fixedTypeface(13));
    text->setTabChangesFocus(true);
    text->setPlaceholderText(tr("such as: sigmoid(4 - 0.05*age - 0.8*(job = \"none\"))"));
    addBody(text);
    addThreshold();
    resize(width(), std::min(height(), 400));
    const auto follow = [this, text] {
        settings().formula = text->toPlainText().simplified().toStdString();
        settings().formula.empty() ? refuse(tr("Type the formula.")) : tryOut();
    };
    connect(text, &QPlainTextEdit::textChanged, this, follow);
    text->setFocus();
    follow();
}

ScorecardDialog::ScorecardDialog(const Services& services, QWidget& parent)
    : GivenDialog(services, parent,
                  {tr("A points scorecard as the classifier"),
                   tr("A person gets the points of each condition that they meet, such as: age >= "
                      "50 and job = \"none\". %1")
                       .arg(namesToUse(services.document.project())),
                   tr("Use this classifier")}),
      m_rows(new QTableWidget(0, 2))
{
    settings().kind = ClassifierKind::Scorecard;
    m_rows->setObjectName("scorecard");
    m_rows->setAccessibleName(tr("The scorecard"));
    m_rows->setHorizontalHeaderLabels({tr("Condition"), tr("Points")});
    m_rows->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_rows->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_rows->setEditTriggers(QAbstractItemView::AllEditTriggers);
    for (const Scorecard::Row& row : settings().scorecard.rows) {
        addRow(qt(row.condition), qt(formatExact(row.points)));
    }
    addBody(card(m_rows));
    TextField* cutOff =
        form().addText({"cutOff", tr("Cut-off"), tr("A total of exactly this is accepted.")},
                       [this](const QString& text) {
                           return numberIn(text).map([this](double value) {
                               settings().scorecard.cutOff = value;
                               findChild<TextField*>("cutOff")->showNumber(value);
                               readRows();
                           });
                       });
    cutOff->showNumber(settings().scorecard.cutOff);
    form()
        .addChoice(
            {"accepts", tr("Accepted"), tr("Whether points speak for a person, or against them.")},
            {tr("The cut-off and more points"), tr("The cut-off and fewer points")},
            [this](int index) {
                settings().scorecard.acceptsMore = index == 0;
                readRows();
            })
        ->setCurrentIndex(settings().scorecard.acceptsMore ? 0 : 1);
    connect(m_rows, &QTableWidget::cellChanged, this, &ScorecardDialog::readRows);
    readRows();
}

void ScorecardDialog::addRow(const QString& condition, const QString& points)
{
    const int row = m_rows->rowCount();
    m_rows->insertRow(row);
    const QSignalBlocker quiet(m_rows);
    m_rows->setItem(row, 0, new QTableWidgetItem(condition));
    m_rows->setItem(row, 1, new QTableWidgetItem(points));
}

void ScorecardDialog::readRows()
{
    const auto textAt = [this](int row, int column) {
        return m_rows->item(row, column)->text().trimmed();
    };
    const auto isEmpty = [&](int row) {
        return textAt(row, 0).isEmpty() && textAt(row, 1).isEmpty();
    };
    if (m_rows->rowCount() == 0 || !isEmpty(m_rows->rowCount() - 1)) {
        addRow({}, {});
    }
    std::vector<Scorecard::Row>& rows = settings().scorecard.rows;
    rows.clear();
    for (int row = 0; row < m_rows->rowCount(); ++row) {
        const auto points = numberIn(textAt(row, 1));
        if (points && !textAt(row, 0).isEmpty()) {
            rows.push_back({textAt(row, 0).toStdString(), *points});
        } else if (!isEmpty(row)) {
            return refuse(
                tr("Row %1 needs a condition, and a number of points. Empty both to take it out.")
                    .arg(row + 1));
        }
    }
    rows.empty() ? refuse(tr("Type a condition and its points.")) : tryOut();
}

} // namespace icr::ui
