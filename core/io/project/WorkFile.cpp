#include "core/io/project/WorkFile.h"

#include "core/base/Paths.h"
#include "core/io/files/Files.h"
#include "core/io/project/BuiltInProjects.h"
#include "core/io/project/ProjectFile.h"
#include "core/io/project/ProjectWords.h"
#include "core/io/project/StudyEntries.h"

namespace icr {
namespace {

using json::Fields;
using json::Json;
using json::Object;

enum class Gaps { Refused, Allowed };

NotedValue readNotedValue(Fields& fields, Gaps gaps)
{
    NotedValue noted{.value = gap};
    fields.require("id", noted.id);
    fields.read("name", noted.name);
    if (gaps == Gaps::Refused || fields.find("value") != nullptr) {
        fields.require("value", noted.value);
    }
    return noted;
}

Object notedValueEntries(const NotedValue& noted)
{
    return Object()
        .add("name", noted.name)
        .add("id", static_cast<std::uint32_t>(noted.id))
        .add("value", isGap(noted.value) ? std::nullopt : std::optional(noted.value));
}

NotedPerson readNotedPerson(Fields fields)
{
    NotedPerson person;
    fields.read("name", person.name);
    fields.read("row", person.row);
    if (person.row == 0U) {
        fields.refuse("\"row\" counts from 1");
    } else if (person.row) {
        --*person.row;
    }
    for (const Json& object : fields.list("values")) {
        Fields value = fields.within(object, "values");
        person.values.push_back(readNotedValue(value, Gaps::Allowed));
        value.finish();
    }
    fields.finish();
    return person;
}

Object notedPersonEntries(const NotedPerson& person)
{
    Object object = Object().add("name", person.name);
    if (person.row) {
        object.add("row", *person.row + 1);
    }
    return person.values.empty()
               ? object
               : object.raw("values", json::listOf(person.values, notedValueEntries));
}

void requireChance(Fields& fields, const char* key, double& chance)
{
    fields.require(key, chance);
    if (chance < 0 || chance > 1) {
        fields.refuse(fmt::format("\"{}\" must be from 0 to 1, not {}", key, chance));
    }
}

/// It is exact unless it has an error.
Estimate readEstimate(Fields& fields, const char* key, const char* errorKey)
{
    Estimate estimate{.exact = fields.find(errorKey) == nullptr};
    fields.read(errorKey, estimate.standardError);
    requireChance(fields, key, estimate.value);
    return estimate;
}

PinnedPlan readPin(Fields fields, const std::shared_ptr<const Project>& owner)
{
    PinnedPlan pin;
    fields.read("name", pin.name);
    fields.read("note", pin.note);
    fields.read("origin", pin.origin);
    fields.read("warning", pin.warning);
    readMethod(fields, pin.method);
    fields.read("target", pin.target);
    if (const auto valid = validateTarget(pin.target); !valid) {
        fields.refuse(valid.error().message);
    }
    if (const Json* object = fields.find("person")) {
        pin.person = readNotedPerson(fields.within(*object, "person"));
    }
    for (const Json& object : fields.list("steps")) {
        Fields entries = fields.within(object, fmt::format("step {}", pin.steps.size() + 1));
        PinnedStep step{readNotedValue(entries, Gaps::Refused)};
        entries.read("from", step.from);
        entries.read("to", step.to);
        entries.finish();
        if (std::ranges::count(pin.steps, step.change.id,
                               [](const PinnedStep& other) { return other.change.id; }) > 0) {
            entries.refuse("it changes a variable a second time");
        }
        pin.steps.push_back(std::move(step));
    }
    bool outdated = false;
    fields.read("modelChanged", outdated);
    pin.basis = outdated ? nullptr : owner;
    if (fields.find("low") != nullptr || fields.find("high") != nullptr) {
        requireChance(fields, "low", pin.interval.emplace().low);
        requireChance(fields, "high", pin.interval->high);
    }
    pin.improvement = readEstimate(fields, "improvement", "improvementError");
    pin.acceptance = readEstimate(fields, "acceptance", "acceptanceError");
    requireChance(fields, "q", pin.favourable);
    fields.require("cost", pin.cost);
    fields.finish();
    return pin;
}

Object pinEntries(const PinnedPlan& pin, const Project& owner)
{
    const auto errorOf = [](const Estimate& estimate) {
        return estimate.exact ? std::nullopt : std::optional(estimate.standardError);
    };
    const auto stepEntries = [](const PinnedStep& step) {
        return notedValueEntries(step.change).add("from", step.from).add("to", step.to);
    };
    Object object;
    object.add("name", pin.name)
        .addUnless("note", pin.note)
        .addUnless("modelChanged", isOutdated(pin, owner))
        .add("method", nameOf(pin.method))
        .add("target", pin.target)
        .addUnless("origin", pin.origin)
        .add("cost", pin.cost)
        .add("q", pin.favourable)
        .add("improvement", pin.improvement.value)
        .add("improvementError", errorOf(pin.improvement))
        .add("acceptance", pin.acceptance.value)
        .add("acceptanceError", errorOf(pin.acceptance))
        .addUnless("warning", pin.warning);
    if (pin.interval) {
        object.add("low", pin.interval->low).add("high", pin.interval->high);
    }
    return object.raw("steps", json::listOf(pin.steps, stepEntries))
        .add("person", notedPersonEntries(pin.person));
}

/// What `read` gives, or else nothing and a warning.
template <class Read>
auto readPart(const Json* object, const std::string& place, std::vector<std::string>& warnings,
              Read read)
{
    json::Findings findings;
    auto part =
        object == nullptr ? std::nullopt : std::optional(read(Fields(*object, place, findings)));
    if (findings.error) {
        warnings.push_back(findings.error->message + "; this part is left out");
        part.reset();
    } else {
        warnings.insert(warnings.end(), findings.warnings.begin(), findings.warnings.end());
    }
    return part;
}

void readNotebook(const Json& object, LoadedWork& work)
{
    json::Findings findings;
    Fields fields(object, words::notebook, findings);
    Notebook& notebook = work.notebook;
    const auto owner = std::make_shared<const Project>(work.project);
    notebook.person =
        readPart(fields.find("person"), "the remembered person", work.warnings, readNotedPerson);
    std::size_t number = 0;
    for (const Json& entry : fields.list("pins")) {
        if (auto pin = readPart(&entry, fmt::format("pinned plan {}", ++number), work.warnings,
                                [&](const Fields& own) { return readPin(own, owner); })) {
            notebook.pins.push_back(*std::move(pin));
        }
    }
    notebook.studyChoice = readPart(fields.find("studySettings"), "the study's settings",
                                    work.warnings, readStudyChoice);
    notebook.study = readPart(fields.find("study"), "the study's results", work.warnings,
                              [&](const Fields& own) { return readKeptStudy(own, *owner); });
    if (object.is_object()) {
        fields.finish();
    }
    if (findings.error) {
        work.warnings.push_back(findings.error->message);
    } else {
        work.warnings.insert(work.warnings.end(), findings.warnings.begin(),
                             findings.warnings.end());
    }
}

Object notebookEntries(const Notebook& notebook, const Project& owner)
{
    Object object;
    if (notebook.person) {
        object.add("person", notedPersonEntries(*notebook.person));
    }
    if (!notebook.pins.empty()) {
        object.raw("pins", json::oneToALine(notebook.pins, [&](const PinnedPlan& pin) {
                       return pinEntries(pin, owner);
                   }));
    }
    if (notebook.studyChoice) {
        object.add("studySettings", studyChoiceEntries(*notebook.studyChoice));
    }
    if (notebook.study) {
        object.add("study", keptStudyEntries(*notebook.study, owner));
    }
    return object;
}

} // namespace

Result<LoadedWork> parseWork(std::string_view bytes)
{
    const auto document = json::parse(bytes);
    ICR_TRY(document);
    json::Findings findings;
    LoadedWork work{.project = readProjectEntries({*document, "", findings}),
                    .stamp = stampOf(bytes)};
    if (findings.error) {
        return fail(*findings.error);
    }
    work.warnings = std::move(findings.warnings);
    constexpr int firstFormatWithChosenColumns = 3;
    work.mayHoldUnchosenColumns = document->at("version") < firstFormatWithChosenColumns;
    if (const auto notebook = document->find(words::notebook);
        notebook != document->end() && !notebook->is_null()) {
        readNotebook(*notebook, work);
    }
    return work;
}

Result<LoadedWork> openWork(const std::string& nameOrPath)
{
    if (std::error_code ignored;
        std::ranges::count(builtInProjects(), nameOrPath, &BuiltInProject::name) > 0 ||
        !std::filesystem::exists(nameOrPath, ignored)) {
        return openProject(nameOrPath).map([](LoadedProject loaded) {
            return LoadedWork{std::move(loaded.project)};
        });
    }
    return readWork(pathOfText(nameOrPath));
}

Result<LoadedWork> readWork(const std::filesystem::path& path)
{
    const auto bytes = readFile(path);
    ICR_TRY(bytes);
    auto work = atPlace(textOfPath(path), parseWork(*bytes));
    ICR_TRY(work);
    for (std::string& warning : work->warnings) {
        warning.insert(0, textOfPath(path) + ": ");
    }
    return work;
}

bool holdsPinsOrStudy(const std::filesystem::path& path)
{
    std::error_code ignored;
    const std::string bytes =
        std::filesystem::is_regular_file(path, ignored) ? readFile(path).value_or("") : "";
    if (bytes.find(json::literal(words::notebook)) == std::string::npos) {
        return false;
    }
    const auto document = json::parse(bytes);
    if (!document || !document->contains(words::notebook)) {
        return false;
    }
    const Json& notebook = document->at(words::notebook);
    return std::ranges::any_of(std::array{"pins", "study"}, [&](const char* part) {
        return notebook.contains(part) && !notebook.at(part).empty();
    });
}

Result<std::string> serializeWork(const Project& project, const Notebook& notebook)
{
    ICR_TRY(checkStorable(project));
    Object file = projectEntries(project);
    if (!notebook.empty()) {
        file.add(words::notebook, notebookEntries(notebook, project));
    }
    std::string text = file.asFile();
    if (notebook.study && (text.size() > largestFile || !json::checkSize(text))) {
        return fail("the study's results are too large for a project file; export them, and then "
                    "clear them in the study's Export menu");
    }
    return text;
}

} // namespace icr
