#pragma once

#include "core/project/document/Project.h"

#include <QWidget>

class QHBoxLayout;
class QListWidget;

namespace icr::ui {

/// The variables in lists side by side: those without a tier, and then each tier in time. They are
/// dragged from list to list, or moved with the digit keys. An empty tier always comes last.
class TierBoard : public QWidget {
    Q_OBJECT
public:
    explicit TierBoard(const Project& project);

    /// Tiers are numbered from 0, without gaps.
    std::map<VariableId, std::size_t> tiers() const;

signals:
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addList();
    void moveSelected(QListWidget& from, std::size_t to);

    QHBoxLayout* m_row;
    std::vector<QListWidget*> m_lists;
    std::vector<VariableId> m_ids;
};

} // namespace icr::ui
