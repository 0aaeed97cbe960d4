#pragma once

#include <QSpinBox>

#include <optional>

namespace icr::ui {

/// Makes a point of a decimal comma. A comma that could also part thousands, as in 1,500, stays,
/// and so the text is no number.
QString withDecimalPoint(QString text);

/// A spin box that swallows no key. Qt's own drops each character that does not fit, and so makes
/// 15 of 1,5. Here a text that is no value of the box is marked, and gives way to the earlier
/// value.
template <class Box, class Value>
class TypedBox : public Box {
public:
    TypedBox();

    QValidator::State validate(QString& text, int& position) const override;
    void fixup(QString& text) const override;
    Value valueFromText(const QString& text) const override;
    void stepBy(int steps) override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    bool isValue(const QString& text) const;

    /// It is set while the user types.
    std::optional<Value> m_earlier;
};

extern template class TypedBox<QSpinBox, int>;
extern template class TypedBox<QDoubleSpinBox, double>;

using CountBox = TypedBox<QSpinBox, int>;
using NumberBox = TypedBox<QDoubleSpinBox, double>;

} // namespace icr::ui
