#pragma once

namespace icr::ui {

/// Numbers are shown and typed with a decimal point, whatever the system's locale. Call it after
/// the QApplication is made, which takes that locale on, and before any thread starts.
void useDecimalPoint();

} // namespace icr::ui
