#include "ui/rules/RulesDialog.h"

#include "core/model/Formula.h"
#include "core/project/fitting/ColumnLinks.h"
#include "core/recourse/confidence/Constraints.h"
#include "ui/import/ChoiceDelegate.h"
#include "ui/rules/AdvisedChanges.h"
#include "ui/rules/RuleEdits.h"
#include "ui/rules/RulesModel.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>
#include <QTableView>

namespace icr::ui {

RulesDialog::RulesDialog(const Services& services, QWidget* parent)
    : QDialog(parent), m_services(services), m_model(new RulesModel(services, this)),
      m_view(rowView(m_model, "rules", tr("The rules"))), m_links(new Banner),
      m_refusal(paragraph({}, TextStyle::Error)),
      m_provenSteps(new QCheckBox(tr("Advise only changes that the table shows to help"))),
      m_staysInData(new QCheckBox(tr("Stay where the table has people")))
{
    setWindowTitle(tr("What can people change?"));
    setAttribute(Qt::WA_DeleteOnClose);
    setUpTable();
    m_links->setObjectName("links");
    m_refusal->setObjectName("ruleRefusal");
    m_refusal->hide();
    m_provenSteps->setObjectName("onlyProvenSteps");

    m_staysInData->setObjectName("staysInData");
    auto* costs = new QCheckBox(tr("Show steps and costs"));
    costs->setObjectName("showCosts");
    const auto showCosts = [this](bool shown) {
        for (const int section : {RulesModel::Step, RulesModel::Cost, RulesModel::PricedBy}) {
            m_view->setColumnHidden(section, !shown);
        }
    };
    showCosts(false);
    QPushButton* done = primaryButton(tr("Done"));
    done->setObjectName("rulesDone");
    done->setAutoDefault(false);
    QBoxLayout* footer = hbox({m_provenSteps, m_staysInData, costs, Stretch{}, done});

    vbox(this,
         {label(windowTitle(), TextStyle::Title),
          paragraph(tr("Lock what nobody can change, and rule out what you would never "
                       "advise. Click a cell to edit it."),
                    TextStyle::Muted),
          {hbox({{card(m_view), 1}, new AdvisedChanges(services)}), 1},
          m_refusal,
          m_links,
          makeForm(),
          footer},
         {.margins = {14, 12, 14, 12}});
    resize(QSize(1290, 300 + 28 * std::max(m_model->rowCount(), 8))
               .boundedTo(parent->window()->size() - QSize(70, 60)));

    Document* document = &services.document;
    connect(costs, &QCheckBox::toggled, this, showCosts);
    connect(done, &QPushButton::clicked, this, &QDialog::accept);
    connect(m_provenSteps, &QCheckBox::clicked, this, [document](bool on) {
        document->set(tr("Change which steps are allowed"), &Project::provenSteps, on);
    });
    connect(m_staysInData, &QCheckBox::clicked, this, [document](bool on) {
        document->set(tr("Change whether plans stay in the data"), &Project::staysInData, on);
    });
    connect(new QShortcut(QKeySequence::Undo, this), &QShortcut::activated, &document->undoStack(),
            &QUndoStack::undo);
    connect(new QShortcut(QKeySequence::Redo, this), &QShortcut::activated, &document->undoStack(),
            &QUndoStack::redo);
    connect(document, &Document::changed, this, &RulesDialog::refresh);
    connect(document, &Document::replaced, this, [this] {
        m_constraints->revert();
        close();
    });
    refresh();
}

void RulesDialog::setUpTable()
{
    new ChoiceDelegate(*m_view);
    m_view->setEditTriggers(QAbstractItemView::AnyKeyPressed | QAbstractItemView::EditKeyPressed);
    m_view->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_view->verticalHeader()->setDefaultSectionSize(28);
    for (int section = 0; const int width : {230, 120, 76, 76, 116, 106, 0, 70, 76, 84}) {
        m_view->setColumnWidth(section++, width);
    }
    m_view->horizontalHeader()->setMinimumSectionSize(70);
    m_view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_view->horizontalHeader()->setSectionResizeMode(RulesModel::RuledOut, QHeaderView::Stretch);
    connect(m_view, &QTableView::clicked, this, &RulesDialog::openCell);
    connect(m_view, &QTableView::activated, this, &RulesDialog::openCell);
    connect(m_model, &RulesModel::answered, this, [this](const QString& refusal) {
        m_refusal->setText(refusal);
        m_refusal->setVisible(!refusal.isEmpty());
    });
}

QWidget* RulesDialog::makeForm()
{
    auto* form = new Form;
    m_constraints = form->addText(
        {"constraints", tr("Every plan must meet"),
         tr("Conditions on the values after a plan, with semicolons between them. Put a name or "
            "level with spaces in quotes.")},
        [this](const QString& text) -> Result<void> {
            const std::vector<std::string> constraints = splitFormulas(text.toStdString());
            // While the model is not ready, they are checked once it is.
            if (const auto scenario = m_services.document.scenario()) {
                ICR_TRY(parseConstraints(constraints, scenario->context.model));
            }
            m_services.document.set(tr("Change what every plan must meet"), &Project::constraints,
                                    constraints);
            return {};
        });
    m_constraints->setPlaceholderText(tr("no condition; such as: systolic >= diastolic + 20"));
    return form;
}

void RulesDialog::openCell(const QModelIndex& index)
{
    if (m_model->flags(index).testFlag(Qt::ItemIsEditable)) {
        m_view->isPersistentEditorOpen(index) ? void() : m_view->edit(index);
    } else if (index.column() == RulesModel::RuledOut && m_model->applies(index) &&
               m_view->findChild<QMenu*>("bans") == nullptr) {
        auto* menu = new QMenu(m_view);
        menu->setObjectName("bans");
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillBanMenu(*menu, m_services.document, m_model->variableIn(index.row()));
        menu->popup(m_view->viewport()->mapToGlobal(m_view->visualRect(index).bottomLeft()));
    }
}

void RulesDialog::refresh()
{
    m_refusal->hide();
    const Project& project = m_services.document.project();
    m_links->say(Tone::Info, qtList(describeLinks(project)).join(' '));
    m_constraints->showValue(qtList(project.constraints).join("; "));
    m_provenSteps->setChecked(project.provenSteps);
    m_provenSteps->setVisible(project.table != nullptr);
    m_staysInData->setChecked(project.staysInData);
    m_staysInData->setVisible(project.table != nullptr);
}

} // namespace icr::ui
