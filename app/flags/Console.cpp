#include "app/flags/Console.h"

#include "core/io/files/SystemFiles.h"

#include <fmt/core.h>

#include <csignal>

namespace icr::cli {
namespace {

void write(const std::string& text)
{
    std::fputs(text.c_str(), stderr);
}

} // namespace

void note(std::string_view message)
{
    write(fmt::format("{}\n", message));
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
    if (m_shown) {
        write("\r\033[K");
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
    if (now - m_lastShown < std::chrono::milliseconds(200) || !os::isStandardErrorATerminal()) {
        return;
    }
    const double elapsed = std::chrono::duration<double>(now - m_start).count();
    write(
        fmt::format("\r\033[K{} of {} {}, about {:.0f} s left", m_done, m_total, m_unit,
                    elapsed * static_cast<double>(m_total - m_done) / static_cast<double>(m_done)));
    m_lastShown = now;
    m_shown = true;
}

} // namespace icr::cli
