#pragma once

#include "ui/export/ArtworkStyle.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace icr::ui {

/// The controls of an artwork's style.
class StyleForm : public QWidget {
    Q_OBJECT

public:
    /// For many figures, the artwork is only an example. Each keeps its own words, and the only
    /// range is that of shares.
    enum class Scope { One, Many };

    StyleForm(Artwork artwork, Scope scope, PageLayout layout);

    ArtworkStyle chosen() const;
    /// Why the choice cannot be drawn.
    [[nodiscard]] Result<void> check() const;
    QFormLayout& rows() { return *m_rows; }

signals:
    void changed();

private:
    struct Words {
        QCheckBox* shown = nullptr;
        QLineEdit* text = nullptr;
    };
    struct Range {
        AxisKind kind = AxisKind::Fixed;
        std::array<QLineEdit*, 2> ends{};
    };

    Words addWords(const char* name, const QString& caption, const QString& text);
    Range addRange(const char* name, const QString& caption, AxisKind kind);
    static Result<AxisRange> read(const Range& range);
    void takeLayout();

    Artwork m_artwork;
    Scope m_scope;
    QFormLayout* m_rows;
    QComboBox* m_layout;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QDoubleSpinBox* m_type;
    QCheckBox* m_legend;
    QCheckBox* m_plain;
    Words m_title;
    Words m_caption;
    Range m_x;
    Range m_y;
};

QSpinBox* measureBox(const char* name, int least, int most, const QString& unit);

} // namespace icr::ui
