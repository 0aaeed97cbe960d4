#pragma once

#include "core/plotdata/Beliefs.h"
#include "ui/graph/GraphGeometry.h"
#include "ui/theme/Colors.h"

class QPainter;

namespace icr::ui {

/// One value of one variable.
struct NetworkPlace {
    NodeId node{};
    std::size_t row = 0;

    bool operator==(const NetworkPlace&) const = default;
};

/// A model with a card of bars for each variable. Immutable, and any thread may make one.
class NetworkDrawing {
public:
    /// The cards lie as the variables do, moved apart to suit a space of this size.
    [[nodiscard]] static Result<NetworkDrawing> of(const Project& project, QSizeF space);

    const BeliefNetwork& network() const { return *m_network; }
    const Beliefs& prior() const { return m_prior; }
    QRectF bounds() const { return m_geometry.bounds().adjusted(-8, -8, 8, 8); }
    QRectF rectOf(NetworkPlace place) const;
    std::optional<NetworkPlace> placeAt(QPointF point) const;
    Finding findingAt(NetworkPlace place, Finding::Kind kind) const;
    /// Such as "fever = yes".
    QString inWords(const Finding& finding) const;
    /// To follow "the chance of".
    const QString& goal() const { return m_goal; }

    void paint(QPainter& painter, const Beliefs& beliefs, std::span<const Finding> findings,
               const Look& look) const;

private:
    void paintCard(QPainter& painter, NodeId node, const Beliefs& beliefs, const Finding* finding,
                   const Look& look) const;

    std::shared_ptr<const BeliefNetwork> m_network;
    Beliefs m_prior;
    Sketch m_sketch;
    GraphGeometry m_geometry;
    PerNode<QString> m_names;
    PerNode<QStringList> m_labels;
    QString m_goal;
};

} // namespace icr::ui
