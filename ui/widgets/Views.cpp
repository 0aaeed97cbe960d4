#include "ui/widgets/Views.h"

#include "ui/widgets/Words.h"

#include <QTabBar>
#include <QTabWidget>

namespace icr::ui {
namespace {

void identify(QTabBar& tabs, int place, const char* id, const QString& purpose)
{
    tabs.setTabData(place, id);
    tabs.setTabToolTip(place, purpose.isEmpty() ? purpose : tip(purpose));
}

} // namespace

void addView(QTabBar& tabs, const char* id, const QString& title, const QString& purpose)
{
    identify(tabs, tabs.addTab(title), id, purpose);
}

void addView(QTabWidget& tabs, const char* id, QWidget* page, const QString& title,
             const QString& purpose, int place)
{
    identify(*tabs.tabBar(), tabs.insertTab(place, page, title), id, purpose);
}

QString viewAt(const QTabBar& tabs, int place)
{
    return tabs.tabData(place).toString();
}

} // namespace icr::ui
