#pragma once

#include <QBoxLayout>
#include <QSplitter>
#include <functional>

namespace icr::ui {

/// An empty place in a layout that takes up spare room.
struct Stretch {
    int factor = 0;
};

/// An empty place of a fixed size.
struct Spacing {
    int pixels = 0;
};

/// One entry of a box layout. A widget or layout that takes up spare room is written `{view, 1}`.
struct BoxItem {
    BoxItem(QWidget* widget, int stretch = 0, Qt::Alignment alignment = {});
    BoxItem(QLayout* layout, int stretch = 0);
    BoxItem(Stretch stretch);
    BoxItem(Spacing spacing);

    std::function<void(QBoxLayout&)> addTo;
};

using BoxItems = std::initializer_list<BoxItem>;

/// In pixels. As in Qt, -1 leaves a measure to the style.
struct BoxOptions {
    QMargins margins{-1, -1, -1, -1};
    int spacing = -1;
};

inline constexpr QMargins noMargins;

/// Lays `parent` out from top to bottom, or from left to right.
QBoxLayout* vbox(QWidget* parent, BoxItems items, BoxOptions options = {});
QBoxLayout* hbox(QWidget* parent, BoxItems items, BoxOptions options = {});

/// A layout to be put into another.
QBoxLayout* vbox(BoxItems items);
QBoxLayout* hbox(BoxItems items);

/// A new widget that holds the items, by default without margins.
QWidget* vboxWidget(BoxItems items, BoxOptions options = {.margins = noMargins});
QWidget* hboxWidget(BoxItems items, BoxOptions options = {.margins = noMargins});

/// The window remembers the sizes of one that has a name.
QSplitter* splitter(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                    const QList<int>& sizes);

} // namespace icr::ui
