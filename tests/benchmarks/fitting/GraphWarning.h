#pragma once

namespace icr::test {

/// Fits graphs that each lack one true arrow, and sets the warning about the graph beside how far
/// the promise moves when the true graph is fitted.
void measureGraphWarning();

} // namespace icr::test
