#pragma once

#include "ui/person/session/PersonCase.h"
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
    double accepted = 0;
    double acceptedAndWell = 0;

    bool operator==(const Crowd&) const = default;
};

/// As things are, and with the plan.
std::vector<Crowd> crowdsOf(const ShownPlan& shown);

/// A chance as so many in a hundred, such as "90" or ">99".
QString inHundred(double chance);

/// What may become of someone, in the order in which they fill a crowd from below.
QStringList crowdKinds();
/// How many of the hundred are of each kind.
std::array<int, 4> crowdCounts(const Crowd& crowd);

/// A key in its first third, and then the crowds.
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
