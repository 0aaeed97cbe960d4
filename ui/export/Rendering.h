#pragma once

#include "core/base/Result.h"
#include "ui/export/Artwork.h"

#include <QImage>

#include <filesystem>

namespace icr::ui {

enum class FileFormat { Png, Svg, Pdf, Csv, Html, Markdown, Latex };

/// Without the dot.
QString suffixOf(FileFormat format);
[[nodiscard]] Result<FileFormat> formatOf(const std::filesystem::path& path);

inline constexpr int leastMillimetres = 60;
inline constexpr int mostMillimetres = 600;
inline constexpr int leastDotsPerInch = 72;
inline constexpr int mostDotsPerInch = 1200;
inline constexpr int defaultDotsPerInch = 300;

QSize pixelSize(QSizeF size, double dotsPerInch);
/// Refuses an image that would take hundreds of megabytes.
[[nodiscard]] Result<void> checkImageSize(QSizeF size, double dotsPerInch);

/// Null if there is not enough memory.
QImage renderImage(const Artwork& artwork, double dotsPerInch);

/// Gives a file's bytes. Any thread may call it.
using Encoder = std::function<Result<std::string>()>;

/// Paints at once, on the interface thread, and leaves the slow compression to the encoder.
Encoder renderFile(const Artwork& artwork, FileFormat format,
                   double dotsPerInch = defaultDotsPerInch);

/// A failure leaves the old file whole.
[[nodiscard]] Result<void> writeEncoded(const std::filesystem::path& path, const Encoder& encode);

} // namespace icr::ui
