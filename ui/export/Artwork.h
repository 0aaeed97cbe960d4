#pragma once

#include "core/base/Result.h"

#include <QSizeF>
#include <QString>

#include <functional>

class QPainter;
class QRectF;

namespace icr::ui {

/// Artwork is measured in pixels of this size.
inline constexpr double pixelsPerInch = 96;
inline constexpr double pixelsPerMillimetre = pixelsPerInch / 25.4;

/// Anything that can be exported as a picture. It holds its content by value.
struct Artwork {
    QString title;
    /// The size that suits it.
    QSizeF size{170 * pixelsPerMillimetre, 110 * pixelsPerMillimetre};
    /// In the light look, onto a background that is already white. Interface thread only.
    /// It gets the title, which the user may have changed or removed.
    std::function<void(QPainter&, const QRectF&, const QString&)> paint;
    /// The data behind it. It runs in the background.
    std::function<Result<std::string>()> csv;
};

} // namespace icr::ui
