#pragma once

#include <QString>

class QTabBar;
class QTabWidget;
class QWidget;

namespace icr::ui {

// A view is a tab with an id. Lessons name the id, so a title can change.

void addView(QTabBar& tabs, const char* id, const QString& title, const QString& purpose);
/// At the end, unless a place is given.
void addView(QTabWidget& tabs, const char* id, QWidget* page, const QString& title,
             const QString& purpose = {}, int place = -1);

QString viewAt(const QTabBar& tabs, int place);

} // namespace icr::ui
