#include "ui/person/doubts/DoubtFigures.h"

#include "ui/widgets/Words.h"

#include <QCoreApplication>
#include <numeric>
#include <ranges>

namespace icr::ui {

namespace {

struct DoubtFigures {
    Q_DECLARE_TR_FUNCTIONS(DoubtFigures)
};

FigureAxis improvementAxis()
{
    return {.title = DoubtFigures::tr("Improvement"), .percent = true};
}

QString strengthTitle(const QString& name, bool levels)
{
    return (levels ? DoubtFigures::tr("Strength on %1 (log-odds)")
                   : DoubtFigures::tr("Strength on %1 (correlation)"))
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
    Figure figure{
        .title = DoubtFigures::tr("If one arrow is wrong, %1").arg(person.name),
        .x = {.title = DoubtFigures::tr("What the plan adds to the chance"), .percent = true},
        .series = {{DoubtFigures::tr("A step only games"), Ink::Danger},
                   {DoubtFigures::tr("Possible"), Ink::Accent},
                   {DoubtFigures::tr("The table speaks against it"), Ink::Muted}},
        .guides = {{Qt::Vertical, doubts.gain(), DoubtFigures::tr("As drawn"), Ink::Text}},
        .whyEmpty = DoubtFigures::tr("No change of one arrow moves the plan's gain.")};
    if (shown.size() < doubts.arrows.size()) {
        figure.note = DoubtFigures::tr("Changes that matter less, and are not shown: %1.")
                          .arg(doubts.arrows.size() - shown.size());
    }
    double low = doubts.gain();
    double high = low;
    for (const ArrowDoubt& doubt : shown) {
        const QString name = person.words()
                                 .inText(describe(doubt, person.model()))
                                 .remove('"')
                                 .remove(u'“')
                                 .remove(u'”');
        figure.y.categories.prepend(name);
        figure.series[!doubt.gamingSteps.empty() ? 0
                      : doubt.contradicted       ? 2
                                                 : 1]
            .points.push_back(
                {.x = doubt.gain(),
                 .y = static_cast<double>(std::ssize(shown) - figure.y.categories.size()),
                 .base = doubts.gain(),
                 .tip = DoubtFigures::tr("%1: %2 with the plan, and %3 without.")
                            .arg(name, percent(doubt.improvement), percent(doubt.before)) +
                        (doubt.contradicted ? DoubtFigures::tr(" The table speaks against it.")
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
        .title = DoubtFigures::tr("Under a hidden cause, %1").arg(person.name),
        .x = {strengthTitle(step, hasLevels(person.model().kind(hidden.step))), 0, across},
        .y = {DoubtFigures::tr("On the outcome (log-odds)"), 0, up},
        .note =
            DoubtFigures::tr("The cause is taken to act in the direction that flatters the plan.")};
    std::vector<double> values;
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            values.push_back(
                hidden.improvementAt({across * static_cast<double>(column) / (side - 1),
                                      up * static_cast<double>(row) / (side - 1)}));
        }
    }
    figure.fields = {{DoubtFigures::tr("Improvement"), side, values},
                     {DoubtFigures::tr("Half of the gain"), side, values,
                      std::midpoint(doubts.before, hidden.improvements[0][0]), Ink::Danger}};
    Series measured{DoubtFigures::tr("Measured causes"), Ink::Text, Stroke::None, Marker::Circle};
    for (const auto& [node, strengths] : hidden.measured) {
        const QString name = person.words().heading(node);
        measured.points.push_back(
            {.x = std::min(strengths.onStep, across),
             .y = std::min(strengths.onOutcome, up),
             .tip = DoubtFigures::tr("%1: %2 on %3, and %4 on the outcome")
                        .arg(name, fixed(strengths.onStep, 2), step, fixed(strengths.onOutcome, 2)),
             .label = measured.points.empty() ? name : QString()});
    }
    figure.series.insert(figure.series.end(), measured.points.empty() ? 0 : 1, measured);
    if (hidden.tippingPoint) {
        figure.series.push_back(
            {DoubtFigures::tr("Tipping point"),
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
    Figure figure{.title = DoubtFigures::tr("If the plan is partly followed, %1").arg(person.name),
                  .x = {DoubtFigures::tr("Share of the step that is taken"), 0, 1, true},
                  .y = improvementAxis(),
                  .guides = {{Qt::Horizontal, doubts.before, DoubtFigures::tr("Doing nothing")}},
                  .note = DoubtFigures::tr(
                      "Between two levels, the share is the chance of making the change.")};
    for (const auto& [step, improvements] : doubts.partly) {
        const std::size_t place = figure.series.size();
        Series& series = figure.series.emplace_back(
            step ? Series{DoubtFigures::tr("%1, with the rest in full")
                              .arg(person.words().heading(*step)),
                          inks[(place - 1) % inks.size()],
                          place % 2 == 1 ? Stroke::Dashed : Stroke::Dotted}
                 : Series{DoubtFigures::tr("Every step"), Ink::Accent, Stroke::Solid,
                          Marker::Circle});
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
    Figure figure{.title = DoubtFigures::tr("Under each graph, %1").arg(person.name),
                  .x = {DoubtFigures::tr("From doing nothing to following the plan"), 0, 1, true},
                  .series = {{.name = DoubtFigures::tr("Improvement"),
                              .marker = Marker::SideBar,
                              .barWidth = 0.5,
                              .inLegend = false}},
                  .guides = {{Qt::Vertical, target, DoubtFigures::tr("Target"), Ink::Text}}};
    const auto add = [&](const QString& name, const OtherForecast& own) {
        // A plan without a gain still gets a sliver.
        figure.series.front().points.push_back(
            {.x = own.improvement,
             .y = static_cast<double>(figure.y.categories.size()),
             .base = std::abs(own.gain()) < 0.004 ? own.improvement - 0.004 : own.before,
             .tip = DoubtFigures::tr("%1: %2 with the plan, and %3 without.")
                        .arg(name, percent(own.improvement), percent(own.before))});
        figure.y.categories << name;
    };
    for (const RivalDoubt& rival : doubts.rivals | std::views::reverse) {
        if (rival.forecast) {
            add(qt(rival.name), *rival.forecast);
        }
    }
    add(DoubtFigures::tr("%1 (in use)").arg(ownName), {doubts.improvement, doubts.before});
    return figure;
}

} // namespace icr::ui
