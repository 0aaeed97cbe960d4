#pragma once

namespace icr::ui {

/// Call it once, before any job runs.
void limitIdleMemory();

/// Hands freed memory back to the system. Each thread's heap would otherwise stay as large as the
/// largest search that ran on it.
void releaseFreedMemory();

} // namespace icr::ui
