#pragma once

#include "core/lesson/ClassMarks.h"
#include "ui/services/Services.h"

class QWidget;

namespace icr::ui {

/// Opens a table of the class's marks, which can be saved as CSV.
void showMarks(const Services& services, QWidget& window, const std::vector<StudentMark>& marks);

} // namespace icr::ui
