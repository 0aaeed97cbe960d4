#pragma once

#include "core/advice/Safeguards.h"
#include "core/io/graphs/GraphReader.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/project/WorkFile.h"
#include "core/io/tables/TableReader.h"

namespace icr {
struct StudyResults;
}

namespace icr::cli {

struct FlagValue {
    /// Without its dashes.
    std::string flag;
    /// Of a flag that takes NAME=VALUE.
    std::string name;
    /// None for a switch.
    std::optional<std::string> value;
};

struct OpenQuestion {
    struct Reply {
        std::vector<FlagValue> flags;
        std::string meaning;
    };
    std::string text;
    /// The first is proposed.
    std::vector<Reply> replies;
};

struct Progress {
    /// Such as "people".
    std::string unit;
    std::size_t done = 0;
    std::size_t total = 0;
    double secondsLeft = 0;
};

/// Where a command gets its inputs, and whom it tells of its work. As it is here, inputs are files
/// and the listener is a terminal. The Python package puts its own objects in their place.
class Host {
public:
    virtual ~Host() = default;

    virtual void note(std::string_view message);
    virtual void warn(std::string_view message);
    /// Says that the proposed reply was taken.
    virtual void assume(const OpenQuestion& question);
    /// The message that lists the questions and their replies.
    virtual std::string ask(const std::vector<OpenQuestion>& questions);
    /// From any thread, but from one at a time. With none, that work is over.
    virtual void show(const std::optional<Progress>& progress);

    virtual std::stop_token stop() const { return {}; }
    /// Runs work that is worth having in part, so that the first Ctrl+C only asks it to stop.
    virtual void runInterruptibly(const std::function<void(std::stop_token)>& work);

    /// Whether the name, which may be a graph's too, is a project's.
    virtual bool isProject(const std::string& name);
    // An error starts with the input's name.
    virtual Result<LoadedProject> project(const std::string& name);
    virtual Result<LoadedWork> work(const std::string& name);
    virtual Result<ImportedTable> table(const std::string& name, const TableOptions& options);
    virtual Result<ImportedGraph> graph(const std::string& name, const GraphOptions& options,
                                        Inquiry& inquiry);
    /// The project is the one that it is to be matched with, if there is one yet.
    virtual Result<std::shared_ptr<const ModelFile>> model(const std::string& name,
                                                           const Project* project);
    /// Whether `actions` has anything of this name to give.
    virtual Result<void> checkActions(const std::string& name);
    /// A table of another method's actions for the study's people.
    virtual Result<TextTable> actions(const std::string& name, const StudyResults& results);

    // A host that serves many commands may keep these.
    virtual Result<Scenario> prepared(const Project& project, Threads threads);
    virtual Safeguards safeguardsOf(const Project& project, const Scenario& scenario,
                                    std::optional<std::size_t> draws, Threads threads);
};

/// That of the command which runs on this thread.
Host& host();
/// Runs a command on this thread with another host than the terminal.
void withHost(Host& other, const std::function<void()>& command);

/// Lets the host stop the work.
inline FitControl controlOf(Threads threads)
{
    return {threads, host().stop()};
}

} // namespace icr::cli
