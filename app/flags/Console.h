#pragma once

#include "core/base/DiagnosticWords.h"
#include <chrono>
#include <mutex>
#include <string>

namespace icr::cli {

/// A line on standard error.
void note(std::string_view message);
void noteAll(std::span<const Diagnostic> diagnostics);
void warn(std::string_view message);

/// Past the limit on file size, a write then fails like any other, where it would kill the program.
void surviveFileSizeLimit();

/// Counts finished work on one line of a terminal, with the time left. Silent if standard error is
/// not a terminal. Any thread may advance it.
class ProgressLine {
public:
    ProgressLine(std::string unit, std::size_t total);
    ~ProgressLine();

    void advance();
    void setTotal(std::size_t total);

private:
    using Clock = std::chrono::steady_clock;

    std::string m_unit;
    std::size_t m_total;
    std::size_t m_done = 0;
    /// Of the longest line that was shown.
    std::size_t m_width = 0;
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_lastShown = m_start;
    std::mutex m_mutex;
};

} // namespace icr::cli
