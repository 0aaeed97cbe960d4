#pragma once

#include "ui/theme/Theme.h"

#include <QLabel>

namespace icr::ui {

/// Plain text in a room that does not depend on it, so that a new text moves nothing else. It
/// wraps, and its type shrinks until all of it fits. What is too long even then is elided.
class FittedLabel : public QLabel {
    Q_OBJECT

public:
    struct Type {
        double pixels = 13;
        /// The height that it asks for.
        int lines = 1;
        QFont::Weight weight = QFont::Normal;
        bool muted = false;
    };

    FittedLabel(const Theme& theme, Type type);

    void say(const QString& text);
    void setLines(int lines);
    void setWeight(QFont::Weight weight);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }
    bool hasHeightForWidth() const override { return false; }
    int heightForWidth(int /*width*/) const override { return -1; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();

    const Theme& m_theme;
    Type m_type;
    bool m_fits = true;
};

} // namespace icr::ui
