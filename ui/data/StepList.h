#pragma once

#include "ui/services/Services.h"

#include <QWidget>

class QBoxLayout;
class QLabel;

namespace icr::ui {

/// The steps between the imported table and the project's own. It adds, edits and removes them.
class StepList : public QWidget {
    Q_OBJECT

public:
    explicit StepList(const Services& services);

private:
    void refresh();
    void edit(const TableStep& step, std::optional<std::size_t> place);
    void remove(std::size_t place);

    Services m_services;
    QBoxLayout* m_rows;
    QLabel* m_state;
    std::vector<TableStep> m_shown;
    JobSlot m_removal;
};

} // namespace icr::ui
