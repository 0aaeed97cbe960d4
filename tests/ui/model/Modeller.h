#pragma once

#include "core/project/document/Variables.h"
#include "tests/ui/support/TestWindow.h"
#include "ui/model/ModelCanvas.h"

namespace icr::test {

/// The window on its Model page, driven as a user would with the mouse and the keys.
struct Modeller : TestWindow {
    /// With no name, a new project.
    explicit Modeller(const QString& project = {});

    const Project& project() const { return document.project(); }
    const ProjectVariable& variable(std::string_view name) const;
    QString equation(std::string_view name) const;
    bool hasArrow(std::string_view cause, std::string_view effect) const;
    QPoint placeOf(std::string_view name) const;

    /// All of these go to the widget that has the focus.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);

    void add(const QString& name, QPoint place);
    void click(std::string_view name, Qt::KeyboardModifiers modifiers = {});
    void clickArrow(std::string_view cause, std::string_view effect);
    void dragOnto(std::string_view cause, std::string_view effect);
    /// Replaces the text of the field with this object name, and presses Enter.
    void fill(const QString& field, const QString& text);
    /// The button of the readiness bar whose text begins so.
    void clickOffer(const QString& text);

    ui::ModelCanvas& canvas = find<ui::ModelCanvas>();
};

} // namespace icr::test
