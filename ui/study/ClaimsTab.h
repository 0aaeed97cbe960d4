#pragma once

#include "ui/study/StudyTab.h"

class QTableView;

namespace icr::ui {

class Banner;
class GridModel;

/// A verdict for each claim and model, over the figures behind the chosen claim.
class ClaimsTab : public StudyTab {
    Q_OBJECT

public:
    explicit ClaimsTab(const Services& services);

private:
    void refresh() override;
    void showConditions();

    GridModel* m_verdicts;
    QTableView* m_verdictsView;
    QLabel* m_remark;
    GridModel* m_conditions;
    QTableView* m_conditionsView;
    QLabel* m_rule;
    Banner* m_reasons;
};

} // namespace icr::ui
