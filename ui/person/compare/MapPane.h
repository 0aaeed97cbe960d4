#pragma once

#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Pane.h"

namespace icr::ui {

class FeaturePair;
class FigureView;

/// Improvement over two features, with the classifier's boundary and an arrow for each method.
class MapPane : public Pane {
    Q_OBJECT

public:
    explicit MapPane(PersonSession& session);

protected:
    void refresh() override;

private:
    PersonSession& m_session;
    FeaturePair* m_features;
    FigureView* m_chart;
    JobSlot m_job;
};

} // namespace icr::ui
