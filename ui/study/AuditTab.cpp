#include "ui/study/AuditTab.h"

#include "core/io/reports/StudyCsv.h"
#include "ui/export/ExportButton.h"
#include "ui/study/FigureParts.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QComboBox>

namespace icr::ui {

AuditTab::AuditTab(const Services& services)
    : m_projectLabel(label(tr("Model"))), m_project(comboBox("auditProject")),
      m_variable(comboBox("auditVariable")), m_bins(new CountBox),
      m_figures(new FigureGrid(services)), m_job(services.jobs)
{
    m_bins->setRange(2, maxAuditBins);
    m_bins->setValue(defaultAuditBins);
    m_bins->setToolTip(
        tip(tr("A number is cut into at most this many groups of about equal size")));
    m_variable->setToolTip(tip(tr("People are grouped by its value before they act")));
    QToolButton* save = tableExportButton(services, [this] {
        const ProjectResults& results = view().results().projects[project()];
        const AuditScope scope{results.model.name(groupingOf(results, m_groupings)), bins(),
                               project()};
        return TableExport{tr("audit"),
                           [report = view().report, scope] { return auditCsv(*report, scope); }};
    });
    QBoxLayout* row = hbox({m_projectLabel, m_project, label(tr("Group by")), m_variable,
                            label(tr("Bins")), m_bins, Stretch{}, save});
    row->setSpacing(8);
    setParts({row, {m_figures, 1}});
    connect(m_project, &QComboBox::activated, this, &AuditTab::refresh);
    connect(m_bins, &QSpinBox::valueChanged, this, &AuditTab::refresh);
    connect(m_variable, &QComboBox::activated, this, [this](int at) {
        const ProjectResults& results = view().results().projects[project()];
        m_groupings[results.name] = results.model.name(nodeAt(static_cast<std::size_t>(at)));
        refresh();
    });
}

StudyView AuditTab::grouped(StudyView view) const
{
    view.groupings = m_groupings;
    view.bins = bins();
    return view;
}

std::size_t AuditTab::bins() const
{
    return static_cast<std::size_t>(m_bins->value());
}

std::size_t AuditTab::project() const
{
    return view().project.value_or(static_cast<std::size_t>(m_project->currentIndex()));
}

void AuditTab::refresh()
{
    if (!view().project) {
        setItems(*m_project, projectAxis(view()).categories);
    }
    m_projectLabel->setVisible(!view().project);
    m_project->setVisible(!view().project);
    const ProjectResults& results = view().results().projects[project()];
    QStringList names;
    for (const NodeId node : results.model.graph().nodes()) {
        names << Vocabulary(results.project).heading(node);
    }
    const NodeId variable = groupingOf(results, m_groupings);
    setItems(*m_variable, names);
    if (static_cast<int>(indexOf(variable)) != m_variable->currentIndex()) {
        m_variable->setCurrentIndex(static_cast<int>(indexOf(variable)));
    }
    m_bins->setEnabled(!hasLevels(results.model.kind(variable)));
    m_job.start(
        tr("Auditing"),
        [shown = grouped(view()).only(project())](JobControl&) {
            return Result<AuditFigures>(auditFigures(shown));
        },
        [this](const Result<AuditFigures>& figures) {
            figures ? m_figures->setFigures({figures->reach, figures->cost})
                    : m_figures->setPlaceholder(sentence(figures.error()));
        });
}

} // namespace icr::ui
