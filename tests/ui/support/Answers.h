#pragma once

#include "tests/ui/support/TestWindow.h"

namespace icr::test {

/// Clicks this button of the message box that is open. Returns the box's text.
QString answerBox(TestWindow& app, const QString& button);

/// Types a path into the file dialog that is open, and accepts it.
void typeFileName(TestWindow& app, const QString& path);

} // namespace icr::test
