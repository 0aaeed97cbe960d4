#pragma once

#include "tests/ui/support/TestWindow.h"
#include "ui/person/PersonWorkspace.h"

namespace icr::test {

/// The window, with shortcuts to the Person workspace. Each step waits for its jobs.
struct PersonWindow : TestWindow {
    explicit PersonWindow(const QString& project = {});

    void click(const QString& buttonName);
    void showTab(const QString& title);
    void edit(const std::function<void(Project&)>& change);
    /// Replaces the text of a field or spin box, and presses Enter.
    void type(const QString& fieldName, const QString& text);

    const ui::ShownPlan& shown() const { return session.shown().value(); }
    NodeId node(std::string_view name) const
    {
        return session.person()->model().graph().find(name).value();
    }
    /// What the card of this variable says.
    QString stepOn(const QString& variable);
    /// The full text of the notice with this name.
    QString banner(const QString& name);

    ui::PersonWorkspace& workspace = find<ui::PersonWorkspace>();
    ui::PersonSession& session = workspace.session();

    template <class Widget>
    Widget& part(const QString& name)
    {
        auto* widget = workspace.findChild<Widget*>(name);
        if (widget == nullptr) {
            qFatal("The Person workspace has no \"%s\"", qPrintable(name));
        }
        return *widget;
    }
};

} // namespace icr::test
