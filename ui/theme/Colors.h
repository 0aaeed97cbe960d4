#pragma once

#include "core/recourse/actions/Method.h"

#include <QColor>

namespace icr::ui {

/// A colour by its meaning, so that one drawing serves both themes and paper.
enum class Ink : std::uint8_t {
    Text,
    Muted,
    Accent,
    Good,
    Warning,
    Danger,
    Ce,
    CrIndividual,
    CrSubpopulation,
    IcrIndividual,
    IcrSubpopulation,
    Outcome,
    Cause,
    Effect,
    Other,
    Locked,
};

constexpr Ink inkOf(Method method)
{
    return method == Method::Given
               ? Ink::Text
               : static_cast<Ink>(static_cast<int>(Ink::Ce) + static_cast<int>(method));
}

/// Methods and roles take their hues from Okabe and Ito's colour-blind-safe palette.
struct Colors {
    /// Behind everything.
    QColor window;
    /// Cards, charts, fields and the canvas.
    QColor panel;
    QColor border;
    QColor grid;
    QColor text;
    QColor muted;
    QColor accent;
    bool dark = false;

    QColor of(Ink ink) const;
    /// The ink thinned with the panel's colour, as an opaque background for text.
    QColor tint(Ink ink, double strength = 0.14) const;
};

/// Also for exports, since its panel is white.
Colors lightColors();
Colors darkColors();

/// `from` at 0, `to` at 1.
QColor mix(const QColor& from, const QColor& to, double share);

/// All that a drawing needs to know of the theme.
struct Look {
    Colors colors = lightColors();
    /// Of type, lines and markers. Above 1 in presentation mode.
    double scale = 1;
};

} // namespace icr::ui
