#pragma once

#include "ui/export/Artwork.h"
#include "ui/services/Services.h"

class QToolButton;

namespace icr::ui {

/// A small button whose menu exports whatever `current` gives when an entry is chosen: to the
/// clipboard, as PNG, SVG or PDF, and its data as CSV.
QToolButton* exportButton(const Services& services, const std::function<Artwork()>& current);

struct TableExport {
    /// Suggests the file's name.
    QString title;
    /// Runs in the background, so it holds its content by value.
    std::function<std::string()> csv;
};

/// A small button that saves whatever `current` gives as CSV.
QToolButton* tableExportButton(const Services& services, std::function<TableExport()> current);
/// The same for a table so small that `csv` may run on the interface thread.
QToolButton* tableExportButton(const Services& services, const QString& title,
                               std::function<std::string()> csv);

} // namespace icr::ui
