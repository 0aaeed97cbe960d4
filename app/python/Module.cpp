#include "app/flags/StudyFlags.h"
#include "app/python/FrameColumns.h"
#include "app/python/PackageCommands.h"
#include "app/python/PythonHost.h"
#include "core/base/Paths.h"
#include "core/io/classifiers/ModelFiles.h"
#include "core/io/project/ProjectWords.h"
#include "core/io/reports/StudyFolder.h"
#include "core/io/reports/StudyPublished.h"
#include "core/io/tables/CsvWriter.h"
#include "core/project/editing/EquationText.h"

#include <pybind11/stl.h>

// The module icr._core. Its names are described in _core.pyi.
namespace icr::python {
namespace {

namespace py = pybind11;

struct DeclaredCommand {
    explicit DeclaredCommand(const std::string& name)
        : command(commandNamed(name)), line(name, "", "")
    {
        command.declare(line.flags());
        cli::addCommon(line.flags(), common);
    }

    cli::Command command;
    cli::CommonArguments common;
    cli::CommandLine line;
};

py::object run(const std::string& name, const std::vector<std::string>& words,
               const py::object& session)
{
    Result<cli::Output> output;
    PythonHost(session).run([&] {
        DeclaredCommand own(name);
        output = own.line.read(words).and_then([&] { return runCommand(own.command, own.common); });
    });
    if (!output) {
        return py::cast(output.error(), py::return_value_policy::copy);
    }
    if (auto* project = std::get_if<Project>(&*output)) {
        return py::cast(std::make_shared<HeldProject>(std::move(*project)));
    }
    auto* study = std::get_if<cli::StudyOutput>(&*output);
    return study != nullptr ? py::cast(std::move(*study)) : py::str(std::get<std::string>(*output));
}

std::variant<std::string, Error> tableOfStudy(const cli::StudyOutput& study,
                                              const std::string& name,
                                              std::optional<std::size_t> published,
                                              std::optional<std::string> group,
                                              std::optional<std::size_t> bins)
{
    const auto table = std::ranges::find(studyTables(), name, &StudyTable::name);
    std::vector<Project> projects;
    std::ranges::transform(study.report->results.projects, std::back_inserter(projects),
                           &ProjectResults::project);
    if (group) {
        const auto exact = cli::findGroup(projects, *group);
        if (!exact) {
            return exact.error();
        }
        group = *exact;
    }
    if (bins && (*bins < 2 || *bins > maxAuditBins)) {
        return fail("--bins must be from 2 to {}", maxAuditBins).value();
    }
    return table == studyTables().end()
               ? std::variant<std::string, Error>(fail("there is no table {}", name).value())
               : table->write(*study.report,
                              {published ? std::optional(static_cast<Publication>(*published))
                                         : std::nullopt,
                               {group, bins.value_or(defaultAuditBins)}});
}

template <class Value>
std::span<const Value> itemsOf(const py::buffer_info& array)
{
    return {static_cast<const Value*>(array.ptr), static_cast<std::size_t>(array.size)};
}

void bindValues(py::module_& module)
{
    py::class_<Error>(module, "Error").def_readonly("message", &Error::message);
    py::class_<cli::Flag>(module, "Flag")
        .def_readonly("name", &cli::Flag::name)
        .def_readonly("value", &cli::Flag::value)
        .def_readonly("help", &cli::Flag::help)
        .def_readonly("repeats", &cli::Flag::repeats);
    py::class_<cli::FlagValue>(module, "FlagValue")
        .def_readonly("flag", &cli::FlagValue::flag)
        .def_readonly("name", &cli::FlagValue::name)
        .def_readonly("value", &cli::FlagValue::value);
    py::class_<cli::OpenQuestion::Reply>(module, "Reply")
        .def_readonly("flags", &cli::OpenQuestion::Reply::flags)
        .def_readonly("meaning", &cli::OpenQuestion::Reply::meaning);
    py::class_<cli::OpenQuestion>(module, "Question")
        .def_readonly("text", &cli::OpenQuestion::text)
        .def_readonly("replies", &cli::OpenQuestion::replies);
    py::class_<cli::Progress>(module, "Progress")
        .def_readonly("unit", &cli::Progress::unit)
        .def_readonly("done", &cli::Progress::done)
        .def_readonly("total", &cli::Progress::total)
        .def_readonly("seconds_left", &cli::Progress::secondsLeft);
    py::class_<ColumnFacts>(module, "Column")
        .def_readonly("name", &ColumnFacts::name)
        .def_property_readonly("kind",
                               [](const ColumnFacts& own) {
                                   return words::valueKinds[static_cast<std::size_t>(own.kind)];
                               })
        .def_readonly("levels", &ColumnFacts::levels)
        .def_readonly("is_feature", &ColumnFacts::isFeature)
        .def_readonly("example", &ColumnFacts::example);
}

void bindTable(py::module_& module)
{
    py::class_<TextTable>(module, "Table")
        .def(py::init())
        .def("add_numbers",
             [](TextTable& table, const std::string& name, const py::buffer& values) {
                 addNumbers(table, name, itemsOf<double>(values.request()));
             })
        .def("add_cells", [](TextTable& table, const std::string& name, const py::buffer& codes,
                             const std::vector<std::string>& texts, std::optional<bool> ordered) {
            addCells(table, name, itemsOf<std::int64_t>(codes.request()), texts, ordered);
        });
}

void bindProject(py::module_& module)
{
    py::class_<HeldProject, std::shared_ptr<HeldProject>>(module, "Project")
        .def_property_readonly("name", [](const HeldProject& own) { return own.project().name; })
        .def_property_readonly("outcome",
                               [](const HeldProject& own) { return own.project().outcome; })
        .def_property_readonly("equations",
                               [](const HeldProject& own) { return equationText(own.project()); })
        .def_property_readonly("columns",
                               [](const HeldProject& own) { return columnsOf(own.project()); })
        .def_property_readonly(
            "classifier", [](const HeldProject& own) { return describe(own.project().classifier); })
        .def(
            "save",
            [](const HeldProject& own, const std::string& path, bool replace) {
                const Result<void> saved = own.save(pathOfText(path), replace);
                return saved ? std::nullopt : std::optional(saved.error());
            },
            py::call_guard<py::gil_scoped_release>());
}

void bindAll(py::module_& module)
{
    bindValues(module);
    bindTable(module);
    bindProject(module);
    py::class_<cli::StudyOutput>(module, "Study")
        .def("table", &tableOfStudy, py::call_guard<py::gil_scoped_release>());
    module.attr("version") = ICR_VERSION;
    module.attr("most_levels") = maxLevels;
    module.def("run", &run);
    module.def("flags",
               [](const std::string& name) { return DeclaredCommand(name).line.flags().all(); });
    module.def("study_models", &studyModelNames);
    module.def("reads_model",
               [](const std::string& bytes) { return parseModelFile("", bytes).has_value(); });
    module.def("without_guard",
               [](const std::string& cell) { return std::string(withoutFormulaGuard(cell)); });
}

} // namespace
} // namespace icr::python

PYBIND11_MODULE(_core, module)
{
    icr::python::bindAll(module);
}
