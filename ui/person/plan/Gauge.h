#pragma once

#include "ui/theme/Theme.h"
#include "ui/widgets/Spoken.h"

#include <QWidget>

#include <optional>

namespace icr::ui {

/// A bar that fills with a probability.
class Gauge : public QWidget, public Spoken {
    Q_OBJECT

public:
    Gauge(const Theme& theme, const QString& caption);

    struct Reading {
        double value = 0;
        /// Marked with a notch.
        std::optional<double> target;
        Ink ink = Ink::Good;
    };

    void setReading(std::optional<Reading> reading);
    const std::optional<Reading>& reading() const { return m_reading; }

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const Theme& m_theme;
    QString m_caption;

    std::optional<Reading> m_reading;
};

} // namespace icr::ui
