#include "ui/person/plan/ActionDiagram.h"

#include "core/io/tables/CsvWriter.h"
#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Words.h"

#include <QObject>

namespace icr::ui {
namespace {

/// A number or an ordered level is placed within everyone's range. For other levels, a bar is a
/// chance: of the second of two, or else of the person's own.
ActionDiagram::Node diagramNode(const PersonCase& person, const Consequence& change, bool isSet)
{
    const auto [id, value, chance] = change;
    const Model& model = person.model();
    const double now = person.values[id];
    ActionDiagram::Node node{id, person.words().heading(id), consequenceInWords(person, change),
                             model.role(id), isSet};
    if (model.kind(id) == ValueKind::Binary) {
        node.before = now;
        node.after = std::abs(now - chance);
    } else if (hasLevels(model.kind(id)) &&
               (model.kind(id) == ValueKind::Unordered || chance < 1 - 1e-9)) {
        node.before = 1;
        node.after = 1 - chance;
    } else {
        const Summary& everyone = person.context().summaries[id];
        const double low = std::min({everyone.firstPercentile, now, value});
        const double span = std::max({everyone.lastPercentile, now, value}) - low;
        node.before = span > 0 ? (now - low) / span : 0;
        node.after = span > 0 ? (value - low) / span : 0;
    }
    if (hasLevels(model.kind(id)) && chance < 1 - 1e-9) {
        node.change = model.kind(id) == ValueKind::Binary
                          ? QObject::tr("%1 chance of “%2”")
                                .arg(percent(chance, 0), valueInWords(person, id, 1 - now))
                          : QObject::tr("%1 chance to leave “%2”")
                                .arg(percent(chance, 0), valueInWords(person, id, now));
    }
    return node;
}

} // namespace

ActionDiagram actionDiagramOf(const ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    const Model& model = person.model();
    const double before = shown.appraisal.favourable;
    const double after = shown.plan().improvement.value;
    const QString goal = person.words().goal();
    const bool worded = !goal.startsWith(qt(model.name(model.outcome())));
    ActionDiagram diagram;
    diagram.nodes.push_back({model.outcome(), worded ? capitalized(goal) : goal,
                             shown.plan().action.empty()
                                 ? percent(before, 0)
                                 : percent(before, 0) + " → " + percent(after, 0),
                             CausalRole::Outcome, false, before, after});
    for (const auto& [node, value] : shown.plan().action) {
        diagram.nodes.push_back(diagramNode(person, {node, value, 1}, true));
    }
    for (const Consequence& consequence : shown.appraisal.consequences) {
        if (consequence.chanceOfChange > 0) {
            diagram.nodes.push_back(diagramNode(person, consequence, false));
        }
    }
    std::ranges::stable_sort(diagram.nodes, {}, [](const ActionDiagram::Node& node) {
        return std::tuple(node.role != CausalRole::Outcome, !node.isSet,
                          node.role != CausalRole::Cause, -std::abs(node.after - node.before));
    });

    std::map<NodeId, std::size_t> places;
    for (const ActionDiagram::Node& node : diagram.nodes) {
        places.emplace(node.id, places.size());
    }
    diagram.effects.resize(places.size());
    for (const auto& [node, place] : places) {
        for (const NodeId parent : model.graph().parents(node)) {
            if (const auto cause = places.find(parent); cause != places.end()) {
                diagram.effects[cause->second].push_back(place);
            }
        }
    }
    diagram.untouched = model.size() - places.size();
    return diagram;
}

QString diagramInWords(const ActionDiagram& diagram)
{
    QStringList lines;
    for (const ActionDiagram::Node& node : diagram.nodes) {
        lines << node.name + ": " + node.change;
    }
    return lines.join('\n');
}

std::string diagramAsCsv(const ShownPlan& shown)
{
    const PersonCase& person = *shown.person;
    const Model& model = person.model();
    CsvWriter csv;
    csv.texts({"what", "variable", "label", "unit", "before", "after", "chance_of_change"})
        .endRow();
    const Vocabulary words = person.words();
    const auto add = [&](const Consequence& change, const char* how) {
        csv.texts({how, model.name(change.node), words.heading(change.node).toStdString(),
                   person.variable(change.node).wording.unit});
        for (const double value : {person.values[change.node], change.value}) {
            model.levels(change.node).empty()
                ? csv.number(value)
                : csv.text(words.level(change.node, value).toStdString());
        }
        csv.number(change.chanceOfChange).endRow();
    };
    for (const auto& [node, value] : shown.plan().action) {
        add({node, value, 1}, "set");
    }
    for (const Consequence& consequence : shown.appraisal.consequences) {
        add(consequence, "follows");
    }
    // The outcome's column is left unnamed, since its chance of 0 would read as the column rising.
    const auto addFigure = [&](const char* what, const QString& label, double before,
                               double after) {
        csv.texts({what, "", label.toStdString(), ""})
            .number(before)
            .number(after)
            .blank()
            .endRow();
    };
    addFigure("improvement", QObject::tr("The chance of %1").arg(words.goal()),
              shown.appraisal.favourable, shown.plan().improvement.value);
    addFigure("acceptance", QObject::tr("The chance that the classifier accepts"),
              shown.appraisal.score < person.context().threshold ? 0 : 1,
              shown.plan().acceptance.value);
    addFigure("cost", QObject::tr("Cost"), 0, shown.plan().cost);
    return csv.str();
}

} // namespace icr::ui
