#include "ui/widgets/Fields.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QResizeEvent>
#include <QSlider>
#include <QStandardItemModel>

namespace icr::ui {
namespace {

/// Scrolling past it must not edit the project.
template <class Control>
class Unwheeled : public Control {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

bool offersHistoryKey(const QEvent& event)
{
    if (event.type() != QEvent::ShortcutOverride) {
        return false;
    }
    const auto& key = static_cast<const QKeyEvent&>(event);
    return key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo);
}

TextField::TextField(Commit commit, QLabel* reason) : m_commit(std::move(commit)), m_reason(reason)
{
    connect(this, &QLineEdit::editingFinished, this, &TextField::commit);
}

void TextField::showValue(const QString& text)
{
    if (std::exchange(m_value, text) != text || !isModified()) {
        revert();
    }
}

void TextField::showNumber(std::optional<double> value)
{
    showValue(value ? qt(formatNumber(*value)) : QString());
}

void TextField::revert()
{
    if (text() != m_value) {
        setText(m_value);
        setCursorPosition(0);
    }
    setModified(false);
    restyle(*this, "invalid", "false");
    m_reason->hide();
}

void TextField::commit()
{
    if (!isModified()) {
        return;
    }
    if (const Result<void> done = m_commit(text())) {
        revert();
    } else {
        restyle(*this, "invalid", "true");
        m_reason->setText(sentence(done.error()));
        m_reason->show();
    }
}

bool TextField::event(QEvent* event)
{
    if (offersHistoryKey(*event) && !isModified()) {
        return false;
    }
    if (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->key() == Qt::Key_S && key->modifiers().testFlag(Qt::ControlModifier)) {
            commit();
        } else if (key->key() == Qt::Key_Escape) {
            revert();
        }
    }
    return QLineEdit::event(event);
}

Result<std::optional<double>> optionalNumberIn(const QString& text)
{
    if (text.trimmed().isEmpty()) {
        return std::nullopt;
    }
    return numberIn(text);
}

Result<double> numberIn(const QString& text)
{
    const std::string typed = withDecimalPoint(text.trimmed()).replace(u'−', '-').toStdString();
    if (const std::optional<double> value = parseNumber(typed)) {
        return *value;
    }
    return typed.empty()
               ? fail("this needs a number")
               : fail("{} is not a number{}", quote(typed),
                      text.contains(',') ? "; write it without commas, as in 1500 or 1.5" : "");
}

Result<std::uint64_t> countIn(const QString& text)
{
    bool valid = false;
    const std::uint64_t count = text.trimmed().toULongLong(&valid);
    if (!valid) {
        return fail("{} is not a whole number from 0 up", quote(text.toStdString()));
    }
    return count;
}

Form::Form() : m_rows(new QGridLayout(this))
{
    m_rows->setContentsMargins(0, 0, 0, 0);
    m_rows->setVerticalSpacing(5);
    m_rows->setHorizontalSpacing(8);
    m_rows->setColumnStretch(1, 1);
}

QSize Form::minimumSizeHint() const
{
    const QSize least = QWidget::minimumSizeHint();
    return {least.width(), std::max(least.height(), heightForWidth(width()))};
}

void Form::resizeEvent(QResizeEvent* event)
{
    if (event->size().width() != event->oldSize().width()) {
        updateGeometry();
    }
}

void Form::addHeading(const QString& text)
{
    QLabel* heading = label(text.toUpper(), TextStyle::Section);
    heading->setContentsMargins(0, 6, 0, 0);
    addWide(heading);
}

void Form::addWide(QWidget* widget)
{
    m_rows->addWidget(widget, m_rows->rowCount(), 0, 1, 2);
}

void Form::add(const Row& row, QWidget* control)
{
    QLabel* caption = label(row.caption);
    caption->setMinimumWidth(68);
    caption->setBuddy(control);
    caption->setToolTip(tip(row.purpose));
    control->setObjectName(row.id);
    control->setToolTip(tip(row.purpose));
    if (!row.caption.isEmpty()) {
        control->setAccessibleName(row.caption);
    }
    const int next = m_rows->rowCount();
    m_rows->addWidget(caption, next, 0);
    m_rows->addWidget(control, next, 1);
}

TextField* Form::addText(const Row& row, TextField::Commit commit)
{
    QLabel* reason = paragraph({}, TextStyle::Error);
    auto* field = new TextField(std::move(commit), reason);
    add(row, field);
    addWide(reason);
    reason->hide();
    return field;
}

QComboBox* Form::addChoice(const Row& row, const QStringList& choices,
                           const std::function<void(int)>& chosen)
{
    auto* box = new Unwheeled<QComboBox>;
    box->addItems(choices);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setFocusPolicy(Qt::StrongFocus);
    connect(box, &QComboBox::activated, this, chosen);
    add(row, box);
    return box;
}

QSlider* Form::addSlider(const Row& row, const std::function<void(int)>& moved)
{
    auto* slider = new Unwheeled<QSlider>;
    slider->setOrientation(Qt::Horizontal);
    connect(slider, &QSlider::valueChanged, this, moved);
    add(row, slider);
    return slider;
}

QDoubleSpinBox* Form::addNumber(const Row& row, const std::function<void(double)>& changed)
{
    auto* box = new Unwheeled<NumberBox>;
    box->setFocusPolicy(Qt::StrongFocus);
    box->setKeyboardTracking(false);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(box, &QDoubleSpinBox::valueChanged, this, changed);
    add(row, box);
    return box;
}

void Form::setCaption(QWidget* control, const QString& text)
{
    control->setAccessibleName(text);
    for (QLabel* caption : findChildren<QLabel*>(Qt::FindDirectChildrenOnly)) {
        if (caption->buddy() == control) {
            caption->setText(withoutMnemonic(fontMetrics().elidedText(text, Qt::ElideMiddle, 110)));
            caption->setFixedWidth(110);
        }
    }
}

void Form::setShown(QWidget* control, bool shown)
{
    control->setVisible(shown);
    for (QLabel* caption : findChildren<QLabel*>(Qt::FindDirectChildrenOnly)) {
        if (caption->buddy() == control) {
            caption->setVisible(shown);
        }
    }
}

void Form::revert()
{
    for (TextField* field : findChildren<TextField*>()) {
        field->revert();
    }
}

void setChoiceRefused(QComboBox& box, int index, const QString& reason)
{
    QStandardItem* item = static_cast<QStandardItemModel*>(box.model())->item(index);
    item->setEnabled(reason.isEmpty());
    item->setToolTip(tip(reason));
}

QStringList itemsOf(const QComboBox& box)
{
    QStringList items;
    for (int at = 0; at < box.count(); ++at) {
        items << box.itemText(at);
    }
    return items;
}

} // namespace icr::ui
