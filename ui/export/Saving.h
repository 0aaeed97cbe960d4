#pragma once

#include "ui/export/Rendering.h"
#include "ui/services/Services.h"

class QWidget;

namespace icr::ui {

/// Its words in small letters, with hyphens between them.
QString fileNameOf(const QString& title);

/// Asks for a file with this suffix, named after the title, in the folder of the last export.
/// Returns at once.
void askForFile(const Services& services, QWidget& parent, const QString& title,
                const QString& suffix, std::function<void(const QString&)> chosen);
void askForFolder(const Services& services, QWidget& parent, const QString& prompt,
                  std::function<void(const QString&)> chosen);

/// Encodes and writes in a job. Success shows in the status bar, and failure in a message box.
void saveInBackground(const Services& services, QWidget& parent, const QString& path,
                      Encoder encode);

/// Asks for a file and then saves to it.
void saveAs(const Services& services, QWidget& parent, const QString& title, const QString& suffix,
            Encoder encode);

void copyImage(const Services& services, const Artwork& artwork, double dotsPerInch);

} // namespace icr::ui
