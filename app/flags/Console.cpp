#include "app/flags/Console.h"

#include <csignal>

namespace icr::cli {

void note(std::string_view message)
{
    host().note(message);
}

void noteAll(std::span<const Diagnostic> diagnostics)
{
    for (const Diagnostic& diagnostic : diagnostics) {
        note(describe(diagnostic));
    }
}

void warn(std::string_view message)
{
    host().warn(message);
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
        m_host.show({});
    }
}

void ProgressLine::setTotal(std::size_t total)
{
    const std::scoped_lock lock(m_mutex);
    m_total = total;
}

FitControl ProgressLine::control(Threads threads)
{
    return {threads, m_host.stop(), [this](std::size_t, std::size_t) { advance(); }};
}

void ProgressLine::advance()
{
    const std::scoped_lock lock(m_mutex);
    ++m_done;
    const Clock::time_point now = Clock::now();
    if (now - m_lastShown < std::chrono::milliseconds(200)) {
        return;
    }
    const double elapsed = std::chrono::duration<double>(now - m_start).count();
    m_host.show(Progress{m_unit, m_done, std::max(m_done, m_total),
                         elapsed * static_cast<double>(std::max(m_done, m_total) - m_done) /
                             static_cast<double>(m_done)});
    m_lastShown = now;
    m_shown = true;
}

} // namespace icr::cli
