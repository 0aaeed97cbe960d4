#pragma once

#include "ui/charts/Figure.h"

#include <QRectF>

class QPainter;

namespace icr::ui {

/// The text around a figure's plot: its title and a legend that wraps above, its note below.
/// The figure must outlive it.
class Captions {
public:
    Captions(const Figure& figure, const Look& look, QSizeF size);

    double headHeight() const { return m_headHeight; }
    double footHeight() const { return m_note.height(); }
    void paint(QPainter& painter) const;

private:
    /// Stands for a series or else for a field.
    struct Entry {
        QString name;
        const Series* series = nullptr;
        const Field* field = nullptr;
        QRectF area;
    };

    double keyWidth(const Entry& entry) const;
    void paintKey(QPainter& painter, const Entry& entry) const;

    const Figure& m_figure;
    Look m_look;
    QRectF m_title;
    QRectF m_note;
    std::vector<Entry> m_entries;
    double m_headHeight = 0;
};

} // namespace icr::ui
