#include "app/python/PythonHost.h"

#include "core/classifier/external/CalledFile.h"
#include "core/io/classifiers/ModelFiles.h"
#include "core/io/reports/StudyActions.h"
#include "core/study/Study.h"

#include <pybind11/stl.h>

namespace icr::python {

namespace py = pybind11;

template <class Value, class... Arguments>
Value PythonHost::get(const char* method, const Arguments&... arguments)
{
    return m_job->inPython([&] {
        return m_session.attr(method)(py::cast(Arguments(arguments))...).template cast<Value>();
    });
}

void PythonHost::run(const std::function<void()>& command)
{
    m_job->run([&] { cli::withHost(*this, command); },
               [this] {
                   std::unique_lock lock(m_mutex);
                   const auto progress = std::exchange(m_progress, std::nullopt);
                   lock.unlock();
                   if (progress) {
                       m_session.attr("show")(py::cast(*progress, py::return_value_policy::copy));
                   }
               });
}

bool PythonHost::holds(const std::string& name)
{
    return get<bool>("holds", name);
}

void PythonHost::note(std::string_view message)
{
    m_job->request([&] { m_session.attr("note")(message); });
}

void PythonHost::warn(std::string_view message)
{
    m_job->request([&] { m_session.attr("warn")(message); });
}

void PythonHost::assume(const cli::OpenQuestion& question)
{
    m_job->request([&] { m_session.attr("assume")(cli::OpenQuestion(question)); });
}

std::string PythonHost::ask(const std::vector<cli::OpenQuestion>& questions)
{
    return get<std::string>("ask", questions);
}

void PythonHost::show(const std::optional<cli::Progress>& progress)
{
    const std::scoped_lock lock(m_mutex);
    m_progress.emplace(progress);
}

void PythonHost::runInterruptibly(const std::function<void(std::stop_token)>& work)
{
    work(stop());
}

CalledModel PythonHost::calling(py::handle adapter) const
{
    return [job = m_job, adapter](std::span<const double> rows) {
        return job->inPython([&] {
            const py::bytes bytes(reinterpret_cast<const char*>(rows.data()), rows.size_bytes());
            const py::buffer_info scores =
                adapter.attr("score")(bytes).cast<py::buffer>().request();
            const auto* first = static_cast<const double*>(scores.ptr);
            return std::vector(first, first + scores.size);
        });
    };
}

bool PythonHost::isProject(const std::string& name)
{
    return holds(name) ? get<bool>("is_project", name) : Host::isProject(name);
}

Result<LoadedProject> PythonHost::project(const std::string& name)
{
    if (!holds(name)) {
        return Host::project(name);
    }
    m_held = get<std::shared_ptr<HeldProject>>("project", name);
    Project project = m_held->project();
    const auto reach = [&](ImportedModel& own) {
        if (own.file->graph->isCalled()) {
            own.file = calledThrough(*own.file, m_job->inPython([&] {
                return calling(m_session.attr("adapter")(name, own.file->name));
            }));
        }
    };
    std::ranges::for_each(project.classifier.versions, reach);
    if (project.classifier.imported) {
        reach(*project.classifier.imported);
    }
    return LoadedProject{std::move(project)};
}

Result<LoadedWork> PythonHost::work(const std::string& name)
{
    if (!holds(name)) {
        return Host::work(name);
    }
    return project(name).map([](LoadedProject loaded) {
        const auto notebook = std::exchange(loaded.project.storedNotebook, nullptr);
        return LoadedWork{std::move(loaded.project), notebook ? *notebook : Notebook()};
    });
}

Result<ImportedTable> PythonHost::table(const std::string& name, const TableOptions& options)
{
    if (!holds(name)) {
        return Host::table(name, options);
    }
    if (options != TableOptions{.padsShortRows = options.padsShortRows}) {
        return fail("{} is a frame, and --separator, --encoding, --decimal, --header, --sheet and "
                    "--title-rows are for a file",
                    name);
    }
    return ImportedTable{
        get<TextTable>("table", name),
        {.decimalMark = DecimalMark::Point, .container = TableContainer::SelfDescribing}};
}

Result<ImportedGraph> PythonHost::graph(const std::string& name, const GraphOptions& options,
                                        Inquiry& inquiry)
{
    return holds(name)
               ? atPlace(name, importGraph(get<std::string>("text", name), options, inquiry))
               : Host::graph(name, options, inquiry);
}

Result<std::shared_ptr<const ModelFile>> PythonHost::model(const std::string& name,
                                                           const Project* project)
{
    if (!holds(name)) {
        return Host::model(name, project);
    }
    if (auto bytes = get<std::string>("model_bytes", name); !bytes.empty()) {
        return atPlace(name, parseModelFile(name, std::move(bytes)));
    }
    if (project == nullptr) {
        return fail("{} tells nothing of its inputs without a project", name);
    }
    return m_job->inPython([&] {
        const py::object adapter = m_session.attr("call_model")(name, columnsOf(*project));
        ModelFacts facts{.classes = adapter.attr("classes").cast<std::array<std::string, 2>>(),
                         .secondIsFavourable = adapter.attr("is_function").cast<bool>()};
        std::vector<bool> takesGaps;
        for (const py::handle input : adapter.attr("inputs")) {
            const auto levels = input.attr("levels").cast<std::vector<std::string>>();
            facts.inputs.push_back(
                {input.attr("name").cast<std::string>(),
                 levels.empty() ? ScoreInput::Reads::Number : ScoreInput::Reads::Category, levels});
            takesGaps.push_back(input.attr("takes_gaps").cast<bool>());
        }
        return calledFile(name, std::move(facts), takesGaps, calling(adapter));
    });
}

Result<void> PythonHost::checkActions(const std::string& name)
{
    return holds(name) ? Result<void>() : Host::checkActions(name);
}

Result<TextTable> PythonHost::actions(const std::string& name, const StudyResults& results)
{
    if (!holds(name)) {
        return Host::actions(name, results);
    }
    std::vector<std::pair<std::string, std::vector<std::shared_ptr<HeldProject>>>> runs;
    for (const ProjectResults& studied : results.projects) {
        auto& own = runs.emplace_back(studied.name, 0).second;
        while (own.size() < studied.runs.size()) {
            own.push_back(std::make_shared<HeldProject>(projectOfRun(studied, own.size())));
        }
    }
    return get<TextTable>("actions", name, applicantsCsv(results), runs);
}

Result<Scenario> PythonHost::prepared(const Project& project, Threads threads)
{
    return m_held ? m_held->prepared(project, {threads, stop()}) : Host::prepared(project, threads);
}

Safeguards PythonHost::safeguardsOf(const Project& project, const Scenario& scenario,
                                    std::optional<std::size_t> draws, Threads threads)
{
    return m_held ? m_held->safeguardsOf(project, scenario, draws, {threads, stop()})
                  : Host::safeguardsOf(project, scenario, draws, threads);
}

} // namespace icr::python
