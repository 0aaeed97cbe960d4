#pragma once

#include "ui/export/ArtworkStyle.h"
#include "ui/export/Rendering.h"
#include "ui/services/Services.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QSpinBox;

namespace icr::ui {

class StyleForm;

/// Styles a picture over a preview, and saves or copies it. It deletes itself when closed.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    using ExportAll = std::function<void(const QString& folder, const ArtworkStyle&,
                                         int dotsPerInch, FileFormat)>;

    /// With `all`, the artwork is an example of many, which that saves into a folder.
    ExportDialog(const Services& services, Artwork artwork, FileFormat format, QWidget& window,
                 ExportAll all = {});

    /// Puts a control of the caller's under the style's.
    void addOption(QWidget* control);

private:
    FileFormat format() const;
    void follow();
    void save();

    Services m_services;
    Artwork m_plain;
    Artwork m_artwork;
    ExportAll m_all;
    QWidget* m_preview;
    StyleForm* m_style;
    QComboBox* m_format;
    QSpinBox* m_resolution;
    QLabel* m_summary;
    QPushButton* m_copy;
    QPushButton* m_save;
};

} // namespace icr::ui
