#include "ui/widgets/NumberBox.h"

#include "ui/widgets/Parts.h"

#include <QLineEdit>
#include <QRegularExpression>

namespace icr::ui {

QString withDecimalPoint(QString text)
{
    static const QRegularExpression thousands(R"((?<!\d)[1-9]\d{0,2},\d{3}(?!\d))");
    if (text.count(',') == 1 && !text.contains('.') && !text.contains(thousands)) {
        text.replace(',', '.');
    }
    return text;
}

template <class Box, class Value>
TypedBox<Box, Value>::TypedBox()
{
    QObject::connect(this->lineEdit(), &QLineEdit::textChanged, this, [this](const QString& text) {
        restyle(*this, "invalid", m_earlier && !isValue(text) ? "true" : "false");
    });
    QObject::connect(this, &Box::editingFinished, this, [this] { m_earlier.reset(); });
}

template <class Box, class Value>
bool TypedBox<Box, Value>::isValue(const QString& text) const
{
    int position = 0;
    QString plain = withDecimalPoint(text);
    // Qt would take any other comma for a group separator, and pass over it.
    return (!text.isEmpty() && text == this->specialValueText()) ||
           (!plain.contains(',') && Box::validate(plain, position) == QValidator::Acceptable);
}

template <class Box, class Value>
QValidator::State TypedBox<Box, Value>::validate(QString& text, int& /*position*/) const
{
    return isValue(text) ? QValidator::Acceptable : QValidator::Intermediate;
}

template <class Box, class Value>
void TypedBox<Box, Value>::fixup(QString& text) const
{
    text = this->prefix() + this->textFromValue(m_earlier.value_or(this->value())) + this->suffix();
}

template <class Box, class Value>
Value TypedBox<Box, Value>::valueFromText(const QString& text) const
{
    return text == this->specialValueText() ? this->minimum()
                                            : Box::valueFromText(withDecimalPoint(text));
}

template <class Box, class Value>
void TypedBox<Box, Value>::stepBy(int steps)
{
    Box::stepBy(steps);
    m_earlier.reset();
}

template <class Box, class Value>
void TypedBox<Box, Value>::keyPressEvent(QKeyEvent* event)
{
    m_earlier = m_earlier.value_or(this->value());
    Box::keyPressEvent(event);
}

template class TypedBox<QSpinBox, int>;
template class TypedBox<QDoubleSpinBox, double>;

} // namespace icr::ui
