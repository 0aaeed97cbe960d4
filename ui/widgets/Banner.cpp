#include "ui/widgets/Banner.h"

#include "ui/theme/Icons.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QPainter>

namespace icr::ui {

const char* styleOf(Tone tone)
{
    constexpr std::array names{"info", "good", "warning", "danger"};
    return names[static_cast<std::size_t>(tone)];
}

QIcon iconOf(Tone tone)
{
    return icon(styleOf(std::min(tone, Tone::Warning)));
}

Banner::Banner(QWidget* parent) : QFrame(parent), m_text(paragraph()), m_row(new QHBoxLayout(this))
{
    m_row->setContentsMargins(34, 6, 8, 6);
    m_row->addWidget(m_text, 1);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    hide();
}

void Banner::say(Tone tone, const QString& text)
{
    for (QPushButton* button : std::exchange(m_buttons, {})) {
        button->hide();
        button->deleteLater();
    }

    m_tone = tone;
    restyle(*this, "tone", styleOf(tone));
    m_text->setText(text);
    setVisible(!text.isEmpty());
    update();
}

QPushButton* Banner::offer(const QString& name, std::function<void()> action)
{
    QPushButton* button = m_buttons.emplace_back(new QPushButton(withoutMnemonic(name)));
    connect(button, &QPushButton::clicked, this, std::move(action));
    m_row->addWidget(button);
    return button;
}

QString Banner::text() const
{
    return m_text->text();
}

void Banner::paintEvent(QPaintEvent* event)
{
    QFrame::paintEvent(event);

    QPainter painter(this);
    iconOf(m_tone).paint(&painter, {9, height() / 2 - 9, 18, 18});
}

} // namespace icr::ui
