#pragma once

#include "ui/export/Rendering.h"
#include "ui/services/Services.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QSpinBox;

namespace icr::ui {

/// Chooses a picture's format, size and resolution over a preview, and saves or copies it. It
/// deletes itself when closed.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(const Services& services, Artwork artwork, FileFormat format, QWidget& window);

private:
    QLayout* makeForm();
    FileFormat format() const;
    void takeSize(int preset);
    void follow();
    void save();

    Services m_services;
    Artwork m_artwork;
    /// In millimetres, for each entry of `m_preset` but the last.
    std::vector<QSize> m_sizes;
    QWidget* m_preview;
    QComboBox* m_format;
    QComboBox* m_preset;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QSpinBox* m_resolution;
    QLabel* m_summary;
    QPushButton* m_copy;
    QPushButton* m_save;
};

} // namespace icr::ui
