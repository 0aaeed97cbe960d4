#pragma once

#include <QPointer>
#include <QWidget>

#include <vector>

namespace icr::ui {

/// Gives one control a whole workspace, by hiding what stands beside it and beside its ancestors.
class Enlarger {
public:
    /// Undoes the last one first.
    void enlarge(QWidget& control);
    void restore();

private:
    std::vector<QPointer<QWidget>> m_hidden;
};

} // namespace icr::ui
