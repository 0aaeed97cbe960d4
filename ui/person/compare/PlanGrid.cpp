#include "ui/person/compare/PlanGrid.h"

#include "ui/export/ExportButton.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Words.h"

#include <QHeaderView>
#include <QTableView>
#include <QToolButton>

namespace icr::ui {
namespace {

Cell chanceCell(const Estimate& estimate)
{
    return {percent(estimate.value), estimate.value,
            QObject::tr("Sampling error: %1").arg(errorInWords(estimate))};
}

/// The CSV has all of it, by column names.
Cell actionCell(const PersonCase& person, const Action& action)
{
    QStringList columns;
    for (const auto& [node, value] : action) {
        const auto written = [&, own = node](double shown) {
            return person.model().levels(own).empty() ? valueInWords(person, own, shown)
                                                      : qt(person.model().format(own, shown));
        };
        columns << qt(person.model().name(node)) + ' ' + written(person.values[node]) + " → " +
                       written(value);
    }
    const QString all = actionInBrief(person, action);
    return {.text = action.size() < 2 || all.size() <= 76
                        ? all
                        : QObject::tr("%1, and %2 more")
                              .arg(actionInBrief(person, {action.front()}))
                              .arg(action.size() - 1),
            .tip = actionInWords(person, action),
            .key = action.empty() ? all : columns.join(", ")};
}

std::vector<Heading> planHeadings(const QString& first)
{
    return {{first},
            {QObject::tr("Action"), QObject::tr("The values that the plan sets")},
            {QObject::tr("Cost"),
             QObject::tr("Each change times its variable's difficulty, added up"), true},
            {QObject::tr("Improvement"),
             QObject::tr("The chance that this person's real outcome is favourable afterwards"),
             true},
            {QObject::tr("Acceptance"),
             QObject::tr("The chance that the classifier accepts this person afterwards"), true}};
}

std::vector<Cell> planCells(Cell first, const PersonCase& person, const Plan& plan)
{
    return {std::move(first),
            actionCell(person, plan.action),
            {number(plan.cost, 3), plan.cost},
            chanceCell(plan.improvement),
            chanceCell(plan.acceptance)};
}

Cell errorCell(const Plan& plan)
{
    const Estimate worst = std::max({plan.confidence, plan.improvement, plan.acceptance},
                                    [](const Estimate& a, const Estimate& b) {
                                        return std::pair(!a.exact, a.standardError) <
                                               std::pair(!b.exact, b.standardError);
                                    });
    return {errorInWords(worst), worst.standardError};
}

} // namespace

Grid methodsGrid(const PersonCase* person, const std::map<Method, MethodAdvice>& advice,
                 const std::optional<Aim>& aim)
{
    Grid grid{planHeadings(QObject::tr("Plan")),
              {},
              person != nullptr ? basisInWords(*person) : QString()};
    grid.headings.insert(
        grid.headings.end(),
        {{QObject::tr("Subgroup"),
          QObject::tr(
              "What a subpopulation method promises, for everyone who shares the features that "
              "its action leaves alone: acceptance η for CR-sub, improvement γ for ICR-sub. This "
              "person's own chance may be lower."),
          true},
         person == nullptr || isTrained(person->project->classifier.kind)
             ? Heading{QObject::tr("After refits"),
                       QObject::tr("Acceptance by five classifiers that were trained again on "
                                   "resampled data, on average"),
                       true}
             : Heading{QObject::tr("Other versions"),
                       QObject::tr(
                           "This classifier cannot be trained again. This is the acceptance by its "
                           "other versions, on average, if you add some under Model, Classifier."),
                       true},
         {QObject::tr("Error"),
          QObject::tr(
              "Sampling error: the largest standard error among improvement, acceptance and the "
              "subgroup's figure. It says nothing about whether the model is right."),
          true},
         {QObject::tr("Proven"),
          QObject::tr(
              "Whether it is proven that no cheaper plan reaches the target, or that none does"),
          true}});
    for (const Method method : allMethods) {
        const Cell name{
            shortName(method), {}, longName(method) + '\n' + explanation(method), inkOf(method)};
        const auto own = advice.find(method);
        if (person == nullptr || own == advice.end() || !own->second.recommendation) {
            const QString why = person == nullptr || own == advice.end()
                                    ? QObject::tr("no result yet")
                                    : person->words().say(own->second.recommendation.error());
            grid.rows.push_back({name, {why, {}, why}});
            grid.rows.back().resize(grid.headings.size());
            continue;
        }
        const auto& [best, refitAcceptance] = own->second;
        std::vector<Cell>& row = grid.rows.emplace_back(planCells(name, *person, best->plan));
        if (best->status == Status::Unreachable && !isBudget(aim)) {
            const QString miss = isForSubpopulation(method)
                                     ? QObject::tr("subgroup misses the target: ")
                                     : QObject::tr("misses the target: ");
            row[1].text.prepend(best->furthest ? QObject::tr("the best value, ") + miss : miss);
            row[1].key.prepend(miss);
        }
        row.push_back(isForSubpopulation(method) ? chanceCell(best->plan.confidence) : Cell());
        if (isForSubpopulation(method)) {
            row.back().text.prepend(aimsAtImprovement(method) ? "γ " : "η ");
        }
        row.push_back(refitAcceptance ? chanceCell(*refitAcceptance) : Cell());
        row.push_back(errorCell(best->plan));
        row.push_back(
            {best->proof.kind == Proof::Kind::Complete ? QObject::tr("yes") : QObject::tr("no")});
    }
    return grid;
}

std::vector<Cell> alternativeRow(const PersonCase& person, Method method, const Plan& plan)
{
    std::vector<Cell> row = planCells(
        {.text = QObject::tr("Another way"),
         .tip = QObject::tr("A plan of %1 that does without a variable of every cheaper one")
                    .arg(shortName(method)),
         .dot = inkOf(method)},
        person, plan);
    row.push_back(isForSubpopulation(method) ? chanceCell(plan.confidence) : Cell());
    return row;
}

QTableView* planView(GridModel* model)
{
    QTableView* view = rowView(model);
    QHeaderView* header = view->horizontalHeader();
    // In a narrow window the table scrolls, and the action stays readable.
    const auto fitAction = [view, header] {
        if (header->count() > 1) {
            header->setSectionResizeMode(1, QHeaderView::Fixed);
            const int others = header->length() - header->sectionSize(1);
            header->resizeSection(
                1, std::max(16 * view->fontMetrics().height(), view->viewport()->width() - others));
        }
    };
    header->setSectionResizeMode(QHeaderView::ResizeToContents);
    QObject::connect(model, &GridModel::modelReset, view, fitAction, Qt::QueuedConnection);
    QObject::connect(model, &GridModel::dataChanged, view, fitAction, Qt::QueuedConnection);
    QObject::connect(header, &QHeaderView::geometriesChanged, view, fitAction,
                     Qt::QueuedConnection);
    view->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    view->setWordWrap(true);
    view->setAlternatingRowColors(true);
    view->horizontalHeader()->setMinimumSectionSize(50);
    view->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    return view;
}

QWidget* withExport(const Services& services, QTableView& view, const GridModel& model,
                    const QString& title)
{
    QWidget* both = hboxWidget(
        {{&view, 1},
         {tableExportButton(services, title, [&model] { return gridAsCsv(model.grid()); }), 0,
          Qt::AlignTop}},
        {.margins = noMargins, .spacing = 2});
    both->hide();
    QObject::connect(&model, &GridModel::modelReset, both,
                     [both, &model] { both->setVisible(model.rowCount() > 0); });
    return both;
}

} // namespace icr::ui
