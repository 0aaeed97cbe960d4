#include "ui/data/VariablesPane.h"

#include "core/project/document/Variables.h"
#include "core/project/editing/Sketch.h"
#include "ui/data/DataFigures.h"
#include "ui/data/FigureSheet.h"
#include "ui/data/MechanismPanel.h"
#include "ui/export/ExportButton.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/DataWords.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QHeaderView>
#include <QTableView>

namespace icr::ui {
namespace {

QString factsOf(const ProjectVariable& variable, const VariableFindings& found)
{
    QStringList lines{qt(variable.definition.name)};
    if (!variable.label.empty()) {
        lines << qt(variable.label);
    }
    if (found.column == nullptr) {
        return lines.join('\n');
    }
    lines << DataWords::kind(found.column->kind);
    if (const Summary& values = found.summary; !hasLevels(found.column->kind)) {
        lines << VariablesPane::tr("From %1 to %2, mean %3, standard deviation %4")
                     .arg(number(values.min), number(values.max), number(values.mean),
                          number(values.deviation));
    }
    if (found.gaps > 0) {
        lines << VariablesPane::tr("Missing values: %1").arg(DataWords::count(found.gaps));
    }
    return lines.join('\n');
}

Grid gridOf(const Findings& findings)
{
    Grid grid{
        {{VariablesPane::tr("Variable")},
         {VariablesPane::tr("Equation")},
         {VariablesPane::tr("Score"),
          VariablesPane::tr("How much of the variable its causes explain in held-out rows: R² "
                            "for a number, and for levels the share of the log loss. 0 is "
                            "nothing and 1 is all."),
          true}}};
    const Project& project = *findings.project;
    const Sketch sketch(project);
    for (std::size_t at = 0; at < project.variables.size(); ++at) {
        const ProjectVariable& variable = project.variables[at];
        const VariableFindings& found = findings.variables[at];
        const bool hasParents = !parentsOf(project, variable).empty();
        constexpr std::array roleInks{Ink::Outcome, Ink::Cause, Ink::Effect, Ink::Other};
        const auto role = static_cast<std::size_t>(sketch.nodes()[at].role);
        const QStringList roles{VariablesPane::tr("The outcome"),
                                VariablesPane::tr("A cause of the outcome"),
                                VariablesPane::tr("An effect of the outcome"),
                                VariablesPane::tr("Neither a cause nor an effect of the outcome")};
        const QString form =
            qt(describeMechanism(variable, shapeOf(variable.definition).kind, hasParents));
        const auto score =
            found.check && hasParents ? std::optional(found.check->score) : std::nullopt;
        const std::optional<Misfit> misfit = found.check ? found.check->misfit : std::nullopt;
        grid.rows.push_back(
            {{.text = Vocabulary(project).heading(nodeAt(at)),
              .tip = factsOf(variable, found) + '\n' + roles[static_cast<int>(role)],
              .dot = roleInks[role],
              .key = qt(variable.definition.name)},
             misfit ? Cell{.text = form,
                           .tip = form + '\n' + Vocabulary(project).say(misfit->finding),
                           .dot = Ink::Warning}
                    : Cell{.text = form, .tip = form},
             {.text = score ? DataWords::score(*score) : "", .number = score}});
    }
    return grid;
}

} // namespace

VariablesPane::VariablesPane(const Services& services)
    : m_model(new GridModel(services.theme, this)),
      m_list(rowView(m_model, "dataVariables", tr("Variables"))),
      m_mechanism(new MechanismPanel(services)), m_misfit(new Banner),
      m_figures(new FigureSheet(services))
{
    setObjectName("dataSplit");
    setChildrenCollapsible(false);
    m_list->verticalHeader()->setDefaultSectionSize(38);
    m_list->setWordWrap(true);
    QBoxLayout* footer =
        hbox({{paragraph(tr("A low score is no fault: it says that much is left to chance. "
                            "Judge an equation by its figures."),
                         TextStyle::Muted),
               1},
              {tableExportButton(services, tr("Equation scores"),
                                 [this] { return gridAsCsv(m_model->grid()); }),
               0, Qt::AlignBottom}});
    footer->setContentsMargins(6, 0, 0, 0);
    QWidget* side = vboxWidget({{m_list, 1}, footer});
    m_misfit->setObjectName("misfit");
    QWidget* detail = vboxWidget({card(m_mechanism), m_misfit, {m_figures, 1}},
                                 {.margins = noMargins, .spacing = 8});
    addWidget(card(side));
    addWidget(detail);
    setStretchFactor(1, 1);
    setSizes({400, 800});
    side->setMinimumWidth(340);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& current) {
                if (current.isValid() && m_findings) {
                    m_selected = m_findings->variables[static_cast<std::size_t>(current.row())].id;
                    showSelected();
                }
            });
}

void VariablesPane::setFindings(std::shared_ptr<const Findings> findings)
{
    m_findings = std::move(findings);
    m_model->setGrid(m_findings ? gridOf(*m_findings) : Grid());
    if (!m_findings || m_findings->variables.empty()) {
        m_selected.reset();
        return showSelected();
    }
    // A longer form is cut short, and stands in full in its tooltip.
    m_list->resizeColumnToContents(1);
    m_list->setColumnWidth(
        1, std::min(m_list->columnWidth(1), 16 * m_list->fontMetrics().horizontalAdvance('0')));
    m_list->setColumnWidth(2, m_list->fontMetrics().horizontalAdvance(tr("Score")) + 26);
    m_list->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    const Project& project = *m_findings->project;
    const ProjectVariable* chosen = m_selected ? findVariable(project, *m_selected) : nullptr;
    chosen = chosen != nullptr ? chosen : findVariable(project, project.outcome);
    const auto row = static_cast<int>(chosen != nullptr ? chosen - project.variables.data() : 0);
    m_selected = m_findings->variables[static_cast<std::size_t>(row)].id;
    if (m_list->currentIndex().row() != row) {
        m_list->selectRow(row);
    } else {
        showSelected();
    }
}

void VariablesPane::select(VariableId variable)
{
    m_selected = variable;
    if (m_findings) {
        setFindings(m_findings);
    }
}

void VariablesPane::showSelected()
{
    m_misfit->clear();
    if (!m_selected) {
        m_mechanism->showVariable({}, nullptr);
        return m_figures->setFigures({});
    }
    const auto found = std::ranges::find(m_findings->variables, *m_selected, &VariableFindings::id);
    m_mechanism->showVariable(m_selected, found->check ? &*found->check : nullptr);
    if (found->check && found->check->misfit) {
        m_misfit->say(Tone::Warning,
                      Vocabulary(*m_findings->project).say(found->check->misfit->finding) +
                          tr(" Boosted trees predict held-out rows better."));
    }
    m_figures->setFigures(variableFigures(
        *m_findings, static_cast<std::size_t>(found - m_findings->variables.begin())));
}

} // namespace icr::ui
