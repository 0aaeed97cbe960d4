#include "ui/model/suggest/SuggestionBar.h"

#include "core/project/document/Variables.h"
#include "ui/jobs/Counting.h"
#include "ui/model/suggest/KnowledgeDialog.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QMenu>
#include <QPushButton>
#include <tuple>

namespace icr::ui {

/// An arrow that few resamples have is accepted only by itself.
constexpr double leastSupportForAll = 0.25;

SuggestionBar::SuggestionBar(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
    : m_editor(editor), m_canvas(canvas), m_job(services.jobs), m_arranger(services.jobs)
{
    setObjectName("suggestionBar");
    connect(&editor, &ModelEditor::changed, this, [this] {
        if (!m_suggestion.arrows.empty()) {
            refresh();
        }
    });
    connect(&services.document, &Document::replaced, this, [this] {
        m_job.abandon();
        m_arranger.forget();
        m_suggestion = {};
        refresh();
    });
    connect(&canvas, &ModelCanvas::suggestionClicked, this,
            [this](const SuggestedArrow& arrow, std::optional<QPoint> menuAt) {
                if (!menuAt) {
                    return accept({arrow.edge});
                }
                auto* menu = new QMenu(&m_canvas);
                menu->setAttribute(Qt::WA_DeleteOnClose);
                addChoices(*menu, arrow);
                menu->popup(m_canvas.mapToGlobal(*menuAt));
            });
}

void SuggestionBar::ask()
{
    auto* dialog = new KnowledgeDialog(m_editor.project(), m_canvas);
    connect(dialog, &QDialog::finished, this, [this, dialog](int wish) {
        std::ignore = m_editor.apply(tr("Set tiers and rules"), dialog->knowledge());
        if (wish == KnowledgeDialog::Suggestion) {
            search();
        } else if (wish == KnowledgeDialog::ForwardArrows) {
            drawForward();
        }
    });
    dialog->open();
}

void SuggestionBar::drawForward()
{
    const std::vector<SketchEdge> arrows = forwardArrows(m_editor.project());
    makeRoomFor(arrows);
    accept(arrows);
}

void SuggestionBar::search()
{
    m_suggestion = {};
    refresh();
    say(Tone::Info, tr("Searching the table for a graph, and then its resamples…"));
    offer(tr("Cancel"), [this] { m_job.cancel(); });
    m_job.start(
        tr("Suggesting a graph"),
        [project = m_editor.snapshot()](JobControl& control) {
            return suggestArrows(*project, countingInto(control));
        },
        [this](Result<ProjectSuggestion> found) {
            m_suggestion = found.value_or(ProjectSuggestion());
            std::vector<SketchEdge> edges(m_suggestion.arrows.size());
            std::ranges::transform(m_suggestion.arrows, edges.begin(),
                                   [](const SuggestedArrow& arrow) { return arrow.edge; });
            makeRoomFor(edges);
            refresh();
            if (edges.empty() && (found || found.error().kind != ErrorKind::Cancelled)) {
                say(found ? Tone::Info : Tone::Danger,
                    found ? tr("The table suggests no further arrow. Weak effects may go unseen.")
                          : sentence(found.error()));
                offer(tr("Close"), [this] { clear(); });
            }
        });
}

void SuggestionBar::makeRoomFor(const std::vector<SketchEdge>& edges)
{
    if (const auto whole = addEdges(m_editor.project(), edges);
        whole && edges.size() > m_canvas.sketch().edges().size()) {
        m_canvas.applyArrangement(m_arranger, Sketch(*whole));
    }
}

void SuggestionBar::refresh()
{
    const Sketch& sketch = m_canvas.sketch();
    std::vector<SuggestedArrow> left;
    std::vector<SketchEdge> directed;
    for (const SuggestedArrow& arrow : m_suggestion.arrows) {
        const auto [from, to, type] = arrow.edge;
        if (sketch.find(from) != nullptr && sketch.find(to) != nullptr &&
            !sketch.contains({from, to}) && !sketch.contains({to, from})) {
            left.push_back(arrow);
            if (type == EdgeType::Directed && arrow.support >= leastSupportForAll) {
                directed.push_back(arrow.edge);
            }
        }
    }
    m_canvas.showSuggestions(left);
    if (left.empty()) {
        return clear();
    }
    QStringList parts{tr("The faint arrows are a hypothesis: click those that you believe.")};
    if (std::ranges::any_of(
            left, [](const SuggestedArrow& own) { return own.edge.type != EdgeType::Directed; })) {
        parts << tr("The table leaves the direction open where there is a question mark.");
    }
    for (const Diagnostic& note : m_suggestion.notes) {
        parts << Vocabulary(m_editor.project()).say(note);
    }
    say(Tone::Info, parts.join(' '));
    setToolTip(tip(qt(suggestionCaveat)));
    if (!directed.empty()) {
        offer((directed.size() < left.size() ? tr("Accept the %1 clear ones") : tr("Accept all %1"))
                  .arg(directed.size()),
              [this, directed] { accept(directed); })
            ->setObjectName("acceptAll");
    }
    QPushButton* list = offer(tr("List"), [] {});
    list->setMenu(new QMenu(list));
    connect(list->menu(), &QMenu::aboutToShow, this, [this, menu = list->menu(), left] {
        for (const SuggestedArrow& arrow : menu->isEmpty() ? left : std::vector<SuggestedArrow>()) {
            addChoices(*menu->addMenu(withoutMnemonic(suggestionInWords(arrow, m_canvas.sketch()))),
                       arrow);
        }
    });
    offer(tr("Dismiss"), [this] {
        m_suggestion = {};
        refresh();
    })->setObjectName("dismissSuggestion");
}

void SuggestionBar::accept(const std::vector<SketchEdge>& edges)
{
    m_canvas.setFocus();
    m_canvas.attempt(edges.size() == 1 ? tr("Connect") : tr("Draw %1 arrows").arg(edges.size()),
                     [edges](Project project) { return addEdges(std::move(project), edges); });
}

void SuggestionBar::addChoices(QMenu& menu, const SuggestedArrow& arrow)
{
    const Project& project = m_editor.project();
    for (const SketchEdge edge :
         {SketchEdge{arrow.edge.from, arrow.edge.to}, {arrow.edge.to, arrow.edge.from}}) {
        const QString name = tr("Draw %1 → %2")
                                 .arg(shownName(*m_canvas.sketch().find(edge.from)),
                                      shownName(*m_canvas.sketch().find(edge.to)));
        menu.addAction(withoutMnemonic(name), this, [this, edge] { accept({edge}); })
            ->setEnabled(
                !isRuledOut(*findVariable(project, edge.from), *findVariable(project, edge.to)));
    }
    menu.addAction(tr("Reject"), this, [this, edge = arrow.edge] {
        std::erase_if(m_suggestion.arrows,
                      [&](const SuggestedArrow& own) { return own.edge == edge; });
        refresh();
    });
}

} // namespace icr::ui
