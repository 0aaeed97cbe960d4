#pragma once

#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Pane.h"

class QLabel;
class QPushButton;
class QToolButton;

namespace icr::ui {

class Banner;

/// The pinned plans side by side, each with whether it still holds.
class PinsPane : public Pane {
    Q_OBJECT

public:
    explicit PinsPane(PersonSession& session);

protected:
    void refresh() override;

private:
    struct RemovedPin {
        PinnedPlan pin;
        std::ptrdiff_t place = 0;
    };

    const std::vector<PinnedPlan>& pins() const { return m_document.notebook().pins; }
    QWidget* makeControls();
    void outdate();
    void showGrid();
    void followSelection();
    void remove();
    void offerLastRemoved();

    PersonSession& m_session;
    Document& m_document;
    GridModel* m_model;
    QTableView* m_table;
    QLabel* m_empty;
    Banner* m_removed;
    QPushButton* m_open;
    QPushButton* m_edit;
    QPushButton* m_remove;
    QToolButton* m_export = nullptr;
    QWidget* m_controls;
    /// A place among the pins, if there are any.
    std::size_t m_selected = 0;
    std::size_t m_shownCount = 0;
    /// The last is put back first.
    std::vector<RemovedPin> m_removedPins;
    /// Empty until they are up to date.
    std::vector<PinReview> m_reviews;
    JobSlot m_reviewing;
};

} // namespace icr::ui
