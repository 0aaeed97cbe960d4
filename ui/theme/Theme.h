#pragma once

#include "ui/theme/Colors.h"

#include <QFont>
#include <QObject>

namespace icr::ui {

enum class Shade { Light, Dark };

/// The application's palette, font and style sheet. It applies them as it is made and changed.
class Theme : public QObject {
    Q_OBJECT

public:
    explicit Theme(Shade shade = Shade::Light);

    const Look& look() const { return m_look; }
    const Colors& colors() const { return m_look.colors; }

    Shade shade() const { return colors().dark ? Shade::Dark : Shade::Light; }
    void setShade(Shade shade);

    /// Large type and thick lines, for a projector. Workspaces hide their side panels.
    bool presenting() const { return m_look.scale > 1; }
    void setPresenting(bool presenting);

signals:
    void changed();

private:
    void apply();

    Look m_look;
};

/// The interface's typeface. A size in pixels is the same on screen and in any export.
QFont typeface(double pixels, QFont::Weight weight = QFont::Normal);

/// For equations.
QFont fixedTypeface(double pixels);

} // namespace icr::ui
