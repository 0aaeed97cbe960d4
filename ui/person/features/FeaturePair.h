#pragma once

#include "ui/charts/Figure.h"
#include "ui/person/session/PersonCase.h"

#include <QWidget>

class QComboBox;

namespace icr::ui {

/// Chooses two features to plot against each other. They differ if the model has two.
class FeaturePair : public QWidget {
    Q_OBJECT

public:
    FeaturePair();

    /// Keeps what the user chose if the model still has it, and otherwise takes the first two of
    /// `suggested`, filled up with the model's features.
    void offer(const PersonCase& person, std::vector<NodeId> suggested);

    NodeId across() const { return chosen(0); }
    NodeId up() const { return chosen(1); }

signals:
    void changed();

private:
    NodeId chosen(std::size_t box) const;

    std::array<QComboBox*, 2> m_boxes{};
    std::vector<NodeId> m_features;
    QStringList m_names;
    bool m_byUser = false;
};

/// Titled with the feature's name and unit, and with its levels if it has any.
FigureAxis axisFor(const PersonCase& person, NodeId node);

} // namespace icr::ui
