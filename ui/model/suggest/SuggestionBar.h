#pragma once

#include "ui/model/ModelCanvas.h"
#include "ui/widgets/Banner.h"

class QMenu;

namespace icr::ui {

/// Gets a graph suggested, and holds the arrows that are neither accepted nor dismissed yet.
class SuggestionBar : public Banner {
    Q_OBJECT
public:
    SuggestionBar(const Services& services, ModelEditor& editor, ModelCanvas& canvas);

    /// Opens the dialog that comes first.
    void ask();

signals:
    /// Whether it has something to say.
    void busyChanged(bool busy);

protected:
    void showEvent(QShowEvent* /*event*/) override { emit busyChanged(true); }
    void hideEvent(QHideEvent* /*event*/) override { emit busyChanged(!isHidden()); }

private:
    void search();
    void drawForward();
    /// Lays the graph out with these edges, unless most of it is drawn already.
    void makeRoomFor(const std::vector<SketchEdge>& edges);
    void refresh();
    void accept(const std::vector<SketchEdge>& edges);
    void addChoices(QMenu& menu, const SuggestedArrow& arrow);

    ModelEditor& m_editor;
    ModelCanvas& m_canvas;
    /// Those that are accepted stay, so that an undo brings them back.
    ProjectSuggestion m_suggestion;
    JobSlot m_job;
    Arranger m_arranger;
};

} // namespace icr::ui
