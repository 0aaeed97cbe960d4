#include "ui/widgets/Layouts.h"

namespace icr::ui {
namespace {

QBoxLayout* filled(QBoxLayout* box, BoxItems items, BoxOptions options)
{
    box->setContentsMargins(options.margins);
    box->setSpacing(options.spacing);
    for (const BoxItem& item : items) {
        item.addTo(*box);
    }
    return box;
}

} // namespace

BoxItem::BoxItem(QWidget* widget, int stretch, Qt::Alignment alignment)
    : addTo([=](QBoxLayout& box) { box.addWidget(widget, stretch, alignment); })
{
}

BoxItem::BoxItem(QLayout* layout, int stretch)
    : addTo([=](QBoxLayout& box) { box.addLayout(layout, stretch); })
{
}

BoxItem::BoxItem(Stretch stretch) : addTo([=](QBoxLayout& box) { box.addStretch(stretch.factor); })
{
}

BoxItem::BoxItem(Spacing spacing) : addTo([=](QBoxLayout& box) { box.addSpacing(spacing.pixels); })
{
}

QBoxLayout* vbox(QWidget* parent, BoxItems items, BoxOptions options)
{
    return filled(new QVBoxLayout(parent), items, options);
}

QBoxLayout* hbox(QWidget* parent, BoxItems items, BoxOptions options)
{
    return filled(new QHBoxLayout(parent), items, options);
}

QBoxLayout* vbox(BoxItems items)
{
    return vbox(nullptr, items);
}

QBoxLayout* hbox(BoxItems items)
{
    return hbox(nullptr, items);
}

QWidget* vboxWidget(BoxItems items, BoxOptions options)
{
    return vbox(new QWidget, items, options)->parentWidget();
}

QWidget* hboxWidget(BoxItems items, BoxOptions options)
{
    return hbox(new QWidget, items, options)->parentWidget();
}

QSplitter* splitter(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                    const QList<int>& sizes)
{
    auto* result = new QSplitter(orientation);
    result->setObjectName(name);
    result->addWidget(first);
    result->addWidget(second);
    result->setSizes(sizes);
    return result;
}

} // namespace icr::ui
