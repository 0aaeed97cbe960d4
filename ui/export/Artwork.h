#pragma once

#include "ui/charts/Figure.h"

#include <QImage>

#include <functional>

class QPainter;

namespace icr::ui {

/// Anything that can be exported as a picture. It holds its content by value.
struct Artwork {
    QString title;
    /// The size that suits it, in pixels of 1/96 inch.
    QSizeF size{640, 420};
    /// In the light look, onto a background that is already white. Interface thread only.
    std::function<void(QPainter&, const QRectF&)> paint;
    /// The data behind it.
    std::function<std::string()> csv;
};

Artwork artworkOf(Figure figure);

QImage renderImage(const Artwork& artwork, double dotsPerInch);

} // namespace icr::ui
