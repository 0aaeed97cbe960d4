#pragma once

#include "core/base/Result.h"

#include <QSizeF>
#include <QString>

#include <functional>
#include <optional>

class QPainter;
class QRectF;

namespace icr::paper {
struct Document;
}

namespace icr::ui {

/// Artwork is measured in pixels of this size.
inline constexpr double pixelsPerInch = 96;
inline constexpr double pixelsPerMillimetre = pixelsPerInch / 25.4;

/// Of the labels of axes and legends, as artwork is painted.
inline constexpr double naturalTypePoints = 11 * 72 / pixelsPerInch;

enum class AxisKind { Fixed, Number, Share };

/// What is unset stays as the figure has it.
struct AxisRange {
    std::optional<double> min;
    std::optional<double> max;
};

/// Anything that can be exported as a picture. It holds its content by value.
struct Artwork {
    QString title;
    /// The size that suits it.
    QSizeF size{170 * pixelsPerMillimetre, 110 * pixelsPerMillimetre};
    /// In the light look, onto a background that is already white. Interface thread only.
    /// It gets this artwork, as the user has styled it.
    std::function<void(QPainter&, const QRectF&, const Artwork&)> paint;
    /// The data behind it. It runs in the background.
    std::function<Result<std::string>()> csv;
    /// Small print below it.
    QString caption;
    AxisKind xKind = AxisKind::Fixed;
    AxisKind yKind = AxisKind::Fixed;
    /// Several need a taller page.
    bool hasPanels = false;

    /// With none, the type shrinks on a narrow page.
    std::optional<double> typePoints;
    bool legend = true;
    AxisRange x;
    AxisRange y;
    /// Only for artwork that has a black and white style: whether that is chosen.
    std::optional<bool> plain;
    /// If it is set, it tells whether the artwork can be drawn on such a page without shrinking its
    /// type.
    std::function<bool(const QRectF&, const Artwork&)> fits;
    /// If it shows one. It can then be saved as text too, and its PDF has pages.
    std::shared_ptr<const paper::Document> document;
};

/// Paints the title and the caption, and returns the room between them.
QRectF paintHeadAndFoot(QPainter& painter, const QRectF& page, const Artwork& artwork);

} // namespace icr::ui
