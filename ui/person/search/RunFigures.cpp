#include "ui/person/search/RunFigures.h"

#include "core/advice/FrontHypervolume.h"
#include "core/io/reports/SweepCsv.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

Ink inkOfRun(const KeptRun& run)
{
    constexpr std::array inks{Ink::Ce, Ink::Other, Ink::Effect, Ink::Text, Ink::Danger};
    return inks[static_cast<std::size_t>(run.number - 1) % inks.size()];
}

Series ghostOf(const KeptRun& run, Stroke stroke)
{
    return {.name = QObject::tr("Run %1").arg(run.number),
            .ink = inkOfRun(run),
            .stroke = stroke,
            .opacity = 0.55};
}

QString settingInWords(const SearchSetting& setting, std::optional<double> value)
{
    return setting.is<SearchSetting::Switch>()
               ? (value == 1 ? QObject::tr("on") : QObject::tr("off"))
           : value ? number(*value)
                   : QObject::tr(setting.leastMeans);
}

/// What differs from the default.
QString settingsInWords(const SearchOptions& options)
{
    QStringList parts;
    for (const SearchSetting& setting : searchSettings()) {
        if (const auto value = setting.valueIn(options); value != setting.valueIn({})) {
            parts << QObject::tr(setting.caption).toLower() + ' ' + settingInWords(setting, value);
        }
    }
    return parts.isEmpty() ? QObject::tr("default") : parts.join(", ");
}

Cell costCell(std::optional<double> cost, const std::optional<BestCost>& best)
{
    if (!cost) {
        return {QObject::tr("misses the target")};
    }
    const double excess = best ? best->excessOf(*cost) : 0;
    return {!best ? number(*cost, 3)
                  : QString("%1 (%2%3%)")
                        .arg(number(*cost, 3), excess < -5e-4 ? "" : "+", fixed(100 * excess, 1)),
            cost};
}

} // namespace

void addEarlierFronts(Figure& figure, const RunLog& log)
{
    double dearest = 0;
    figure.y.min = -0.03;
    for (const KeptRun& run : log.runs()) {
        dearest = std::max(dearest, run.dearest);

        if (!log.isCurrent(run)) {
            figure.series.emplace_back(ghostOf(run, Stroke::Steps)).points = pointsOf(run.front);
        }
    }
    if (dearest > 0) {
        figure.x.max = 1.1 * dearest;
        figure.x.min = -0.025 * *figure.x.max;
    }
}

Figure convergenceFigure(const PersonCase& person, Method method, const MethodRun& run,
                         const SearchProgress& current, const RunLog& log)
{
    Figure figure{
        .title = QObject::tr("Convergence"),
        .x = {.title = QObject::tr("Generation"), .min = 0, .whole = true},
        .y = {.title = QObject::tr("Best hypervolume so far"), .percent = true},
        .guides = {{Qt::Vertical, static_cast<double>(current.generation)}},
        .note = QObject::tr(
                    "The hypervolume is the share of the area under the front, up to a cost of %1.")
                    .arg(number(referenceCost(person.context(), person.values), 3))};
    const auto add = [&](Series line, const KeptRun& kept) {
        for (const auto& [generation, volume] : kept.convergence) {
            line.points.push_back({generation, volume});
        }
        figure.series.push_back(std::move(line));
    };
    for (const KeptRun& kept : log.runs()) {
        if (!log.isCurrent(kept)) {
            add(ghostOf(kept, Stroke::Solid), kept);
        }
    }
    add({.name = QObject::tr("This run"),
         .ink = inkOf(method),
         .stroke = Stroke::Solid,
         .inLegend = !figure.series.empty()},
        summarizeRun(person, run));
    return figure;
}

Grid runsGrid(const RunLog& log, const Question& question, const std::optional<BestCost>& best)
{
    const QString against =
        best && best->isProven ? QObject::tr("the proven cheapest") : QObject::tr("the best known");
    Grid grid{
        {{QObject::tr("Run")},
         {QObject::tr("Settings"), QObject::tr("What differs from the default")},
         {QObject::tr("Generations"), {}, true},
         {QObject::tr("Actions tried"), QObject::tr("Until NSGA-II ended"), true},
         {QObject::tr("NSGA-II's cost (above %1)").arg(against),
          QObject::tr("Of the cheapest action of its last generation that reaches the target"),
          true},
         {QObject::tr("Final cost"),
          QObject::tr("After the local search and the proof, if they are on"), true}}};
    for (const KeptRun& kept : log.runs()) {
        const auto plan = kept.run.recommendation(question.method, question.target, question.aim);
        const auto cheapest = std::ranges::lower_bound(kept.front,
                                                       best   ? best->target
                                                       : plan ? plan->target
                                                              : 1,
                                                       {}, &TradeOff::confidence);
        grid.rows.push_back(
            {{.text = QString::number(kept.number),
              .dot = log.isCurrent(kept) ? inkOf(question.method) : inkOfRun(kept)},
             {settingsInWords(kept.options), {}, settingsInWords(kept.options)},
             {number(kept.convergence.back().x)},
             {QString::number(kept.evaluations)},
             costCell(cheapest == kept.front.end() ? std::nullopt : std::optional(cheapest->cost),
                      best),
             costCell(plan && plan->status != Status::Unreachable ? std::optional(plan->plan.cost)
                                                                  : std::nullopt,
                      best)});
    }
    return grid;
}

std::array<Figure, 2> sweepFigures(const SearchSweep& sweep, const QString& person)
{
    const auto& [setting, values, seeds] = sweep.request;
    const auto missed =
        std::ranges::count_if(sweep.runs, [](const SweepRun& run) { return !run.cost; });
    Figure frame{.x = {QObject::tr(setting->caption)},
                 .series = {{.name = QObject::tr("One seed"),
                             .ink = Ink::Muted,
                             .marker = Marker::Circle,
                             .hollow = true},
                            {QObject::tr("Mean"), Ink::Accent, Stroke::Solid, Marker::Circle}},
                 .note = QObject::tr("NSGA-II alone, %1 seeds for each value.").arg(seeds),
                 .csv = sweepCsv(sweep),
                 .whyEmpty = QObject::tr("No run reached the target.")};
    for (const double value : values) {
        frame.x.categories << settingInWords(*setting, value);
    }
    const auto figureOf = [&,
                           count = seeds](const QString& title, const FigureAxis& axis,
                                          const std::function<double(const SweepRun&)>& measure) {
        Figure figure = frame;
        figure.title = QString("%1, %2").arg(title, person);
        figure.y = axis;
        for (std::size_t place = 0; place * count < sweep.runs.size(); ++place) {
            double sum = 0;
            double known = 0;
            for (const SweepRun& run : std::span(sweep.runs).subspan(place * count, count)) {
                if (const double y = measure(run); !isGap(y)) {
                    const double aside =
                        0.4 *
                        ((static_cast<double>(run.seed) - 0.5) / static_cast<double>(count) - 0.5);
                    figure.series[0].points.push_back({static_cast<double>(place) + aside, y});
                    sum += y;
                    ++known;
                }
            }
            if (known > 0) {
                figure.series[1].points.push_back({static_cast<double>(place), sum / known});
            }
        }
        return figure;
    };
    Figure cost =
        figureOf(QObject::tr("Cost"),
                 {.title = sweep.best.isProven ? QObject::tr("Above the proven cheapest")
                                               : QObject::tr("Above the best known"),
                  .percent = true},
                 [&](const SweepRun& run) { return sweep.best.excessOf(run.cost.value_or(gap)); });
    if (missed > 0) {
        cost.note +=
            QObject::tr(" %1 of the runs missed the target, and are left out.").arg(missed);
    }
    return {cost,
            figureOf(QObject::tr("Work"), {QObject::tr("Actions tried"), 0},
                     [](const SweepRun& run) { return static_cast<double>(run.evaluations); })};
}

} // namespace icr::ui
