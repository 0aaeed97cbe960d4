#include "ui/widgets/ElidedLabel.h"

#include "ui/widgets/Words.h"

namespace icr::ui {

ElidedLabel::ElidedLabel(TextStyle style)
{
    setTextStyle(*this, style);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::setFullText(const QString& text)
{
    m_fullText = text.simplified();
    setText(fontMetrics().elidedText(m_fullText, Qt::ElideRight, contentsRect().width()));
    setToolTip(this->text() == m_fullText ? QString() : tip(m_fullText));
}

void ElidedLabel::resizeEvent(QResizeEvent* /*event*/)
{
    setFullText(m_fullText);
}

} // namespace icr::ui
