#include "ui/person/compare/ComparePane.h"

#include "core/advice/Alternatives.h"
#include "core/recourse/confidence/Forecast.h"
#include "ui/charts/FigureView.h"
#include "ui/person/pins/PinBar.h"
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

ComparePane::ComparePane(PersonSession& session)
    : m_session(session), m_model(new GridModel(session.services().theme, this)),
      m_table(planView(m_model)), m_pins(new PinBar(session)), m_training(session.services().jobs),
      m_judging(session.services().jobs), m_seeking(session.services().jobs)
{
    Document* document = &session.services().document;
    m_table->setObjectName("methods");
    auto* charts = new QHBoxLayout;
    for (FigureView*& chart : m_charts) {
        chart = new FigureView(session.services());
        chart->hideLegend();
        chart->setMinimumHeight(200);
        chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        connect(chart, &FigureView::guideDragged, this,
                [document](std::size_t, double target) { aimAt(*document, target); });
        connect(chart, &FigureView::guideReleased, document, &Document::endGesture);
        charts->addWidget(chart, 1);
    }
    vbox(this,
         {withExport(session.services(), *m_table, *m_model, tr("Plans compared")),
          m_pins,
          {charts, 1}},
         {.margins = {6, 2, 6, 2}});

    connect(m_table, &QTableView::clicked, this, &ComparePane::choose);
    connect(m_table, &QTableView::activated, this, &ComparePane::choose);
    connect(&session, &PersonSession::runsChanged, this, &Pane::invalidate);
    connect(&session, &PersonSession::planChanged, this, &Pane::invalidate);
    connect(m_pins, &PinBar::changed, this, &Pane::invalidate);
}

void ComparePane::choose(const QModelIndex& index)
{
    const auto row = static_cast<std::size_t>(index.row());
    const std::size_t firstPin = allMethods.size() + m_alternatives.size();
    m_pins->select(row >= firstPin ? std::optional(row - firstPin) : std::nullopt);
    if (row < allMethods.size()) {
        m_session.services().document.set(tr("change the method"), &Project::method,
                                          static_cast<Method>(row));
        m_session.showRecommendation();
    } else if (row < firstPin && m_alternativesOf == m_session.question()) {
        m_session.open(m_alternatives[row - allMethods.size()]);
    }
}

void ComparePane::refresh()
{
    const auto& person = m_session.person();
    m_pins->review();
    askAlternatives();
    if (person) {
        askRefits();
        askMethods();
    }
    showGrid();
    for (std::size_t at = 0; at < m_charts.size(); ++at) {
        person ? m_charts[at]->setFigure(measureByTarget(
                     *person, m_session.runs(), static_cast<PlanMeasure>(at), m_session.target()))
               : m_charts[at]->setPlaceholder({});
    }
}

void ComparePane::showGrid()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    Grid grid = methodsGrid(m_session.person().get(), m_advice, m_session.aim());
    std::optional<std::size_t> selected =
        shown && shown->isRecommended() ? std::optional(static_cast<std::size_t>(shown->method))
                                        : std::nullopt;
    for (const Plan& plan : m_alternatives) {
        selected =
            !selected && shown && shown->plan().action == plan.action ? grid.rows.size() : selected;
        grid.rows.push_back(
            alternativeRow(*m_alternativesOf->person, m_alternativesOf->method, plan));
    }
    selected = m_pins->selected() ? grid.rows.size() + *m_pins->selected() : selected;
    std::ranges::move(m_pins->rows(), std::back_inserter(grid.rows));
    for (std::vector<Cell>& row : grid.rows) {
        row.resize(grid.headings.size());
    }
    m_model->setGrid(std::move(grid));
    selected ? m_table->selectRow(static_cast<int>(*selected)) : m_table->clearSelection();
    m_table->setColumnHidden(
        samplingErrorColumn,
        std::ranges::none_of(m_model->grid().rows, [](const std::vector<Cell>& row) {
            return row[samplingErrorColumn].number.value_or(0) >= 0.0001;
        }));
}

void ComparePane::askAlternatives()
{
    constexpr std::size_t mostPlans = 4;
    const Question question = m_session.question();
    if (std::exchange(m_alternativesOf, question) == question) {
        return;
    }
    m_alternatives.clear();
    if (!question.person || !question.canBeAsked()) {
        return m_seeking.abandon();
    }
    m_seeking.start(
        tr("Searching for other ways"),
        [question](JobControl& control) {
            return question.criterion().and_then([&](const Criterion& criterion) {
                return findAlternatives(question.person->context(), question.person->values,
                                        question.request().search, criterion, mostPlans,
                                        control.stop());
            });
        },
        [this](const Result<std::vector<Plan>>& plans) {
            if (plans && !plans->empty()) {
                m_alternatives.assign(plans->begin() + 1, plans->end());
                showGrid();
            }
        });
}

void ComparePane::askRefits()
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

void ComparePane::askMethods()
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
