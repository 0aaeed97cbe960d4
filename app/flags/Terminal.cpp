#include "app/flags/Host.h"

#include "app/flags/StandardStreams.h"
#include "core/base/Text.h"

#include <atomic>
#include <csignal>
#include <thread>

// How a host talks to a terminal.
namespace icr::cli {
namespace {

std::string shellWord(const std::string& word)
{
    const auto isPlain = [](char c) {
        return !isAscii(c) || isAsciiLetter(c) || isDigit(c) ||
               std::string_view("=,._+-/:").find(c) != std::string_view::npos;
    };
    if (std::ranges::all_of(word, isPlain)) {
        return word;
    }
#ifdef _WIN32
    return '"' + replaceAll(word, "\"", "\"\"") + '"';
#else
    return "'" + replaceAll(word, "'", "'\\''") + "'";
#endif
}

std::string asTyped(const OpenQuestion::Reply& reply)
{
    std::vector<std::string> words;
    for (const auto& [flag, name, value] : reply.flags) {
        words.push_back("--" + flag);
        if (value) {
            words.push_back(shellWord(name.empty() ? *value : name + '=' + *value));
        }
    }
    return fmt::format("{}", fmt::join(words, " "));
}

std::atomic<bool> interrupted = false;

/// Once the partial results are written, so that a script does not take them for a success.
void endAsInterrupted()
{
    std::fflush(nullptr);
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
}

/// While it lives, the first Ctrl+C is a stop request. A second one ends the program as usual.
class Interruption {
public:
    Interruption()
    {
        interrupted = false;
        m_previous = std::signal(SIGINT, [](int) {
            interrupted = true;
            std::signal(SIGINT, SIG_DFL);
        });
        if (m_previous == SIG_IGN) {
            std::signal(SIGINT, SIG_IGN);
        }
        // A signal handler may not request a stop itself.
        m_watcher = std::jthread([this](const std::stop_token& done) {
            while (!done.stop_requested() && !interrupted) {
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
            }
            m_source.request_stop();
        });
    }
    ~Interruption() { std::signal(SIGINT, m_previous); }

    std::stop_token token() const { return m_source.get_token(); }

private:
    void (*m_previous)(int) = nullptr;
    std::stop_source m_source;
    std::jthread m_watcher;
};

} // namespace

void Host::note(std::string_view message)
{
    writeText(stderr, fmt::format("{}\n", message));
}

void Host::warn(std::string_view message)
{
    note(fmt::format("warning: {}", message));
}

void Host::assume(const OpenQuestion& question)
{
    const OpenQuestion::Reply& taken = question.replies.front();
    note(fmt::format("{} Assumed: {} ({}).", question.text, taken.meaning, asTyped(taken)));
}

std::string Host::ask(const std::vector<OpenQuestion>& questions)
{
    std::string text =
        fmt::format("{} open. Answer with the flags, or take what is proposed with --assume.",
                    questions.size() == 1 ? "1 question is"
                                          : fmt::format("{} questions are", questions.size()));
    for (std::size_t number = 1; const auto& [question, replies] : questions) {
        text += fmt::format("\n{}. {}", number++, question);
        for (const OpenQuestion::Reply& reply : replies) {
            text += fmt::format("\n     {:<30}  {}{}", asTyped(reply), reply.meaning,
                                &reply == replies.data() ? " (proposed)" : "");
        }
    }
    return text;
}

void Host::show(const std::optional<Progress>& progress)
{
    if (isTerminal(stderr)) {
        const std::string line =
            progress ? fmt::format("{} of {} {}, about {:.0f} s left", progress->done,
                                   progress->total, progress->unit, progress->secondsLeft)
                     : "";
        // Spaces cover the line before, since not every console of Windows takes escape codes.
        writeText(stderr, fmt::format("\r{:72}\r{}", "", line));
    }
}

void Host::runInterruptibly(const std::function<void(std::stop_token)>& work)
{
    const Interruption interruption;
    work(interruption.token());
    if (interrupted) {
        std::atexit(endAsInterrupted);
    }
}

} // namespace icr::cli
