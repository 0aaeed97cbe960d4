#include "ui/person/compare/MethodsPane.h"

#include "core/recourse/Forecast.h"
#include "ui/charts/FigureView.h"
#include "ui/person/plan/AimBar.h"
#include "ui/person/search/PersonFigures.h"

#include <QBoxLayout>
#include <QTableView>

namespace icr::ui {

MethodsPane::MethodsPane(PersonSession& session)
    : m_session(session), m_model(new GridModel(session.services().theme, this)),
      m_table(planView(m_model)), m_training(session.services().jobs),
      m_judging(session.services().jobs)
{
    Document* document = &session.services().document;
    m_table->setObjectName("methods");
    auto* charts = new QHBoxLayout;
    for (FigureView*& chart : m_charts) {
        chart = new FigureView(session.services());
        chart->hideLegend();
        chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        connect(chart, &FigureView::guideDragged, this,
                [document](std::size_t, double target) { aimAt(*document, target); });
        connect(chart, &FigureView::guideReleased, document, &Document::endGesture);
        charts->addWidget(chart, 1);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 2, 6, 2);
    column->addWidget(withExport(session.services(), *m_table, *m_model, tr("Five methods")));
    column->addLayout(charts, 1);
    column->addStretch();

    const auto chooseMethod = [document](const QModelIndex& index) {
        document->edit(tr("change the method"), [&](Project& project) {
            project.method = static_cast<Method>(index.row());
        });
    };
    connect(m_table, &QTableView::clicked, this, chooseMethod);
    connect(m_table, &QTableView::activated, this, chooseMethod);
    connect(&session, &PersonSession::runsChanged, this, &Pane::invalidate);
}

void MethodsPane::refresh()
{
    const auto& person = m_session.person();
    if (!person) {
        m_model->setGrid({});
        std::ranges::for_each(m_charts, [](FigureView* chart) { chart->setPlaceholder({}); });
        return;
    }
    askRefits();
    showGrid();
    for (std::size_t at = 0; at < m_charts.size(); ++at) {
        m_charts[at]->setVisible(height() - m_table->sizeHint().height() >
                                 110 * m_session.services().theme.look().scale);
        m_charts[at]->setFigure(measureByTarget(*person, m_session.runs(),
                                                static_cast<PlanMeasure>(at), m_session.target()));
    }
}

void MethodsPane::resizeEvent(QResizeEvent* /*event*/)
{
    invalidate();
}

void MethodsPane::showGrid()
{
    m_model->setGrid(methodsGrid(*m_person, m_session.runs(), m_session.target(), m_acceptance,
                                 m_session.aim()));
    m_table->selectRow(static_cast<int>(m_session.method()));
    m_table->setColumnHidden(
        samplingErrorColumn,
        std::ranges::none_of(m_model->grid().rows, [](const std::vector<Cell>& row) {
            return row[samplingErrorColumn].number.value_or(0) > 0;
        }));
}

void MethodsPane::askRefits()
{
    const auto person = m_session.person();
    if (person->context().classifier != m_classifier) {
        m_classifier = person->context().classifier;
        m_refits.clear();
        m_training.start(
            tr("Training the classifier again"),
            [person](JobControl& control) -> Result<Classifiers> {
                Classifiers trained = refit(*person->scenario, person->project->classifier,
                                            refitsPerPerson, control.stop());
                return control.stopped() ? Classifiers() : trained;
            },
            [this](const Result<Classifiers>& trained) {
                m_refits = trained.value_or(Classifiers());
                m_actions.clear();
                invalidate();
            });
    }
    std::map<Method, Action> actions;
    for (const Method method : allMethods) {
        if (const auto best = m_session.recommendation(method)) {
            actions[method] = best->plan.action;
        }
    }
    if (person == m_person && actions == m_actions) {
        return;
    }
    std::erase_if(m_acceptance, [&](const auto& known) {
        return person != m_person || !actions.contains(known.first) ||
               actions.at(known.first) != m_actions[known.first];
    });
    m_person = person;
    m_actions = actions;
    m_judging.start(
        tr("Asking the retrained classifiers"),
        [person, actions, refits = m_refits](JobControl& control) {
            return Forecast::of(person->context(), person->values).map([&](Forecast forecast) {
                RefitAcceptance acceptance;
                for (const auto& [method, action] : actions) {
                    if (!refits.empty() && !control.stopped()) {
                        if (const auto found = forecast.acceptanceBy(action, refits)) {
                            acceptance[method] = *found;
                        }
                    }
                }
                return acceptance;
            });
        },
        [this](const Result<RefitAcceptance>& acceptance) {
            m_acceptance = acceptance.value_or(RefitAcceptance());
            invalidate();
        });
}

} // namespace icr::ui
