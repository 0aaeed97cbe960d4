#pragma once

#include "ui/theme/Theme.h"
#include "ui/widgets/Spoken.h"

#include <QWidget>

namespace icr::ui {

/// A hundred people like one person, under one course of action.
struct Crowd {
    /// Such as "with this plan".
    QString caption;
    /// The chance of the favourable outcome. None while it is not known.
    std::optional<double> chance;

    bool operator==(const Crowd&) const = default;
};

/// Icon arrays side by side. The first stands for doing nothing, and the others show what they
/// add to it in a stronger colour.
void paintCrowds(QPainter& painter, const QRectF& room, const std::vector<Crowd>& crowds,
                 const Look& look);

class CrowdsView : public QWidget, public Spoken {
    Q_OBJECT

public:
    explicit CrowdsView(const Theme& theme);

    void setCrowds(std::vector<Crowd> crowds);
    const std::vector<Crowd>& crowds() const { return m_crowds; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Theme& m_theme;
    std::vector<Crowd> m_crowds;
};

} // namespace icr::ui
