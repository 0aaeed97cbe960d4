#pragma once

#include "core/checks/Independence.h"
#include "ui/services/Services.h"

#include <QWidget>

class QTableView;

namespace icr::ui {

class Banner;
class GridModel;

/// Tests the graph's independences whenever the model changes, even while it is hidden, and tells
/// the document which fail. It also says what the tests cannot check.
class GraphTestsPane : public QWidget {
    Q_OBJECT

public:
    explicit GraphTestsPane(const Services& services);

signals:
    void rejectedCountChanged(std::size_t count);

private:
    void follow();
    void start(const std::shared_ptr<const Scenario>& scenario);
    void showReport(const IndependenceReport& report, const Model& model);

    Services m_services;
    /// What the tests on show, or the running ones, are about.
    std::shared_ptr<const Project> m_tested;
    Banner* m_verdict;
    GridModel* m_model;
    QTableView* m_view;
    JobSlot m_testing;
};

} // namespace icr::ui
