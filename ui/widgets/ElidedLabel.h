#pragma once

#include "ui/widgets/Parts.h"

namespace icr::ui {

/// One line of plain text that takes whatever width it is given. If it is cut short, its tooltip
/// has all of it.
class ElidedLabel : public QLabel {
    Q_OBJECT

public:
    explicit ElidedLabel(TextStyle style = TextStyle::Body);

    void setFullText(const QString& text);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QString m_fullText;
};

} // namespace icr::ui
