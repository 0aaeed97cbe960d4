#pragma once

#include <QMessageBox>

#include <functional>

namespace icr::ui {

/// With plain text and a Cancel button. Add its answers and open it; it deletes itself when closed.
QMessageBox* questionBox(QWidget& window, const QString& title, const QString& text);

/// `chosen` is called once the box has closed.
QPushButton* addAnswer(QMessageBox& box, const QString& name, QMessageBox::ButtonRole role,
                       std::function<void()> chosen);

} // namespace icr::ui
