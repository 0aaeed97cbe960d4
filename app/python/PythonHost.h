#pragma once

#include "app/flags/Host.h"
#include "app/python/HeldProject.h"
#include "app/python/Job.h"

#include "core/classifier/CalledModel.h"
#include <pybind11/pybind11.h>

namespace icr::python {

/// Takes a command's inputs from a `Session` of the package, and tells it what the command says. A
/// name that the session does not know is a file's.
class PythonHost final : public cli::Host {
public:
    /// The session must outlive it.
    explicit PythonHost(pybind11::handle session) : m_session(session) {}

    /// With the interpreter's lock. See `Job::run`.
    void run(const std::function<void()>& command);

    void note(std::string_view message) override;
    void warn(std::string_view message) override;
    void assume(const cli::OpenQuestion& question) override;
    std::string ask(const std::vector<cli::OpenQuestion>& questions) override;
    void show(const std::optional<cli::Progress>& progress) override;
    std::stop_token stop() const override { return m_job->stop(); }
    void runInterruptibly(const std::function<void(std::stop_token)>& work) override;

    bool isProject(const std::string& name) override;
    Result<LoadedProject> project(const std::string& name) override;
    Result<LoadedWork> work(const std::string& name) override;
    Result<ImportedTable> table(const std::string& name, const TableOptions& options) override;
    Result<ImportedGraph> graph(const std::string& name, const GraphOptions& options,
                                Inquiry& inquiry) override;
    Result<std::shared_ptr<const ModelFile>> model(const std::string& name,
                                                   const Project* project) override;
    Result<void> checkActions(const std::string& name) override;
    Result<TextTable> actions(const std::string& name, const StudyResults& results) override;

    Result<Scenario> prepared(const Project& project, Threads threads) override;
    Safeguards safeguardsOf(const Project& project, const Scenario& scenario,
                            std::optional<std::size_t> draws, Threads threads) override;

private:
    /// Calls one of the session's methods.
    template <class Value, class... Arguments>
    Value get(const char* method, const Arguments&... arguments);
    bool holds(const std::string& name);
    /// The session keeps the adapter alive.
    CalledModel calling(pybind11::handle adapter) const;

    pybind11::handle m_session;
    /// A project that the command leaves behind still points to it.
    std::shared_ptr<Job> m_job = std::make_shared<Job>();
    /// The one that was opened last.
    std::shared_ptr<HeldProject> m_held;
    std::mutex m_mutex;
    /// Empty once the session has been told.
    std::optional<std::optional<cli::Progress>> m_progress;
};

} // namespace icr::python
