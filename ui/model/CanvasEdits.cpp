#include "ui/model/ModelCanvas.h"

#include "core/project/document/Variables.h"
#include "core/project/editing/Editing.h"
#include "ui/model/NameEditor.h"
#include "ui/widgets/Words.h"

#include <cmath>
#include <tuple>

namespace icr::ui {

Result<void> ModelCanvas::edit(const QString& name, const ProjectEdit& edit, Merge merge)
{
    return m_editor.apply(
        name,
        [edit, shown = positions()](Project project) -> Result<Project> {
            // Fixing the positions is no edit by itself.
            const Project placed = placedAt(project, shown);
            auto edited = edit(placed);
            return edited && *edited == placed ? std::move(project) : std::move(edited);
        },
        merge);
}

bool ModelCanvas::attempt(const QString& name, const ProjectEdit& edit, Merge merge)
{
    const Result<void> done = this->edit(name, edit, merge);
    if (!done) {
        say(sentence(done.error()));
    }
    return done.has_value();
}

void ModelCanvas::commitPositions(const QString& name, Merge merge)
{
    std::ignore = m_editor.apply(
        name,
        [shown = positions()](Project project) { return placedAt(std::move(project), shown); },
        merge);
}

void ModelCanvas::addVariable(QPointF place, std::optional<VariableId> cause)
{
    if (positions().size() != sketch().nodes().size()) {
        say(tr("The graph is still being laid out."), Ink::Accent);
        return;
    }
    const VariableId id = nextVariableId(m_editor.project());
    const auto add = [=](Project project) {
        auto added = icr::addVariable(std::move(project),
                                      Point{std::round(place.x()), std::round(place.y())});
        return added && cause ? icr::addArrow(*std::move(added), *cause, id) : added;
    };
    setTransform(transform());
    m_editor.endGesture();
    if (attempt(tr("Add variable"), add, Merge::WithinGesture)) {
        reveal({.variables = {id}});
        askForName(id, tr("Add variable"), Merge::WithinGesture);
    }
}

void ModelCanvas::addArrow(VariableId cause, VariableId effect)
{
    const auto add = [=](Project project) {
        return icr::addArrow(std::move(project), cause, effect);
    };
    if (!attempt(tr("Connect"), add)) {
        showCycle(sketch().cycleThrough({cause, effect}));
    }
}

void ModelCanvas::startRenaming(VariableId id)
{
    askForName(id, tr("Rename"), Merge::Never);
}

void ModelCanvas::askForName(VariableId id, const QString& editName, Merge merge)
{
    if (!positions().contains(id)) {
        return;
    }
    const Project& shown = m_editor.project();
    // The user changes what they see, and the column keeps its name.
    if (const SketchNode& node = *sketch().find(id); !node.caption.empty()) {
        const bool phrased = node.caption == findVariable(shown, id)->wording.phrase;
        m_nameEditor->suggest({});
        return m_nameEditor->open(
            qt(phrased ? node.caption : readableName(*findVariable(shown, id))), rectOf(id),
            [=, this](const QString& text) {
                m_editor.change(
                    editName, id,
                    [phrased, words = text.trimmed().toStdString()](ProjectVariable& variable) {
                        (phrased ? variable.wording.phrase : variable.wording.name) = words;
                    });
                return true;
            });
    }
    const bool isNew = merge == Merge::WithinGesture;
    const bool takesColumn = isNew || columnOf(shown, *findVariable(shown, id)) == nullptr;
    m_nameEditor->suggest(takesColumn ? unusedColumns(shown) : std::vector<std::string>());
    m_nameEditor->open(qt(sketch().find(id)->name), rectOf(id), [=, this](const QString& text) {
        const auto rename = [id, isNew, name = text.trimmed().toStdString()](Project project) {
            return isNew && std::ranges::count(unusedColumns(project), name) > 0
                       ? replaceByColumn(project, id, name)
                       : renameVariable(std::move(project), id, name);
        };
        return attempt(editName, rename, merge);
    });
}

void ModelCanvas::startConnecting(VariableId cause)
{
    if (positions().contains(cause)) {
        setFocus();
        m_gesture = connecting(*this, cause, LooseEnd::Ignore);
        m_cursor = cause;
        say(tr("Click the effect, or choose it with the arrow keys and press Enter."), Ink::Accent);
    }
}

void ModelCanvas::applyArrangement(Arranger& arranger, const Sketch& sketch)
{
    arranger.request(sketch, [this](const Arrangement& arrangement) {
        std::ignore = m_editor.apply(tr("Arrange"),
                                     [positions = arrangement.bestFor(size())](Project project) {
                                         return placedAt(std::move(project), positions);
                                     });
        fit();
    });
}

} // namespace icr::ui
