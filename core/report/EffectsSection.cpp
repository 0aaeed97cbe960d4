#include "core/graph/Adjustment.h"
#include "core/plotdata/TotalEffects.h"
#include "core/project/document/OtherModels.h"
#include "core/report/ReportParts.h"

namespace icr {
namespace {

std::string effectCell(const EffectFigure& figure, double factor, int decimals)
{
    const auto text = [&](double value) {
        const double shown = factor * value;
        return isGap(value)
                   ? "–"
                   : fmt::format("{:.{}f}",
                                 std::abs(shown) < 0.5 * std::pow(10, -decimals) ? 0 : shown,
                                 decimals);
    };
    return figure.interval ? fmt::format("{} ({} to {})", text(figure.value),
                                         text(figure.interval->low), text(figure.interval->high))
                           : text(figure.value);
}

std::string adjustmentInWords(const Model& model, NodeId lever)
{
    const auto adjusted =
        minimalAdjustment(model.graph(), {lever, model.outcome()}, model.hidden());
    std::vector<std::string> names;
    for (const NodeId node : adjusted.value_or(std::vector<NodeId>())) {
        names.push_back(model.name(node));
    }
    return !adjusted       ? "no measured set will do"
           : names.empty() ? "nothing"
                           : fmt::format("{}", fmt::join(names, ", "));
}

paper::Figure effectFigure(const TotalEffect& effect, const Project& project, const Model& model)
{
    const std::string& name = model.name(effect.node);
    const std::string& unit = project.variables[indexOf(effect.node)].wording.unit;
    const std::string caption =
        fmt::format("The risk if {} were set to each value for everyone{}.", name,
                    effect.curve.front().risk.interval ? ", with its 95% interval" : "");
    paper::Table data{caption, {{name}, {"Risk, %", true}}};
    std::vector<paper::BandPoint> points;
    std::vector<std::string> levels;
    for (const auto& [value, risk] : effect.curve) {
        const Interval band = risk.interval.value_or(Interval{risk.value, risk.value});
        points.push_back({value, risk.value, band.low, band.high});
        data.rows.push_back(
            {valueInReport(project, model, effect.node, value), effectCell(risk, 100, 1)});
        if (hasLevels(model.kind(effect.node))) {
            levels.push_back(data.rows.back().front());
        }
    }
    return {
        caption,
        paper::curveDrawing(points, unit.empty() ? name : name + " (" + unit + ')', "Risk", levels),
        std::move(data)};
}

} // namespace

Result<void> addEffectsSection(paper::Document& document, const Project& project,
                               const Context& context, const FitControl& control)
{
    const Model& model = context.model;
    const bool isFitted = hasPosterior(project, model);
    const auto posterior = isFitted ? drawPosterior(project, context, control.threads, control.stop)
                                    : PosteriorDraws();
    ICR_TRY(posterior);
    const auto effects = totalEffects(context, &*posterior, control);
    ICR_TRY(effects);
    document.add(paper::Heading{"Total effects"});
    if (effects->empty()) {
        document.say("Plans may set no cause of the outcome by itself.");
        return {};
    }
    document.say(
        fmt::format("The risk is the chance that {} is {}. Each lever, which is a cause that plans "
                    "may set, is set for a whole population that is "
                    "simulated from the equations, and its effects follow. A number moves from its "
                    "lower to its upper quartile, or from its 5th to "
                    "its 95th percentile where those are the same. {} The last column is a minimal "
                    "set that a regression would have to adjust for. "
                    "All of this holds only if the graph is right.",
                    model.name(model.outcome()), valueInReport(project, model, model.outcome(), 0),
                    isFitted ? fmt::format("The 95% intervals come from {} draws of the posterior, "
                                           "and allow for the choice of form.",
                                           posterior->contexts.size())
                             : "The equations are taken as given, so there are no intervals."));
    paper::Table table{
        "The total effect of each lever on the risk. Differences are in percentage points.",
        {{"Lever"}, {"Change"}, {"Risk difference", true}, {"Risk ratio", true}, {"Adjust for"}}};
    for (const TotalEffect& effect : *effects) {
        const std::string adjustment = adjustmentInWords(model, effect.node);
        for (const auto& [from, to, difference, ratio] : effect.contrasts) {
            table.rows.push_back({model.name(effect.node),
                                  valueInReport(project, model, effect.node, from) + " → " +
                                      valueInReport(project, model, effect.node, to),
                                  effectCell(difference, 100, 1), effectCell(ratio, 1, 2),
                                  adjustment});
        }
    }
    document.add(std::move(table));
    for (const TotalEffect& effect : *effects) {
        document.add(effectFigure(effect, project, model));
    }
    return {};
}

} // namespace icr
