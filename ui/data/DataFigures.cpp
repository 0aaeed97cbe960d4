#include "ui/data/DataFigures.h"

#include "ui/widgets/ArrowWords.h"
#include "ui/widgets/Words.h"

#include <QObject>

namespace icr::ui {
namespace {

constexpr double z95 = 1.96;

/// They are chosen to be told apart, not for what they mean elsewhere.
constexpr std::array levelInks{Ink::IcrIndividual,   Ink::CrIndividual,    Ink::Good, Ink::Ce,
                               Ink::CrSubpopulation, Ink::IcrSubpopulation};

/// A column in the project's words.
struct WordedColumn {
    WordedColumn(const Findings& findings, NodeId node)
        : kind(findings.variables[indexOf(node)].column->kind)
    {
        const Vocabulary words(*findings.project);
        const std::vector<std::string>& own = findings.variables[indexOf(node)].column->levels;
        name = words.name(node);
        axis = {.title = words.headingWithUnit(node), .categories = words.levels(node)};
        // An equation that is broken may have other levels than its column.
        if (std::cmp_not_equal(axis.categories.size(), own.size())) {
            axis.categories = qtList(own);
        }
        event = own.size() == 2 ? words.event(node, 1) : QObject::tr("each level");
    }

    ValueKind kind;
    QString name;
    FigureAxis axis;
    QString event;
};

Figure distributionFigure(const VariableFindings& variable, const WordedColumn& column, bool real)
{
    Figure figure{.title = variable.simulated ? QObject::tr("Real against simulated")
                                              : QObject::tr("Distribution"),
                  .x = column.axis,
                  .y = {.title = QObject::tr("Share of people"), .min = 0, .percent = true}};
    const auto pointsOf = [&](const Histogram& histogram) {
        std::vector<Datum> points;
        for (std::size_t bin = 0; bin < histogram.shares.size(); ++bin) {
            const QString place = hasLevels(column.kind)
                                      ? column.axis.categories[static_cast<qsizetype>(bin)]
                                      : QObject::tr("Around %1").arg(number(histogram.centre(bin)));
            points.push_back({.x = histogram.centre(bin),
                              .y = histogram.shares[bin],
                              .tip = place + ": " + percent(histogram.shares[bin])});
        }
        return points;
    };
    figure.series.push_back({.name = real ? QObject::tr("Table") : QObject::tr("Sampled"),
                             .marker = Marker::Bar,
                             .points = pointsOf(variable.real),
                             .opacity = 0.55,
                             .barWidth = variable.real.width * (hasLevels(column.kind) ? 0.6 : 0.9),
                             .inLegend = variable.simulated.has_value()});
    if (variable.simulated) {
        figure.series.push_back({.name = QObject::tr("Simulated from the whole model"),
                                 .ink = Ink::Warning,
                                 .stroke = hasLevels(column.kind) ? Stroke::None : Stroke::Solid,
                                 .marker = hasLevels(column.kind) ? Marker::Diamond : Marker::None,
                                 .points = pointsOf(*variable.simulated)});
    }
    return figure;
}

Series meansOf(const std::vector<BinMean>& means, const QString& name, Ink ink, bool chances)
{
    Series series{.name = name, .ink = ink, .marker = Marker::Circle};
    for (const BinMean& mean : means) {
        const double error = z95 * mean.standardError;
        series.points.push_back({.x = mean.x,
                                 .y = mean.y,
                                 .error = error,
                                 .tip = QObject::tr("%1 ± %2 over %3 cases")
                                            .arg(chances ? percent(mean.y) : number(mean.y, 3),
                                                 chances ? percent(error) : number(error, 2))
                                            .arg(mean.count)});
    }
    return series;
}

Figure residualFigure(const MechanismCheck& check, const WordedColumn& column)
{
    Series cloud{.marker = Marker::Dot, .opacity = 0.35, .inLegend = false};
    for (const Observation& residual : check.residuals) {
        cloud.points.push_back({residual.x, residual.y});
    }
    return {.title = QObject::tr("Residuals"),
            .x = {QObject::tr("Expected %1").arg(column.name)},
            .y = {QObject::tr("Real less expected")},
            .series = {std::move(cloud),
                       meansOf(binMeans(check.residuals, 8),
                               QObject::tr("Mean, with its 95% range"), Ink::Warning, false)},
            .guides = {{.value = 0}}};
}

Figure calibrationFigure(const QString& title, const std::vector<BinMean>& means, const QString& of)
{
    double low = 1;
    double high = 0;
    for (const BinMean& mean : means) {
        low = std::min({low, mean.x, mean.y - z95 * mean.standardError});
        high = std::max({high, mean.x, mean.y + z95 * mean.standardError});
    }
    low = std::max(0.0, std::ceil(low * 10 - 1) / 10);
    high = std::min(1.0, std::floor(high * 10 + 1) / 10);
    return {.title = title,
            .x = {QObject::tr("Predicted chance of %1").arg(of), low, high, true},
            .y = {QObject::tr("Real share"), low, high, true},
            .series = {{.name = QObject::tr("Perfect"),
                        .ink = Ink::Muted,
                        .stroke = Stroke::Dashed,
                        .points = {{low, low}, {high, high}}},
                       meansOf(means, QObject::tr("Groups, with the 95% range of chance"),
                               Ink::Accent, true)}};
}

Figure classifierFigure(const Findings& findings, const WordedColumn& outcome)
{
    Figure figure = calibrationFigure(QObject::tr("Calibration of the classifier"),
                                      findings.calibration, outcome.event);
    const ClassifierQuality& quality = findings.quality;
    figure.note =
        QObject::tr("It decides who is accepted. On the held-out half its accuracy is %1%2.")
            .arg(percent(quality.accuracy),
                 quality.auc ? QObject::tr(" and its AUC %1").arg(number(*quality.auc, 3)) : "");
    return figure;
}

Figure effectFigure(const EffectCurve& curve, const WordedColumn& parent,
                    const WordedColumn& column)
{
    const bool chances = hasLevels(column.kind);
    const bool joined = parent.kind != ValueKind::Unordered;
    Figure figure{.title = QObject::tr("Effect of %1").arg(parent.name),
                  .x = parent.axis,
                  .y = {.title = !chances ? column.axis.title
                                 : curve.lines.size() == 1
                                     ? QObject::tr("Chance of %1").arg(column.event)
                                     : QObject::tr("Chance of each level"),
                        .percent = chances}};
    const std::size_t shown = std::min(curve.lines.size(), levelInks.size());
    for (std::size_t line = 0; line < shown; ++line) {
        Series series{.name = shown == 1 ? QObject::tr("Equation")
                                         : column.axis.categories[static_cast<qsizetype>(line)],
                      .ink = shown == 1 ? Ink::Accent : levelInks[line],
                      .stroke = joined ? Stroke::Solid : Stroke::None,
                      .marker = hasLevels(parent.kind) ? Marker::Square : Marker::None};
        for (std::size_t at = 0; at < curve.places.size(); ++at) {
            const double value = curve.lines[line][at];
            series.points.push_back(
                {.x = curve.places[at],
                 .y = value,
                 .tip = series.name + ": " + (chances ? percent(value) : number(value))});
        }
        figure.series.push_back(std::move(series));
    }
    if (!curve.data.empty()) {
        figure.series.push_back(
            meansOf(curve.data, QObject::tr("Rows, other causes held equal"), Ink::Muted, chances));
        figure.series.back().hollow = true;
    }
    if (shown < curve.lines.size()) {
        figure.note = QObject::tr("The first %1 of %2 levels.").arg(shown).arg(curve.lines.size());
    }
    return figure;
}

std::vector<Figure> equationFigures(const Findings& findings, std::size_t variable,
                                    const MechanismCheck& check, const WordedColumn& column)
{
    std::vector<Figure> figures{
        hasLevels(column.kind)
            ? calibrationFigure(check.heldOut ? QObject::tr("Calibration")
                                              : QObject::tr("Calibration on the fitted rows"),
                                check.calibration, column.event)
            : residualFigure(check, column)};
    for (const EffectCurve& curve : check.curves) {
        figures.push_back(effectFigure(curve, {findings, curve.parent}, column));
        const auto effect = std::ranges::find(check.effects, Edge{curve.parent, nodeAt(variable)},
                                              &ArrowEffect::edge);
        if (effect != check.effects.end()) {
            figures.back().note = (arrowEffectInWords(*effect, Vocabulary(*findings.project)) +
                                   ' ' + figures.back().note)
                                      .trimmed();
        }
    }
    return figures;
}

} // namespace

std::vector<Figure> variableFigures(const Findings& findings, std::size_t variable)
{
    const VariableFindings& found = findings.variables[variable];
    if (found.column == nullptr) {
        return {};
    }
    const WordedColumn column(findings, nodeAt(variable));
    std::vector<Figure> figures{
        distributionFigure(found, column, findings.project->table != nullptr)};
    if (found.check && !found.check->curves.empty()) {
        std::ranges::move(equationFigures(findings, variable, *found.check, column),
                          std::back_inserter(figures));
    }
    if (found.column->name == findings.project->outcome && !findings.calibration.empty()) {
        figures.push_back(classifierFigure(findings, column));
    }
    return figures;
}

} // namespace icr::ui
