#include "ui/model/ReadinessBar.h"

#include "ui/model/HiddenCauseDialog.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QMenu>

namespace icr::ui {
namespace {

constexpr std::size_t mostObstacles = 50;

GraphSelection subjectOf(const Obstacle& obstacle)
{
    return {{obstacle.variables.begin(), obstacle.variables.end()},
            {obstacle.edges.begin(), obstacle.edges.end()}};
}

/// The arrows into a computed column come with the table, so they are no start of a graph.
bool awaitsGraph(const Project& project, const Sketch& sketch)
{
    return project.table && sketch.nodes().size() > 1 &&
           std::ranges::all_of(sketch.edges(), [&](const SketchEdge& edge) {
               const ProjectVariable* effect = findVariable(project, edge.to);
               return effect != nullptr && effect->definition.computed;
           });
}

} // namespace

ReadinessBar::ReadinessBar(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
    : m_services(services), m_editor(editor), m_canvas(canvas)
{
    setMinimumHeight(44);
    connect(&editor, &ModelEditor::changed, this, &ReadinessBar::findObstacles);
    connect(&services.document, &Document::scenarioChanged, this, [this] {
        if (m_obstacles.empty()) {
            refresh();
        }
    });
    connect(&canvas, &ModelCanvas::selectionChanged, this, [this] {
        if (turnToSelection()) {
            refresh();
        }
    });
}

void ReadinessBar::setAside(bool aside)
{
    if (std::exchange(m_aside, aside) != aside) {
        refresh();
    }
}

void ReadinessBar::findObstacles()
{
    m_obstacles = obstaclesOf(m_editor.project(), m_canvas.sketch(), mostObstacles);
    m_shown = 0;
    turnToSelection();
    refresh();
}

bool ReadinessBar::turnToSelection()
{
    const auto found = std::ranges::find(m_obstacles, m_canvas.selection(), subjectOf);
    if (m_canvas.selection().empty() || found == m_obstacles.end()) {
        return false;
    }
    m_shown = static_cast<std::size_t>(found - m_obstacles.begin());
    return true;
}

void ReadinessBar::refresh()
{
    Document& document = m_services.document;
    const bool bare = awaitsGraph(m_editor.project(), m_canvas.sketch());
    if (bare && m_aside) {
        clear();
    } else if (bare) {
        say(Tone::Info, tr("There is no graph yet. Drag each cause onto its effect, or start "
                           "from a suggestion."));
        QPushButton* suggest =
            offer(tr("Suggest a graph…"), [this] { emit suggestionRequested(); });
        suggest->setObjectName("offerSuggestion");
        restyle(*suggest, "style", "primary");
    } else if (!m_obstacles.empty()) {
        showObstacle();
    } else if (m_editor.project().variables.size() < 2) {
        say(Tone::Info, tr("A model needs an outcome and at least one cause of it."));
    } else if (m_editor.isRefitting()) {
        say(Tone::Info, tr("Refitting the equations to the table…"));
        offer(tr("Cancel"), [this] { m_editor.dropLastWaiting(); });
    } else if (const std::shared_ptr<const Scenario> scenario = document.scenario()) {
        showScenario(*scenario);
    } else if (document.problem()) {
        say(Tone::Danger, tr("It cannot run: %1").arg(qt(document.problem()->message)));
        if (document.problem()->kind == ErrorKind::Cancelled) {
            say(Tone::Info, tr("Preparing the people and the classifier was cancelled."));
            offer(tr("Prepare them"), [&document] { document.prepareScenario(); });
        }
    } else {
        say(Tone::Info, tr("Preparing the people and the classifier…"));
    }
}

void ReadinessBar::showObstacle()
{
    const Obstacle& obstacle = m_obstacles[m_shown];
    const QString reason = sentence({obstacle.reason});
    const bool many = m_obstacles.size() > 1;
    say(Tone::Warning, many ? tr("%1 of %2%3: %4")
                                  .arg(m_shown + 1)
                                  .arg(m_obstacles.size())
                                  .arg(m_obstacles.size() == mostObstacles ? "+" : "", reason)
                            : reason);

    const int widestButton = 16 * fontMetrics().height();
    if (obstacle.canBeSupposed) {
        offer(tr("Suppose its strength…"), [this, subject = subjectOf(obstacle)] {
            (new HiddenCauseDialog(m_editor, m_canvas, subject))->open();
        })->setObjectName("supposeStrength");
    }
    constexpr std::size_t mostButtons = 3;
    QMenu* more = nullptr;
    for (std::size_t index = 0; index < obstacle.remedies.size(); ++index) {
        const QString name = qt(obstacle.remedies[index].label);
        const auto apply = [this, name, edit = obstacle.remedies[index].apply] {
            m_canvas.setFocus();
            m_canvas.attempt(name, edit);
        };
        if (index + 1 == mostButtons && obstacle.remedies.size() > mostButtons) {
            QPushButton* button = offer(tr("More"), [] {});
            more = new QMenu(button);
            button->setMenu(more);
        }
        if (more != nullptr) {
            more->addAction(withoutMnemonic(name), this, apply);
        } else {
            offer(fontMetrics().elidedText(name, Qt::ElideMiddle, widestButton), apply)
                ->setToolTip(tip(name));
        }
    }
    if (many) {
        offer(tr("Next"), [this] {
            const std::size_t next = (m_shown + 1) % m_obstacles.size();
            m_canvas.setFocus();
            m_canvas.reveal(subjectOf(m_obstacles[next]));
            m_shown = next;
            refresh();
        })->setToolTip(tip(tr("Show the next thing that keeps the model from running.")));
    }
}

void ReadinessBar::showScenario(const Scenario& scenario)
{
    const std::size_t rejected = scenario.rejectedCount();
    const std::optional<double> auc = scenario.quality.auc;
    say(rejected > 0 ? Tone::Good : Tone::Warning,
        tr("The model runs. %L1 of %L2 held-out people are rejected. Accuracy %3%4.")
            .arg(rejected)
            .arg(scenario.heldOutCount())
            .arg(percent(scenario.quality.accuracy),
                 auc ? tr(", AUC %1").arg(*auc, 0, 'f', 3) : QString()));
    QPushButton* run = offer(tr("Find recourse"),
                             [this] { emit m_services.navigator.pageRequested(Page::Person); });
    run->setObjectName("findRecourse");
    run->setToolTip(tip(tr("See what a rejected person should do.")));
    restyle(*run, "style", "primary");
}

} // namespace icr::ui
