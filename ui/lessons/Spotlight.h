#pragma once

#include "ui/lessons/Enlarger.h"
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

    /// By object name. An empty one switches it off. A control that is enlarged needs no frame.
    void pointAt(const QString& name, bool enlarged = false);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();

    const Theme& m_theme;
    QString m_name;
    bool m_revealed = false;
    bool m_enlarges = false;
    Enlarger m_enlarger;
    QTimer m_timer;
};

} // namespace icr::ui
