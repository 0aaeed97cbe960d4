#pragma once

#include "ui/theme/Theme.h"

#include <QTimer>
#include <QWidget>

namespace icr::ui {

/// A frame around the control that a lesson speaks of. It follows the control as it moves, and the
/// mouse passes through it.
class Spotlight : public QWidget {
    Q_OBJECT

public:
    Spotlight(const Theme& theme, QWidget& window);

    /// By object name. An empty one switches it off.
    void pointAt(const QString& name);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();

    const Theme& m_theme;
    QString m_name;
    bool m_revealed = false;
    QTimer m_timer;
};

} // namespace icr::ui
