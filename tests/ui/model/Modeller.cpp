#include "tests/ui/model/Modeller.h"

#include "core/io/project/BuiltInProjects.h"
#include "ui/model/ReadinessBar.h"

#include <QPushButton>

namespace icr::test {

Modeller::Modeller(const QString& project)
{
    if (project.isEmpty()) {
        press(Qt::Key_N, Qt::ControlModifier);
    } else {
        document.replace(must(openProject(project.toStdString())).project);
        window.showPage(ui::Page::Model);
    }
    settle();
}

const ProjectVariable& Modeller::variable(std::string_view name) const
{
    const ProjectVariable* found = findVariable(project(), name);
    if (found == nullptr) {
        qFatal("There is no variable %s", std::string(name).c_str());
    }
    return *found;
}

QString Modeller::equation(std::string_view name) const
{
    return QString::fromStdString(variable(name).definition.equation);
}

bool Modeller::hasArrow(std::string_view cause, std::string_view effect) const
{
    return canvas.sketch().contains({variable(cause).id, variable(effect).id});
}

QPoint Modeller::placeOf(std::string_view name) const
{
    return canvas.rectOf(variable(name).id).center().toPoint();
}

void Modeller::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void Modeller::type(const QString& text)
{
    for (const char c : text.toLatin1()) {
        QTest::keyClick(window.windowHandle(), c);
    }
}

void Modeller::add(const QString& name, QPoint place)
{
    QTest::mouseDClick(&canvas, Qt::LeftButton, {}, place);
    type(name);
    press(Qt::Key_Return);
}

void Modeller::click(std::string_view name, Qt::KeyboardModifiers modifiers)
{
    QTest::mouseClick(&canvas, Qt::LeftButton, modifiers, placeOf(name));
}

void Modeller::clickArrow(std::string_view cause, std::string_view effect)
{
    QTest::mouseClick(&canvas, Qt::LeftButton, {},
                      canvas.middleOf({variable(cause).id, variable(effect).id}).toPoint());
}

void Modeller::dragOnto(std::string_view cause, std::string_view effect)
{
    drag(canvas, placeOf(cause), placeOf(effect));
}

void Modeller::fill(const QString& field, const QString& text)
{
    auto* widget = find<ui::Workspace>("modelWorkspace").findChild<QWidget*>(field);
    if (widget == nullptr || !widget->isVisible() || !widget->isEnabled()) {
        qFatal("The field %s cannot be typed in", qPrintable(field));
    }
    widget->setFocus();
    press(Qt::Key_A, Qt::ControlModifier);
    if (text.isEmpty()) {
        press(Qt::Key_Delete);
    }
    type(text);
    press(Qt::Key_Return);
}

void Modeller::clickOffer(const QString& text)
{
    QCoreApplication::processEvents();
    for (QPushButton* button : find<ui::ReadinessBar>().findChildren<QPushButton*>()) {
        if (button->isVisible() && button->text().startsWith(text)) {
            QTest::mouseClick(button, Qt::LeftButton);
            return;
        }
    }
    qFatal("No button says \"%s\" beside \"%s\"", qPrintable(text),
           qPrintable(find<ui::ReadinessBar>().text()));
}

} // namespace icr::test
