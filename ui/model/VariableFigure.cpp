#include "ui/model/VariableFigure.h"

#include "core/base/Numbers.h"
#include "core/plotdata/Histogram.h"
#include "core/project/document/Variables.h"
#include "ui/graph/GraphPainting.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QObject>

namespace icr::ui {
namespace {

constexpr std::size_t sampledRows = 4000;

Histogram roundBinsFor(const Summary& values, std::size_t levelCount)
{
    constexpr double wanted = 24;
    if (levelCount > 0) {
        return {-0.5, 1, std::vector<double>(levelCount)};
    }
    const double span = values.max - values.min;
    const double finest = std::max(values.whole ? 1.0 : 1e-300, 1e-12 * std::abs(values.max));
    const double width = span > 0 ? std::max(roundStep(span / wanted), finest) : 1;
    const double start =
        std::min(values.min, std::floor(values.min / width) * width) - (values.whole ? 0.5 : 0);
    const double count = std::clamp((values.max - start) / width, 0.0, 100.0) + 1;
    return {start, width, std::vector<double>(static_cast<std::size_t>(count))};
}

} // namespace

Result<Figure> variableFigure(const Project& project, VariableId id, const std::stop_token& stop)
{
    const auto values = valuesOf(project, id, sampledRows, stop);
    ICR_TRY(values);
    const Summary summary = values->empty() ? Summary() : summarize(*values);
    if (values->empty() || !std::isfinite(summary.max - summary.min)) {
        return fail("there are no values to show");
    }
    const ProjectVariable& variable = *findVariable(project, id);
    const std::size_t levelCount = shapeOf(variable.definition).levelCount;
    const Histogram bins = countInto(roundBinsFor(summary, levelCount), *values);
    const std::vector<double>& shares = bins.shares;

    Figure figure{.y = {.min = 0, .percent = true}};
    Series bars{.name = qt(variable.definition.name),
                .ink = inkOf(*Sketch(project).find(id)),
                .marker = Marker::Bar,
                .opacity = 0.75,
                .barWidth = bins.width * (levelCount > 0 ? 0.6 : 0.9),
                .inLegend = false};
    const Vocabulary words(project);
    for (std::size_t bin = 0; bin < shares.size(); ++bin) {
        const double middle = bins.centre(bin);
        QString name = QObject::tr("About %1").arg(number(middle));
        if (levelCount > 0) {
            name = words.level(words.nodeOf(id), static_cast<double>(bin));
            if (bin == 1 && variable.definition.name == project.outcome) {
                name = QObject::tr("%1 (favourable)").arg(name);
            }
            figure.x.categories << name;
        }
        bars.points.push_back(
            {.x = middle, .y = shares[bin], .tip = name + ": " + percent(shares[bin])});
    }
    figure.series.push_back(std::move(bars));
    if (levelCount == 0) {
        for (const std::optional<double> bound : {variable.rule.min, variable.rule.max}) {
            if (bound && *bound >= summary.min && *bound <= summary.max) {
                figure.guides.push_back({Qt::Vertical, *bound});
            }
        }
        figure.x.title = (figure.guides.empty() ? QObject::tr("Mean %1, standard deviation %2")
                                                : QObject::tr("Mean %1, SD %2; bounds dashed"))
                             .arg(number(summary.mean, 3), number(summary.deviation, 3));
    }
    return figure;
}

} // namespace icr::ui
