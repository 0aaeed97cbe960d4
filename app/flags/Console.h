#pragma once

#include "app/flags/Host.h"
#include "core/base/DiagnosticWords.h"
#include <chrono>
#include <mutex>
#include <string>

namespace icr::cli {

/// A line for the host.
void note(std::string_view message);
void noteAll(std::span<const Diagnostic> diagnostics);
void warn(std::string_view message);

/// Past the limit on file size, a write then fails like any other, where it would kill the program.
void surviveFileSizeLimit();

/// Counts finished work for the host, with the time left. Any thread may advance it.
class ProgressLine {
public:
    ProgressLine(std::string unit, std::size_t total);
    ~ProgressLine();

    void advance();
    void setTotal(std::size_t total);
    /// For work that advances it, and that the host may stop.
    FitControl control(Threads threads);

private:
    using Clock = std::chrono::steady_clock;

    Host& m_host = host();
    std::string m_unit;
    std::size_t m_total;
    std::size_t m_done = 0;
    bool m_shown = false;
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_lastShown = m_start;
    std::mutex m_mutex;
};

} // namespace icr::cli
