#pragma once

#include "ui/person/session/PersonSession.h"

#include <QWidget>

namespace icr::ui {

class CrowdsView;
class FittedLabel;

/// What becomes of a hundred people like this one: as things are, with the plan on show, and with
/// the other kind of advice. Its size does not depend on what it says.
class Prospects : public QWidget {
    Q_OBJECT
public:
    explicit Prospects(PersonSession& session);

    /// Whether the other kind of advice stands beside the plan.
    void setComparing(bool comparing);
    /// With a project, the last column has the plan's chance under that one.
    void setTruth(std::shared_ptr<const Project> truth);

private:
    /// A caption, and a figure under each crowd.
    using Row = std::array<FittedLabel*, 4>;

    QWidget* makeRow(Row& row, const QString& name, double pixels, int lines);
    void refresh();
    void askTruth();
    void showColumn(std::size_t column, const Plan* plan);
    QString remarkOn(const ShownPlan& shown) const;

    PersonSession& m_session;
    CrowdsView* m_crowds;
    Row m_improvement{};
    Row m_acceptance{};
    Row m_cost{};
    FittedLabel* m_remark;
    FittedLabel* m_rival;
    bool m_isComparing = true;
    std::shared_ptr<const Project> m_truth;
    std::optional<double> m_trueChance;
    JobSlot m_job;
};

} // namespace icr::ui
