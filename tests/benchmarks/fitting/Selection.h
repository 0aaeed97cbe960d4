#pragma once

namespace icr::test {

/// Prints how often anyone is advised, and what plans promise beyond the truth, where the search
/// chooses among many effects that the table knows only roughly.
void measureSelection();

} // namespace icr::test
