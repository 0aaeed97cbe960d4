#include "app/flags/Console.h"

#include "app/flags/StandardStreams.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

namespace icr::cli {

void note(std::string_view message)
{
    writeText(stderr, fmt::format("{}\n", message));
}

void noteAll(std::span<const Diagnostic> diagnostics)
{
    for (const Diagnostic& diagnostic : diagnostics) {
        note(describe(diagnostic));
    }
}

void warn(std::string_view message)
{
    note(fmt::format("warning: {}", message));
}

void surviveFileSizeLimit()
{

#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

ProgressLine::ProgressLine(std::string unit, std::size_t total)
    : m_unit(std::move(unit)), m_total(total)
{
}

ProgressLine::~ProgressLine()
{
    if (m_width > 0) {
        writeText(stderr, fmt::format("\r{:{}}\r", "", m_width));
    }
}

void ProgressLine::setTotal(std::size_t total)
{
    const std::scoped_lock lock(m_mutex);
    m_total = total;
}

void ProgressLine::advance()
{
    const std::scoped_lock lock(m_mutex);
    ++m_done;
    const Clock::time_point now = Clock::now();
    if (now - m_lastShown < std::chrono::milliseconds(200) || !isTerminal(stderr)) {
        return;
    }
    const double elapsed = std::chrono::duration<double>(now - m_start).count();
    const std::string line =
        fmt::format("{} of {} {}, about {:.0f} s left", m_done, m_total, m_unit,
                    elapsed * static_cast<double>(m_total - m_done) / static_cast<double>(m_done));
    // Spaces cover a longer line, since not every console of Windows takes escape codes.
    m_width = std::max(m_width, line.size());
    writeText(stderr, fmt::format("\r{:{}}", line, m_width));
    m_lastShown = now;
}

} // namespace icr::cli
