#include "ui/person/doubts/DoubtFigures.h"

#include "ui/widgets/Words.h"

#include <QObject>

#include <numeric>
#include <ranges>

namespace icr::ui {

namespace {

FigureAxis improvementAxis()
{
    return {.title = QObject::tr("Improvement"), .percent = true};
}

QString strengthTitle(const QString& name, bool levels)
{
    return (levels ? QObject::tr("Strength on %1 (log-odds)")
                   : QObject::tr("Strength on %1 (correlation)"))
        .arg(name);
}

} // namespace

Figure tornadoFigure(const PersonCase& person, const PlanDoubts& doubts)
{
    constexpr std::size_t mostBars = 8;
    std::vector<ArrowDoubt> shown;
    // A step that could only game the classifier is shown however little the chance moves.
    std::ranges::copy_if(doubts.arrows, std::back_inserter(shown), [&](const ArrowDoubt& doubt) {
        return !doubt.gamingSteps.empty() ||
               (shown.size() < mostBars && std::abs(doubt.gain() - doubts.gain()) >= 0.0005);
    });
    Figure figure{.title = QObject::tr("If one arrow is wrong, %1").arg(person.name),
                  .x = {.title = QObject::tr("What the plan adds to the chance"), .percent = true},
                  .series = {{QObject::tr("A step only games"), Ink::Danger},
                             {QObject::tr("Possible"), Ink::Accent},
                             {QObject::tr("The table speaks against it"), Ink::Muted}},
                  .guides = {{Qt::Vertical, doubts.gain(), QObject::tr("As drawn"), Ink::Text}},
                  .whyEmpty = QObject::tr("No change of one arrow moves the plan's gain.")};
    if (shown.size() < doubts.arrows.size()) {
        figure.note = QObject::tr("Changes that matter less, and are not shown: %1.")
                          .arg(doubts.arrows.size() - shown.size());
    }
    double low = doubts.gain();
    double high = low;
    for (const ArrowDoubt& doubt : shown) {
        const QString name = qt(describe(doubt, person.model(), person.words().names()));
        figure.y.categories.prepend(name);
        figure.series[!doubt.gamingSteps.empty() ? 0
                      : doubt.contradicted       ? 2
                                                 : 1]
            .points.push_back(
                {.x = doubt.gain(),
                 .y = static_cast<double>(std::ssize(shown) - figure.y.categories.size()),
                 .base = doubts.gain(),
                 .tip = QObject::tr("%1: %2 with the plan, and %3 without.")
                            .arg(name, percent(doubt.improvement), percent(doubt.before)) +
                        (doubt.contradicted ? QObject::tr(" The table speaks against it.")
                                            : QString())});
        low = std::min(low, doubt.gain());
        high = std::max(high, doubt.gain());
    }
    figure.x.min = std::floor(50 * low - 0.3) / 50;
    figure.x.max = std::min(1.0, std::ceil(50 * high + 0.3) / 50);
    std::erase_if(figure.series, [](const Series& series) { return series.points.empty(); });
    for (Series& series : figure.series) {
        series.marker = Marker::SideBar;
        series.barWidth = 0.6;
        series.opacity = series.ink == Ink::Muted ? 0.45 : 1;
    }
    return figure;
}

Figure hiddenCauseFigure(const PersonCase& person, const PlanDoubts& doubts,
                         const HiddenDoubt& hidden)
{
    constexpr std::size_t side = 49;
    const double across = std::abs(hidden.strongest.onStep);
    const double up = hidden.strongest.onOutcome;
    const QString step = person.words().name(hidden.step);
    Figure figure{
        .title = QObject::tr("Under a hidden cause, %1").arg(person.name),
        .x = {strengthTitle(step, hasLevels(person.model().kind(hidden.step))), 0, across},
        .y = {QObject::tr("On the outcome (log-odds)"), 0, up},
        .note = QObject::tr("The cause is taken to act in the direction that flatters the plan.")};
    std::vector<double> values;
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            values.push_back(
                hidden.improvementAt({across * static_cast<double>(column) / (side - 1),
                                      up * static_cast<double>(row) / (side - 1)}));
        }
    }
    figure.fields = {{QObject::tr("Improvement"), side, values},
                     {QObject::tr("Half of the gain"), side, values,
                      std::midpoint(doubts.before, hidden.improvements[0][0]), Ink::Danger}};
    Series measured{QObject::tr("Measured causes"), Ink::Text, Stroke::None, Marker::Circle};
    for (const auto& [node, strengths] : hidden.measured) {
        const QString name = person.words().heading(node);
        measured.points.push_back(
            {.x = std::min(strengths.onStep, across),
             .y = std::min(strengths.onOutcome, up),
             .tip = QObject::tr("%1: %2 on %3, and %4 on the outcome")
                        .arg(name, fixed(strengths.onStep, 2), step, fixed(strengths.onOutcome, 2)),
             .label = measured.points.empty() ? name : QString()});
    }
    figure.series.insert(figure.series.end(), measured.points.empty() ? 0 : 1, measured);
    if (hidden.tippingPoint) {
        figure.series.push_back(
            {QObject::tr("Tipping point"),
             Ink::Danger,
             Stroke::None,
             Marker::Ring,
             {{std::abs(hidden.tippingPoint->onStep), hidden.tippingPoint->onOutcome}}});
    }
    return figure;
}

Figure partlyFollowedFigure(const PersonCase& person, const PlanDoubts& doubts)
{
    constexpr std::array inks{Ink::Cause, Ink::Effect, Ink::Other, Ink::Warning, Ink::Muted};
    Figure figure{
        .title = QObject::tr("If the plan is partly followed, %1").arg(person.name),
        .x = {QObject::tr("Share of the step that is taken"), 0, 1, true},
        .y = improvementAxis(),
        .guides = {{Qt::Horizontal, doubts.before, QObject::tr("Doing nothing")}},
        .note = QObject::tr("Between two levels, the share is the chance of making the change.")};
    for (const auto& [step, improvements] : doubts.partly) {
        const std::size_t place = figure.series.size();
        Series& series = figure.series.emplace_back(
            step ? Series{QObject::tr("%1, with the rest in full")
                              .arg(person.words().heading(*step)),
                          inks[(place - 1) % inks.size()],
                          place % 2 == 1 ? Stroke::Dashed : Stroke::Dotted}
                 : Series{QObject::tr("Every step"), Ink::Accent, Stroke::Solid, Marker::Circle});
        for (std::size_t at = 0; at < improvements.size(); ++at) {
            series.points.push_back(
                {static_cast<double>(at) / PartlyFollowed::tenths, improvements[at]});
        }
    }
    return figure;
}

Figure rivalsFigure(const PersonCase& person, const PlanDoubts& doubts, const QString& ownName,
                    double target)
{
    Figure figure{.title = QObject::tr("Under each graph, %1").arg(person.name),
                  .x = {QObject::tr("From doing nothing to following the plan"), 0, 1, true},
                  .series = {{.name = QObject::tr("Improvement"),
                              .marker = Marker::SideBar,
                              .barWidth = 0.5,
                              .inLegend = false}},
                  .guides = {{Qt::Vertical, target, QObject::tr("Target"), Ink::Text}}};
    const auto add = [&](const QString& name, const OtherForecast& own) {
        // A plan without a gain still gets a sliver.
        figure.series.front().points.push_back(
            {.x = own.improvement,
             .y = static_cast<double>(figure.y.categories.size()),
             .base = std::abs(own.gain()) < 0.004 ? own.improvement - 0.004 : own.before,
             .tip = QObject::tr("%1: %2 with the plan, and %3 without.")
                        .arg(name, percent(own.improvement), percent(own.before))});
        figure.y.categories << name;
    };
    for (const RivalDoubt& rival : doubts.rivals | std::views::reverse) {
        if (rival.forecast) {
            add(qt(rival.name), *rival.forecast);
        }
    }
    add(QObject::tr("%1 (in use)").arg(ownName), {doubts.improvement, doubts.before});
    return figure;
}

} // namespace icr::ui
