#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace icr {

/// How many threads a computation may use. Results never depend on it.
enum class Threads : int { All = 0, One = 1 };

/// Calls `work` once for each of 0 to count - 1, in any order, and returns when all are done.
void forEachInParallel(std::size_t count, Threads threads,
                       const std::function<void(std::size_t)>& work);

/// No parallel loop of the program uses more threads for as long as the result is held.
[[nodiscard]] std::shared_ptr<void> limitThreads(Threads most);

} // namespace icr
