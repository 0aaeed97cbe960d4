#pragma once

#include "ui/services/Services.h"

class QMimeData;
class QWidget;

namespace icr::ui {

/// Asks for a file in the folder of the last one, and returns at once.
void askToOpen(const Services& services, QWidget& parent, const QString& prompt,
               const QString& filter, std::function<void(const QString&)> chosen);

struct SaveQuestion {
    QString prompt;
    QString filter;
    QString folder;
    /// A name within the folder, or a whole path.
    QString suggestion;
    /// Without the dot. A name that does not end in it gets it.
    QString suffix;
};

/// Asks for a file to write, and returns at once. It gives a file that exists only if the user has
/// agreed to replace that very file.
void askToSave(QWidget& window, const SaveQuestion& question,
               const std::function<void(const QString&)>& chosen);

/// The paths among what is dragged or dropped.
QStringList localFiles(const QMimeData& dragged);

} // namespace icr::ui
