#include "ui/person/compare/AlternativesPane.h"

#include "core/advice/Alternatives.h"
#include "ui/charts/FigureView.h"
#include "ui/person/compare/PlanGrid.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QTableView>

namespace icr::ui {
namespace {

/// A bar for each plan, the cheapest on top.
Figure costFigure(const PersonCase& person, Method method, const std::vector<Plan>& plans)
{
    Figure figure{.title = AlternativesPane::tr("What each plan costs, %1").arg(person.name),
                  .x = {AlternativesPane::tr("Cost"), 0},
                  .series = {{.name = shortName(method),
                              .ink = inkOf(method),
                              .marker = Marker::SideBar,
                              .barWidth = 0.55,
                              .inLegend = false,
                              .clickable = true}},
                  .note = basisInWords(person)};
    for (const Plan& plan : plans) {
        QStringList names;
        for (const Change& change : plan.action) {
            names << person.words().name(change.node);
        }
        figure.y.categories.prepend(names.join(" + "));
        figure.series.front().points.push_back(
            {.x = plan.cost,
             .y = static_cast<double>(plans.size() - figure.series.front().points.size() - 1),
             .tip = actionInWords(person, plan.action)});
    }
    return figure;
}

} // namespace

AlternativesPane::AlternativesPane(PersonSession& session)
    : m_session(session), m_model(new GridModel(session.services().theme, this)),
      m_table(planView(m_model)), m_remark(paragraph({}, TextStyle::Muted)),
      m_chart(new FigureView(session.services())), m_job(session.services().jobs)
{
    m_table->setObjectName("alternatives");
    m_remark->setContentsMargins(6, 6, 6, 0);
    vbox(this,
         {m_remark,
          withExport(session.services(), *m_table, *m_model, tr("Alternative plans")),
          {m_chart, 1}},
         {.margins = {6, 2, 6, 2}});
    const auto openRow = [this](const QModelIndex& index) {
        open(static_cast<std::size_t>(index.row()));
    };
    connect(m_table, &QTableView::clicked, this, openRow);
    connect(m_table, &QTableView::activated, this, openRow);
    connect(m_chart, &FigureView::pointClicked, this,
            [this](PointIndex index) { open(index.point); });
    connect(&session, &PersonSession::runsChanged, this, &Pane::invalidate);
}

void AlternativesPane::open(std::size_t plan)
{
    if (m_asked == m_session.question()) {
        m_table->selectRow(static_cast<int>(plan));
        m_session.open(m_plans[plan]);
    }
}

void AlternativesPane::refresh()
{
    const Question question = m_session.question();
    if (question == m_asked) {
        return;
    }
    m_asked = question;
    m_plans.clear();
    m_job.abandon();
    showPlans(question.person ? tr("Searching for other ways…") : QString());
    if (!question.person || !question.canBeAsked()) {
        return;
    }
    m_job.start(
        tr("Searching for alternative plans"),
        [question](JobControl& control) {
            return question.criterion().and_then([&](const Criterion& criterion) {
                return findAlternatives(question.person->context(), question.person->values,
                                        question.request().search, criterion, 5, control.stop());
            });
        },
        [this](const Result<std::vector<Plan>>& plans) {
            m_plans = plans.value_or(std::vector<Plan>());
            showPlans(!plans           ? sentence(plans.error())
                      : plans->empty() ? tr("There is no plan to list: the target is already met, "
                                            "or none was found that reaches it.")
                      : isBudget(m_asked->aim)
                          ? tr("Each plan is the best that the budget buys without some variable "
                               "of the others. Click a plan to open it.")
                      : plans->size() == 1
                          ? tr("Only one set of variables was found that reaches the target.")
                          : tr("Each plan reaches the target, and does without a variable of every "
                               "cheaper one. Click a plan to open it."));
        });
}

void AlternativesPane::showPlans(const QString& remark)
{
    m_remark->setText(remark);

    if (m_plans.empty()) {
        m_model->setGrid({});
        return m_chart->setPlaceholder({});
    }
    m_model->setGrid(alternativesGrid(*m_asked->person, m_asked->method, m_plans));
    m_chart->setFigure(costFigure(*m_asked->person, m_asked->method, m_plans));
}

} // namespace icr::ui
