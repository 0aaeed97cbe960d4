#pragma once

#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Grid.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QToolButton;

namespace icr::ui {

class Banner;

/// The pinned plans as rows to compare, and all about the selected one: its note, whether it still
/// holds, and what can be done with it.
class PinBar : public QWidget {
    Q_OBJECT
public:
    explicit PinBar(PersonSession& session);

    /// Starts to check the plans against the project, unless that is done.
    void review();
    /// The name, the action, the cost, the improvement and the acceptance of each.
    std::vector<std::vector<Cell>> rows() const;
    /// A plan is selected as it is pinned.
    std::optional<std::size_t> selected() const { return m_selected; }
    void select(std::optional<std::size_t> pin);

signals:
    void changed();

private:
    struct RemovedPin {
        PinnedPlan pin;
        std::ptrdiff_t place = 0;
    };

    const std::vector<PinnedPlan>& pins() const { return m_document.notebook().pins; }
    QWidget* makeDetails();
    void outdate();
    void remove();
    void offerLastRemoved();

    PersonSession& m_session;
    Document& m_document;
    QLabel* m_words;
    Banner* m_removed;
    QPushButton* m_open;
    QToolButton* m_export = nullptr;
    QWidget* m_details;
    std::optional<std::size_t> m_selected;
    std::size_t m_count = 0;
    /// The last is put back first.
    std::vector<RemovedPin> m_removedPins;
    /// Empty until they are up to date.
    std::vector<PinReview> m_reviews;
    JobSlot m_reviewing;
};

} // namespace icr::ui
