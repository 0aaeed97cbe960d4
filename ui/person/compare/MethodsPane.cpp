#include "ui/person/compare/MethodsPane.h"

#include "core/recourse/confidence/Forecast.h"
#include "ui/charts/FigureView.h"
#include "ui/person/plan/AimBar.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/widgets/Layouts.h"

#include <QBoxLayout>
#include <QTableView>

namespace icr::ui {

namespace {

MethodAdvice adviceOf(const Question& question, const MethodRun& run,
                      const std::vector<std::shared_ptr<const Classifier>>& refits,
                      const std::stop_token& stop)
{
    const PersonCase& person = *question.person;
    MethodAdvice advice{recommend(question, run, stop)};
    if (advice.recommendation && !refits.empty()) {
        if (const auto accepted =
                Forecast::of(person.context(), person.values).and_then([&](Forecast forecast) {
                    return forecast.acceptanceBy(advice.recommendation->plan.action, refits);
                })) {
            advice.refitAcceptance = *accepted;
        }
    }
    return advice;
}

} // namespace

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
    vbox(this,
         {withExport(session.services(), *m_table, *m_model, tr("Five methods")),
          {charts, 1},
          Stretch{}},
         {.margins = {6, 2, 6, 2}});

    const auto chooseMethod = [document](const QModelIndex& index) {
        document->set(tr("change the method"), &Project::method, static_cast<Method>(index.row()));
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
    askMethods();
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
    m_model->setGrid(methodsGrid(*m_session.person(), m_advice, m_session.aim()));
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
                m_asked.clear();
                invalidate();
            });
    }
}

void MethodsPane::askMethods()
{
    std::vector<std::pair<Question, MethodRun>> asked;
    asked.reserve(allMethods.size());
    for (const Method method : allMethods) {
        asked.push_back({m_session.question(method), {.result = m_session.runs()[method].result}});
    }
    const auto isSame = [](const auto& a, const auto& b) {
        return a.first == b.first && a.second.result == b.second.result;
    };
    if (std::ranges::equal(asked, m_asked, isSame)) {
        return;
    }
    if (m_advised != m_session.person() ||
        (!m_asked.empty() && m_asked[0].first.aim != m_session.aim())) {
        m_advice.clear();
    }
    m_advised = m_session.person();
    m_asked = asked;
    m_judging.start(
        tr("Comparing the methods"),
        [asked, refits = m_refits](JobControl& control) -> Result<std::map<Method, MethodAdvice>> {
            std::map<Method, MethodAdvice> advice;
            for (const auto& [question, run] : asked) {
                if (run.result && !*run.result) {
                    advice[question.method] = {fail(run.result->error())};
                } else if (canAdvise(question, run)) {
                    advice[question.method] = adviceOf(question, run, refits, control.stop());
                }
            }
            return advice;
        },
        [this](Result<std::map<Method, MethodAdvice>> advice) {
            m_advice = std::move(advice).value_or(std::map<Method, MethodAdvice>());
            invalidate();
        });
}

} // namespace icr::ui
