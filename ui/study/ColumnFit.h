#pragma once

#include <optional>

class QTableView;

namespace icr::ui {

/// From now on the columns fit their text and fill the view. Spare width is shared out evenly,
/// unless one column is to take all of it, and to give way when there is none.
void keepColumnsFitted(QTableView& table, std::optional<int> elastic = {});

} // namespace icr::ui
