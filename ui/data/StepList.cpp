#include "ui/data/StepList.h"

#include "core/project/editing/TableSteps.h"
#include "core/project/fitting/Restepping.h"
#include "ui/data/StepDialog.h"
#include "ui/jobs/Counting.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

namespace icr::ui {

StepList::StepList(const Services& services)
    : m_services(services), m_rows(new QVBoxLayout), m_state(paragraph({}, TextStyle::Muted)),
      m_removal(services.jobs)
{
    auto* add = new QPushButton(tr("Change the table"));
    add->setObjectName("addStep");
    add->setMenu(new QMenu(add));
    for (const TableStep& step :
         {TableStep(MarkMissing()), TableStep(MergeLevels()), TableStep(KeepRows()),
          TableStep(AddColumn()), TableStep(WeighRows()), TableStep(ClusterRows()),
          TableStep(SetHorizon())}) {
        add->menu()->addAction(StepDialog::titleOf(step) + "…", this,
                               [this, step] { edit(step, std::nullopt); });
    }
    m_state->setObjectName("stepState");
    QBoxLayout* head = hbox({add, {m_state, 1}});

    auto* list = new QWidget;
    list->setLayout(m_rows);
    m_rows->setContentsMargins(6, 0, 0, 0);
    m_rows->setSpacing(0);
    QScrollArea* area = scrolling(list);
    area->setObjectName("steps");
    area->hide();
    vbox(this, {head, area}, {.margins = noMargins});
    connect(&services.document, &Document::replaced, this, [this] { m_removal.abandon(); });
    connect(&services.document, &Document::changed, this, &StepList::refresh);
    refresh();
}

void StepList::refresh()
{
    constexpr int mostInView = 4;
    const Project& project = m_services.document.project();
    setVisible(project.table != nullptr);
    setEnabled(!m_removal.isRunning());
    m_state->setText(
        m_removal.isRunning() ? tr("Fitting the model again…")
        : project.steps.empty()
            ? tr("Each change is saved with the project as a step that you can take back.")
            : tr("The imported table is kept, and these steps are carried out on it:"));
    if (m_shown == project.steps) {
        return;
    }
    m_shown = project.steps;
    while (const std::unique_ptr<QLayoutItem> item{m_rows->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    int height = 0;
    for (std::size_t at = 0; at < m_shown.size(); ++at) {
        auto* text = new ElidedLabel(TextStyle::Body);
        text->setFullText(tr("%1. %2").arg(at + 1).arg(sentence({describe(m_shown[at])})));
        const auto link = [&](const QString& name, const char* id, std::function<void()> action) {
            auto* button = new QPushButton(name);
            button->setProperty("style", "link");
            button->setObjectName(id + QString::number(at + 1));
            connect(button, &QPushButton::clicked, this, std::move(action));
            return button;
        };
        QWidget* line =
            hboxWidget({{text, 1},
                        link(tr("Edit"), "editStep", [this, at] { edit(m_shown[at], at); }),
                        link(tr("Remove"), "removeStep", [this, at] { remove(at); })});
        m_rows->addWidget(line);
        height += at < mostInView ? line->sizeHint().height() : 0;
    }
    auto* area = findChild<QScrollArea*>("steps");
    area->setFixedHeight(height + 2);
    area->setVisible(!m_shown.empty());
}

void StepList::edit(const TableStep& step, std::optional<std::size_t> place)
{
    (new StepDialog(m_services, step, place, this))->open();
}

void StepList::remove(std::size_t place)
{
    const auto base = m_services.document.snapshot();
    std::vector<TableStep> steps = base->steps;
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(place));
    m_removal.start(
        tr("Fitting the model again"),
        [base, steps](JobControl& control) {
            return withSteps(*base, steps, countingInto(control));
        },
        [this, base](Result<Project> project) {
            if (project && base != m_services.document.snapshot()) {
                project = fail("the project was changed meanwhile");
            }
            if (project) {
                m_services.document.apply(tr("Remove a step of the table"), *project);
            }
            refresh();
            if (!project && project.error().kind != ErrorKind::Cancelled) {
                showError(this, tr("The step cannot be removed."), sentence(project.error()));
            }
        });
    refresh();
}

} // namespace icr::ui
