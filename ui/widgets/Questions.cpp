#include "ui/widgets/Questions.h"

#include <QPushButton>

namespace icr::ui {

QMessageBox* questionBox(QWidget& window, const QString& title, const QString& text)
{
    auto* box = new QMessageBox(QMessageBox::Question, title, {}, QMessageBox::Cancel, &window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

QPushButton* addAnswer(QMessageBox& box, const QString& name, QMessageBox::ButtonRole role,
                       std::function<void()> chosen)
{
    QPushButton* button = box.addButton(name, role);
    QObject::connect(&box, &QMessageBox::finished, &box,
                     [&box, button, chosen = std::move(chosen)] {
                         if (box.clickedButton() == button) {
                             chosen();
                         }
                     });
    return button;
}

} // namespace icr::ui
