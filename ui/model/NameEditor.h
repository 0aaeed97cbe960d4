#pragma once

#include <QLineEdit>

#include <functional>

namespace icr::ui {

/// A field that opens over a variable to rename it. Enter or leaving it confirms, Escape cancels.
class NameEditor : public QLineEdit {
    Q_OBJECT

public:
    explicit NameEditor(QWidget* canvas);

    /// `accept` returns false to refuse a name, after which Enter leaves the field open.
    void open(const QString& name, const QRectF& over, std::function<bool(const QString&)> accept);
    void dismiss();
    /// Names that typing completes to.
    void suggest(const std::vector<std::string>& names);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    std::function<bool(const QString&)> m_accept;
};

} // namespace icr::ui
