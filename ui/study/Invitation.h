#pragma once

#include <QWidget>
#include <functional>

namespace icr::ui {

/// Stands in for the tabs until there are results.
QWidget* makeInvitation(const std::function<void()>& rerunPublished);

} // namespace icr::ui
