#pragma once

#include <QAccessible>

namespace icr::ui {

/// For a widget that paints its own content: what a screen reader calls it, and reads out as its
/// value.
class Spoken {
public:
    Spoken(const Spoken&) = delete;
    Spoken& operator=(const Spoken&) = delete;
    virtual ~Spoken() = default;

    QAccessible::Role spokenRole() const { return m_role; }
    const QString& spokenValue() const { return m_value; }

protected:
    /// `self` is the widget that derives from this.
    Spoken(QWidget& self, QAccessible::Role role);
    void setSpokenValue(const QString& value);

private:
    QWidget& m_self;
    QAccessible::Role m_role;
    QString m_value;
};

} // namespace icr::ui
