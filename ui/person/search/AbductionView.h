#pragma once

#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Pane.h"

namespace icr::ui {

class FigureView;

/// Draws how one variable's noise is read off the person, kept, and carried through the action.
class AbductionView : public Pane {
    Q_OBJECT

public:
    explicit AbductionView(PersonSession& session);

    /// By its column name.
    void setVariable(std::string name);

protected:
    void refresh() override;

private:
    const PersonSession& m_session;
    std::string m_variable;
    FigureView* m_chart;
    JobSlot m_job;
};

} // namespace icr::ui
