#include "ui/person/pins/PinGrid.h"

#include "core/base/DiagnosticWords.h"
#include "core/project/document/Variables.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

Cell reviewCell(const PinReview& review)
{
    if (!review.modelChanged) {
        return {.text = QObject::tr("Unchanged"), .dot = Ink::Good};
    }
    if (!review.now) {
        return {.text = QObject::tr("Changed, and the plan cannot be worked out again. %1")
                            .arg(sentence(review.now.error())),
                .dot = Ink::Danger};
    }
    if (review.figuresHold && review.brokenRules.empty()) {
        return {.text = QObject::tr("Changed, but this plan's cost and chances are the same"),
                .dot = Ink::Accent};
    }
    QString text = QObject::tr("Changed.");
    if (!review.figuresHold) {
        text += QObject::tr(" Now: cost %1, improvement %2, acceptance %3.")
                    .arg(number(review.now->cost, 3), percent(review.now->improvement.value),
                         percent(review.now->acceptance.value));
    }
    if (!review.brokenRules.empty()) {
        text += QObject::tr(" The plan breaks a rule: %1.")
                    .arg(qt(describe(review.brokenRules.front())));
    }
    return {.text = text, .dot = Ink::Warning};
}

QString methodOf(const PinnedPlan& pin)
{
    const QString aim =
        pin.method == Method::Ce
            ? shortName(pin.method)
            : QObject::tr("%1, target %2").arg(shortName(pin.method), percent(pin.target));
    return pin.origin.empty() ? aim : aim + ", " + qt(pin.origin);
}

/// In the order of their ids, by the names that they have now.
std::map<VariableId, QString> changedVariables(const std::vector<PinnedPlan>& pins,
                                               const Project& project)
{
    const Vocabulary words(project);
    std::map<VariableId, QString> names;
    for (const PinnedPlan& pin : pins) {
        for (const PinnedStep& step : pin.steps) {
            const ProjectVariable* variable = findVariable(project, step.change.id);
            names[step.change.id] =
                variable != nullptr ? words.name(words.nodeOf(variable->id)) : qt(step.change.name);
        }
    }
    return names;
}

} // namespace

Grid pinsGrid(const std::vector<PinnedPlan>& pins, const std::vector<PinReview>& reviews,
              const Project& project)
{
    Grid grid{{{}}};
    for (const PinnedPlan& pin : pins) {
        grid.headings.push_back({qt(pin.name), qt(pin.name)});
    }
    // A row in which no plan has anything to say is left out.
    const auto addRow = [&](const QString& caption,
                            const std::function<QString(const PinnedPlan&)>& textOf) {
        std::vector<Cell> row{{caption}};
        for (const PinnedPlan& pin : pins) {
            row.push_back({textOf(pin)});
        }
        if (std::any_of(row.begin() + 1, row.end(),
                        [](const Cell& cell) { return !cell.text.isEmpty(); })) {
            grid.rows.push_back(std::move(row));
        }
    };

    grid.rows.push_back({{QObject::tr("Model since then")}});
    std::ranges::transform(reviews, std::back_inserter(grid.rows.back()), reviewCell);
    grid.rows.back().resize(pins.size() + 1, {.text = QObject::tr("Checking…"), .dot = Ink::Muted});
    addRow(QObject::tr("Note"), [](const PinnedPlan& pin) { return qt(pin.note); });
    addRow(QObject::tr("Person"), [](const PinnedPlan& pin) { return qt(pin.person.name); });
    addRow(QObject::tr("Method"), methodOf);
    addRow(QObject::tr("Cost"), [](const PinnedPlan& pin) { return number(pin.cost, 3); });
    addRow(QObject::tr("Improvement"), [](const PinnedPlan& pin) {
        return QObject::tr("%1, from %2")
            .arg(percent(pin.improvement.value), percent(pin.favourable));
    });
    addRow(
        QObject::tr("Its %1 interval").arg(percent(intervalLevel, 0)), [](const PinnedPlan& pin) {
            return pin.interval ? QObject::tr("%1 to %2")
                                      .arg(percent(pin.interval->low), percent(pin.interval->high))
                                : QString();
        });
    addRow(QObject::tr("Acceptance"),
           [](const PinnedPlan& pin) { return percent(pin.acceptance.value); });
    for (const auto& [id, name] : changedVariables(pins, project)) {
        addRow(QObject::tr("Change %1").arg(name), [wanted = id](const PinnedPlan& pin) {
            const auto step = std::ranges::find(
                pin.steps, wanted, [](const PinnedStep& own) { return own.change.id; });
            return step == pin.steps.end() ? QString("–") : qt(step->from) + " → " + qt(step->to);
        });
    }
    addRow(QObject::tr("Warning"), [](const PinnedPlan& pin) { return qt(pin.warning); });
    return grid;
}

} // namespace icr::ui
