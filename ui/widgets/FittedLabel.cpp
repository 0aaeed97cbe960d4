#include "ui/widgets/FittedLabel.h"

#include <QApplication>
#include <QPainter>

namespace icr::ui {

FittedLabel::FittedLabel(const Theme& theme, Type type) : m_theme(theme), m_type(type)
{
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setProperty("muted", type.muted);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Minimum);
    connect(&theme, &Theme::changed, this, [this] {
        updateGeometry();
        fit();
    });
}

void FittedLabel::say(const QString& text)
{
    if (text != this->text()) {
        setText(text);
        fit();
    }
}

void FittedLabel::setLines(int lines)
{
    m_type.lines = lines;
    updateGeometry();
}

void FittedLabel::setWeight(QFont::Weight weight)
{
    if (std::exchange(m_type.weight, weight) != weight) {
        fit();
    }
}

QSize FittedLabel::sizeHint() const
{
    return {40, m_type.lines *
                        QFontMetrics(typeface(m_type.pixels * m_theme.look().scale)).lineSpacing() +
                    1};
}

void FittedLabel::paintEvent(QPaintEvent* event)
{
    if (m_fits) {
        return QLabel::paintEvent(event);
    }
    const QRect room = contentsRect();
    QString shown = text();
    const auto isTooHigh = [&] {
        return fontMetrics().boundingRect(room, Qt::TextWordWrap, shown).height() > room.height();
    };
    for (int width = room.width() * std::max(1, room.height() / fontMetrics().lineSpacing());
         width > 0 && isTooHigh(); width -= room.width() / 10 + 1) {
        shown = fontMetrics().elidedText(text(), Qt::ElideRight, width);
    }
    QPainter(this).drawText(room, alignment().toInt() | Qt::TextWordWrap, shown);
}

void FittedLabel::resizeEvent(QResizeEvent* /*event*/)
{
    fit();
}

void FittedLabel::fit()
{
    constexpr int leastPixels = 9;
    QFont fitted = QApplication::font();
    fitted.setWeight(m_type.weight);
    m_fits = false;
    for (int pixels = qRound(m_type.pixels * m_theme.look().scale);
         pixels >= leastPixels && !m_fits; --pixels) {
        fitted.setPixelSize(pixels);
        const QRect needed =
            QFontMetrics(fitted).boundingRect(contentsRect(), Qt::TextWordWrap, text());
        m_fits =
            needed.height() <= contentsRect().height() && needed.width() <= contentsRect().width();
    }
    if (fitted != font()) {
        setFont(fitted);
    }
}

} // namespace icr::ui
