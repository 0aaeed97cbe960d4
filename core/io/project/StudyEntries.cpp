#include "core/io/project/StudyEntries.h"

#include "core/io/project/ParticipantColumns.h"
#include "core/project/editing/Editing.h"

namespace icr {
namespace {

using json::Fields;
using json::Json;
using json::Object;

constexpr std::array<std::string_view, 4> classifierChoices{
    "own", "logistic", "reproduction-forest", "original-forest"};
constexpr std::array<std::string_view, 3> searchChoices{"own", "published", "custom"};

std::vector<std::string> readTexts(Fields& fields, const char* key)
{
    std::vector<std::string> texts;
    for (const Json& text : fields.list(key)) {
        if (text.is_string()) {
            texts.push_back(text.get<std::string>());
        } else {
            fields.refuse(key, text, "a list of texts");
        }
    }
    return texts;
}

void refuseIf(Fields& fields, const Result<void>& check)
{
    if (!check) {
        fields.refuse(check.error().message);
    }
}

RunResults readRun(Fields fields, const StudySettings& settings)
{
    RunResults run;
    std::size_t people = 0;
    fields.require("seed", run.seed);
    fields.require("threshold", run.threshold);
    fields.require("people", people);
    run.participants.resize(std::min(people, settings.individuals));

    NumberList counts(fields, "retraining");
    NumberList ofAll(fields, "overAllRejected");
    run.retraining.resize(counts.isAtEnd() ? 0 : settings.methods.size(),
                          std::vector<RoundResult>(settings.rounds + 1));
    for (std::vector<RoundResult>& rounds : run.retraining) {
        for (RoundResult& round : rounds) {
            round.acted = counts.nextBelow(settings.individuals + 1);
            round.accepted = counts.nextBelow(round.acted + 1);
            round.improved = counts.nextBelow(round.acted + 1);
            if (!ofAll.isAtEnd()) {
                round.rejected = ofAll.nextBelow(settings.individuals + 1);
                round.acceptedOfAll = ofAll.nextBelow(round.rejected + 1);
                round.acceptedIfIdle = ofAll.nextBelow(round.rejected + 1);
            }
        }
    }
    counts.finish();
    ofAll.finish();
    fields.finish();
    return run;
}

Object runEntries(const RunResults& run)
{
    std::vector<std::size_t> counts;
    std::vector<std::size_t> ofAll;
    for (const std::vector<RoundResult>& rounds : run.retraining) {
        for (const RoundResult& round : rounds) {
            counts.insert(counts.end(), {round.acted, round.accepted, round.improved});
            ofAll.insert(ofAll.end(), {round.rejected, round.acceptedOfAll, round.acceptedIfIdle});
        }
    }
    return Object()
        .add("seed", static_cast<std::uint64_t>(run.seed))
        .add("threshold", run.threshold)
        .add("people", run.participants.size())
        .addUnless("retraining", counts)
        .addUnless("overAllRejected", ofAll);
}

void readStudiedProject(Fields fields, const Project& owner, StudyResults& results)
{
    const Json* object = fields.find("project");
    if (object == nullptr) {
        return fields.refuse("\"project\" is missing");
    }
    Project project = readProjectEntries(fields.within(*object, "project"));
    bool sharesTable = false;
    fields.read("sharesTable", sharesTable);
    project.table = sharesTable ? owner.table : project.table;
    auto model = buildModel(project);
    if (!model) {
        return fields.refuse(model.error().message);
    }

    ProjectResults studied{.project = std::move(project), .model = *std::move(model)};
    fields.require("name", studied.name);
    fields.read("simulated", studied.simulated);
    for (const Json& run : fields.list("runs")) {
        if (!fields.hasFailed() && studied.runs.size() <= results.settings.runs) {
            studied.runs.push_back(
                readRun(fields.within(run, fmt::format("run {}", studied.runs.size() + 1)),
                        results.settings));
        }
    }
    if (studied.runs.size() != results.settings.runs) {
        fields.refuse(fmt::format("\"runs\" must have {} entries", results.settings.runs));
    }
    readParticipants(fields, results.arms.size(), studied);
    fields.finish();
    results.projects.push_back(std::move(studied));
}

Object studiedProjectEntries(const ProjectResults& studied, const Project& owner)
{
    const bool sharesTable = owner.table && studied.project.table == owner.table;
    Project project = studied.project;
    project.table = sharesTable ? nullptr : project.table;
    Object object;
    object.add("name", studied.name)
        .addUnless("simulated", studied.simulated)
        .addUnless("sharesTable", sharesTable)
        .add("project", projectEntries(withoutUnusedColumns(std::move(project))))
        .raw("runs", json::oneToALine(studied.runs, runEntries));
    addParticipants(object, studied);
    return object;
}

} // namespace

StudyChoice readStudyChoice(Fields fields)
{
    StudyChoice choice{.projects = readTexts(fields, "projects"),
                       .settings = {.methods = {}, .targets = {}}};
    StudySettings& settings = choice.settings;
    fields.read("openProject", choice.openProject);
    for (const std::string& name : readTexts(fields, "methods")) {
        refuseIf(fields,
                 parseMethod(name).map([&](Method method) { settings.methods.push_back(method); }));
    }
    for (NumberList targets(fields, "targets"); !targets.isAtEnd();) {
        settings.targets.push_back(targets.next());
    }
    settings.aim = readAim(fields);
    fields.read("individuals", settings.individuals);
    fields.read("runs", settings.runs);
    fields.read("refits", settings.refits);
    fields.read("rounds", settings.rounds);
    fields.read("seed", choice.seed);
    fields.choose("classifier", classifierChoices, choice.classifier);
    fields.choose("search", searchChoices, choice.search);
    if (const Json* object = fields.find("customSearch")) {
        readSearch(fields.within(*object, "customSearch"), choice.customSearch);
    }
    fields.finish();
    refuseIf(fields, validate(settings, 1));
    refuseIf(fields, validate(choice.customSearch));
    settings = normalized(settings);
    return choice;
}

Object studyChoiceEntries(const StudyChoice& choice)
{
    const StudySettings& settings = choice.settings;
    std::vector<std::string_view> methods(settings.methods.size());
    std::ranges::transform(settings.methods, methods.begin(),
                           [](Method method) { return nameOf(method); });
    Object object;
    object.addUnless("openProject", choice.openProject)
        .addUnless("projects", choice.projects)
        .add("methods", methods)
        .add("targets", settings.targets)
        .add("individuals", settings.individuals)
        .add("runs", settings.runs)
        .add("refits", settings.refits)
        .add("rounds", settings.rounds)
        .add("classifier", classifierChoices[static_cast<std::size_t>(choice.classifier)])
        .add("search", searchChoices[static_cast<std::size_t>(choice.search)]);
    addAim(object, settings.aim);
    if (choice.seed) {
        object.add("seed", static_cast<std::uint64_t>(*choice.seed));
    }
    if (choice.search == SearchChoice::Custom) {
        object.add("customSearch", withSearch({}, choice.customSearch));
    }
    return object;
}

KeptStudy readKeptStudy(Fields fields, const Project& owner)
{
    KeptStudy study;
    if (const Json* object = fields.find("settings")) {
        study.choice = readStudyChoice(fields.within(*object, "settings"));
    } else {
        fields.refuse("\"settings\" is missing");
    }
    StudyResults results{.settings = study.choice.settings, .partial = false};
    fields.read("givenMethod", results.settings.givenName);
    if (!results.settings.givenName.empty()) {
        results.settings.methods.push_back(Method::Given);
    }
    results.arms = armsOf(results.settings);
    results.warnings = readTexts(fields, "warnings");
    fields.read("seconds", study.seconds);
    fields.read("partial", results.partial);
    fields.read("done", results.progress.done);
    fields.read("total", results.progress.total);
    if (study.seconds < 0 || study.seconds > 1e9) {
        fields.refuse("\"seconds\" must be from 0 to 1e9");
    }
    const std::span<const Json> projects = fields.list("projects");
    refuseIf(fields, validate(results.settings, projects.size()));
    for (const Json& object : projects) {
        if (!fields.hasFailed()) {
            readStudiedProject(
                fields.within(object, fmt::format("project {}", results.projects.size() + 1)),
                owner, results);
        }
    }
    fields.finish();
    study.results = std::make_shared<const StudyResults>(std::move(results));
    return study;
}

Object keptStudyEntries(const KeptStudy& study, const Project& owner)
{
    const StudyResults& results = *study.results;
    const auto entriesOf = [&](const ProjectResults& studied) {
        return studiedProjectEntries(studied, owner);
    };
    return Object()
        .add("settings", studyChoiceEntries(study.choice))
        .addUnless("givenMethod", results.settings.givenName)
        .add("seconds", study.seconds)
        .addUnless("partial", results.partial)
        .add("done", results.progress.done)
        .add("total", results.progress.total)
        .addUnless("warnings", results.warnings)
        .raw("projects", json::oneToALine(results.projects, entriesOf));
}

} // namespace icr
