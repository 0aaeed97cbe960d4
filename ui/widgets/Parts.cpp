#include "ui/widgets/Parts.h"

#include "ui/theme/Icons.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Words.h"

#include <QMessageBox>
#include <QScrollArea>
#include <QStyle>

namespace icr::ui {

void setTextStyle(QLabel& label, TextStyle style)
{
    constexpr std::array names{"display", "title",   "lead",  "heading",
                               "body",    "section", "muted", "error"};
    label.setTextFormat(Qt::PlainText);
    label.setProperty("style", names[static_cast<std::size_t>(style)]);
}

QLabel* label(const QString& text, TextStyle style)
{
    auto* result = new QLabel;
    setTextStyle(*result, style);
    result->setText(text);
    return result;
}

QLabel* paragraph(const QString& text, TextStyle style)
{
    QLabel* result = label(text, style);
    result->setWordWrap(true);
    // One very long word must not widen the window.
    result->setMinimumWidth(40);
    return result;
}

QFrame* card(QWidget* content, int margin)
{
    auto* frame = new QFrame;
    frame->setProperty("style", "card");
    if (content != nullptr) {
        vbox(frame, {content}, {.margins = {margin, margin, margin, margin}});
    }
    return frame;
}

QFrame* topBar()
{
    auto* frame = new QFrame;
    frame->setProperty("style", "bar");
    return frame;
}

QScrollArea* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    content->setProperty("style", "clear");
    area->setWidget(content);
    return area;
}

QPushButton* primaryButton(const QString& text, const QString& iconName)
{
    auto* button = new QPushButton(text);
    button->setProperty("style", "primary");
    if (!iconName.isEmpty()) {
        button->setIcon(iconOnAccent(iconName));
    }
    return button;
}

QPushButton* linkButton(const char* id, const QString& text)
{
    auto* button = new QPushButton(text);
    button->setObjectName(id);
    button->setProperty("style", "link");
    return button;
}

QToolButton* iconButton(const QString& iconName, const QString& purpose)
{
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setToolTip(tip(purpose));
    button->setAccessibleName(purpose);
    return button;
}

void restyle(QWidget& widget, const char* property, const QString& value)
{
    if (widget.property(property).toString() != value) {
        widget.setProperty(property, value);
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
    }
}

void showError(QWidget* parent, const QString& headline, const QString& details)
{
    auto* box = new QMessageBox(QMessageBox::Warning, QObject::tr("ICR Studio"), {},
                                QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(headline + "\n\n" + details);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace icr::ui
