#include "core/project/document/Scenario.h"

#include "core/base/Text.h"
#include "core/classifier/CalledModel.h"
#include "core/classifier/external/ExternalClassifier.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/Extremes.h"
#include "core/data/MissingCodes.h"
#include "core/data/Weighting.h"
#include "core/model/DrawBank.h"
#include "core/model/Sampling.h"
#include "core/project/document/Halves.h"
#include "core/project/document/OtherModels.h"
#include "core/project/document/PeopleCounted.h"
#include "core/project/document/Variables.h"
#include "core/recourse/actions/EmpiricalCdf.h"
#include "core/recourse/confidence/Constraints.h"
#include "core/recourse/confidence/StepEvidence.h"
#include "core/recourse/confidence/Support.h"
#include <unordered_set>

namespace icr {
namespace {

enum Stream : std::uint64_t {
    SampleStream,
    SplitStream,
    TrainStream,
    DrawStream,
    SearchStream,
    RefitStream
};

using Classifiers = std::vector<std::shared_ptr<const Classifier>>;

Result<Halves> samplePeople(const Project& project, const Model& model, const std::stop_token& stop)
{
    auto rows = sample(model, project.rows, sampleSeedOf(project), stop);
    ICR_TRY(rows);
    std::vector<Person> people;
    for (Values& values : *rows) {
        const bool favourable = values[model.outcome()] == 1;
        people.push_back({people.size(), std::move(values), 0, favourable});
    }
    const std::size_t half = people.size() / 2;
    return Halves{std::move(people), half};
}

/// Shuffled, since tables are often sorted. Those who lack the outcome are set aside.
Result<Halves> tablePeople(const Project& project, const Model& model,
                           std::vector<Person>& withoutOutcome, std::size_t& rowsWithGaps)
{
    PerNode<const Column*> columns;
    for (const NodeId node : model.graph().nodes()) {
        columns.append(project.table->find(model.name(node)));
        if (columns[node] == nullptr && !model.isHidden(node)) {
            return fail("the table has no column for the variable \"{}\"", model.name(node));
        }
    }
    std::vector<std::size_t> rows;
    std::vector<Person> people;
    for (std::size_t row = 0; row < project.table->rowCount(); ++row) {
        Values values(model.size());
        for (const NodeId node : model.graph().nodes()) {
            if (model.isHidden(node)) {
                continue;
            }
            values[node] = columns[node]->values[row];
            if (const auto valid =
                    isGap(values[node]) ? Result<void>() : model.checkValue(node, values[node]);
                !valid) {
                return failAt(fmt::format("table, row {}", project.table->fileRow(row) + 1),
                              valid.error());
            }
        }
        const auto isUnknown = [&](NodeId node) {
            return isGap(values[node]) && !model.definition(node).notApplicable;
        };
        rowsWithGaps += std::ranges::any_of(model.graph().nodes(), isUnknown) ? 1 : 0;
        const double outcome = values[model.outcome()];
        values[model.outcome()] = isGap(outcome) ? 0 : outcome;
        (isGap(outcome) ? withoutOutcome : people)
            .push_back({project.table->fileRow(row), std::move(values), 0,
                        isGap(outcome) ? std::nullopt : std::optional(outcome == 1)});
        if (!isGap(outcome)) {
            rows.push_back(row);
        }
    }
    if (people.size() < minRows) {
        return fail("the table has {} rows with an outcome, and at least {} are needed",
                    people.size(), minRows);
    }
    std::vector<const Column*> measured(columns.begin(), columns.end());
    std::erase(measured, nullptr);
    Halves halves = splitInHalves(std::move(people), std::move(rows), measured,
                                  project.table->weighting, derive(project.seed, SplitStream));
    if (halves.firstCount == halves.people.size()) {
        return fail("the table has too few people to hold half of them out");
    }
    return halves;
}

/// None is extreme among people who were sampled.
PerNode<UsualRange> usualRanges(const Project& project, const Model& model)
{
    PerNode<UsualRange> ranges;
    for (const NodeId node : model.graph().nodes()) {
        ranges.append(project.table && !model.isHidden(node)
                          ? usualRangeOf(*project.table->find(model.name(node)))
                          : UsualRange());
    }
    return ranges;
}

PerNode<Summary> summarizePeople(const Halves& halves, const Model& model,
                                 const PerNode<UsualRange>& usual)
{
    PerNode<Summary> summaries;
    for (const NodeId node : model.graph().nodes()) {
        std::vector<double> values;
        values.reserve(halves.people.size());
        for (const Person& person : halves.people) {
            values.push_back(usual[node].excludes(person.values[node]) ? gap : person.values[node]);
        }
        summaries.append(summarize(std::move(values), rowWeights(halves.weighting)));
    }
    return summaries;
}

/// Among all rows of a table, as its default costs are.
PerNode<EmpiricalCdf> cdfsOf(const Project& project, const Model& model,
                             const std::vector<Person>& people)
{
    PerNode<EmpiricalCdf> cdfs;
    for (const NodeId node : model.graph().nodes()) {
        std::vector<double> values;
        if (project.table && !model.isHidden(node)) {
            values =
                ordinaryValues(*project.table->find(model.name(node)), project.table->weighting);
        } else {
            std::ranges::transform(people, std::back_inserter(values),
                                   [&](const Person& person) { return person.values[node]; });
            std::ranges::sort(values);
        }
        cdfs.append(EmpiricalCdf(values));
    }
    return cdfs;
}

std::shared_ptr<const Support> supportOf(const Context& context, std::span<const Person> people)
{
    constexpr std::size_t mostPeople = 20'000;
    PerNode<Summary> summaries = context.summaries;
    PerNode<std::vector<double>> columns(context.model.size());
    for (const NodeId node : context.model.graph().nodes()) {
        // Codes for a missing value would stretch the scale until any two people seemed near.
        summaries[node].deviation = (*context.cdfs)[node].scale();
        for (std::size_t at = 0; at < people.size(); at += people.size() / mostPeople + 1) {
            columns[node].push_back(context.model.isHidden(node) ? gap : people[at].values[node]);
        }
    }
    return std::make_shared<const Support>(context.model, std::move(summaries), columns);
}

/// Fails only if it is cancelled. Without other models there is no evidence, and the plans say that
/// they have no intervals.
Result<void> addEvidence(const Project& project, Context& context, const std::stop_token& stop,
                         Threads threads)
{
    if (!project.provenSteps) {
        return {};
    }
    if (auto others = drawPosterior(project, context, threads, stop)) {
        context.evidence = std::make_shared<const StepEvidence>(
            context, std::make_shared<const PosteriorDraws>(*std::move(others)));
    }
    return stop.stop_requested() ? failAsCancelled() : Result<void>();
}

/// The people of a counted row may lie in both halves.
void markCopiesOf(std::span<const Person> trainees, std::span<Person> others)
{
    std::unordered_set<std::size_t> rows;
    for (const Person& person : trainees) {
        if (person.trainedOn) {
            rows.insert(person.row);
        }
    }
    std::ranges::for_each(others,
                          [&](Person& person) { person.trainedOn = rows.contains(person.row); });
}

std::vector<ScoredOutcome> scorePeople(std::span<Person> people, const Context& context)
{
    giveScores(people, *context.classifier);
    std::vector<ScoredOutcome> scored;
    for (const Person& person : people) {
        scored.push_back(
            {person.score, person.values[context.model.outcome()] == 1, person.weight});
    }
    return scored;
}

std::size_t peopleAmong(std::span<const Person> people)
{
    double sum = 0;
    for (const Person& person : people) {
        sum += person.weight;
    }
    return people.empty() ? 0 : static_cast<std::size_t>(std::max(1.0, std::round(sum)));
}

/// Takes those without an extreme value.
void takeTraining(Scenario& scenario, Halves& halves, const PerNode<UsualRange>& usual)
{
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < halves.firstCount; ++at) {
        Person& person = halves.people[at];
        person.trainedOn =
            std::ranges::none_of(scenario.context.model.features(), [&](NodeId node) {
                return usual[node].excludes(person.values[node]);
            });
        if (person.trainedOn) {
            scenario.training.push_back(person.values);
            places.push_back(at);
        }
    }
    scenario.weighting = weightingOfRows(halves.weighting, places);
}

std::pair<std::vector<Values>, Weighting> bootstrapOf(const Scenario& scenario, Random& random)
{
    const std::size_t size = scenario.training.size();
    Weighting drawn = scenario.weighting;
    if (!drawn.isPlain()) {
        drawn.counts = bootstrapCounts(scenario.weighting, size, random);
    }
    std::vector<std::size_t> places;
    std::vector<Values> rows;
    for (std::size_t at = 0; at < size; ++at) {
        if (drawn.count(at) > 0) {
            places.push_back(drawn.isPlain() ? random.below(size) : at);
            rows.push_back(scenario.training[places.back()]);
        }
    }
    return {std::move(rows), weightingOfRows(drawn, places)};
}

} // namespace

void giveScores(std::span<Person> people, const Classifier& classifier)
{
    inOneCall(classifier, [&] {
        for (Person& person : people) {
            person.score = classifier.scoreOf(person.values);
        }
    });
}

std::vector<Person> Scenario::rejected() const
{
    std::vector<Person> people;
    std::ranges::copy_if(heldOut, std::back_inserter(people),
                         [this](const Person& person) { return rejects(person); });
    return people;
}

std::size_t Scenario::heldOutCount() const
{
    return peopleAmong(heldOut);
}

std::size_t Scenario::rejectedCount() const
{
    return peopleAmong(rejected());
}

const Person* Scenario::inRow(std::size_t row) const
{
    for (const std::vector<Person>* people : {&heldOut, &others}) {
        const auto found = std::ranges::lower_bound(*people, row, {}, &Person::row);
        if (found != people->end() && found->row == row) {
            return &*found;
        }
    }
    return nullptr;
}

std::vector<const Person*> Scenario::everyone() const
{
    std::vector<const Person*> all;
    for (const std::vector<Person>* people : {&heldOut, &others}) {
        std::ranges::transform(*people, std::back_inserter(all),
                               [](const Person& person) { return &person; });
    }
    std::ranges::inplace_merge(all, all.begin() + std::ssize(heldOut), {}, &Person::row);
    all.erase(std::ranges::unique(all, {}, &Person::row).begin(), all.end());
    return all;
}

Result<Scenario> prepare(const Project& project, const std::stop_token& stop, Threads threads)
{
    ICR_TRY(checkResolved(project));
    const auto model = buildModel(project);
    ICR_TRY(model);
    ICR_TRY(validateSettings(project, *model));
    std::vector<Person> rest;
    std::size_t rowsWithGaps = 0;
    auto halves = project.table ? tablePeople(project, *model, rest, rowsWithGaps)
                                : samplePeople(project, *model, stop);
    ICR_TRY(halves);
    std::vector<Person>& people = halves->people;
    const PerNode<UsualRange> usual = usualRanges(project, *model);
    Scenario scenario{
        {.model = *model,
         .maxChanges = project.maxChanges,
         .summaries = summarizePeople(*halves, *model, usual),
         .draws = std::make_shared<DrawBank>(*model, derive(project.seed, DrawStream)),
         .seed = derive(project.seed, SearchStream)}};
    scenario.rowsWithGaps = rowsWithGaps;
    Context& context = scenario.context;
    context.cdfs = std::make_shared<const PerNode<EmpiricalCdf>>(cdfsOf(project, *model, people));
    for (const ProjectVariable& variable : project.variables) {
        context.rules.append(variable.rule);
    }
    const std::span<Person> trainees = std::span(people).first(halves->firstCount);
    const std::span<Person> others = std::span(people).subspan(trainees.size());
    takeTraining(scenario, *halves, usual);
    if (project.table && !project.table->fileRows.empty()) {
        markCopiesOf(trainees, others);
    }
    const bool trained = isTrained(project.classifier.kind);
    const auto classifier = trained
                                ? train(*model, scenario.training, project.classifier,
                                        derive(project.seed, TrainStream), stop, scenario.weighting)
                                : givenClassifier(*model, project.classifier, scenario.training);
    if (!trained) {
        std::ranges::for_each(people, [](Person& person) { person.trainedOn = false; });
    }
    if (stop.stop_requested()) {
        return failAsCancelled();
    }
    ICR_TRY(classifier);
    context.classifier = *classifier;
    context.searchesByName = project.classifier.invariant;
    ICR_TRY(givenVersions(*model, project.classifier));
    const std::vector<ScoredOutcome> scored = scorePeople(people, context);
    context.threshold = project.classifier.kind == ClassifierKind::Scorecard
                            ? 0.5
                            : thresholdFor(project.classifier.threshold, scored);
    context.constraints = *parseConstraints(project.constraints, *model);
    scenario.support = project.table ? supportOf(context, people) : nullptr;
    context.support = project.staysInData ? scenario.support : nullptr;
    ICR_TRY(addEvidence(project, context, stop, threads));
    scenario.quality =
        measureQuality({scored.begin() + std::ssize(trainees), scored.end()}, context.threshold);
    std::ranges::move(others, std::back_inserter(scenario.heldOut));
    std::ranges::sort(scenario.heldOut, {}, &Person::row);
    if (project.table) {
        scenario.basis = describeBasis(project);
        scorePeople(rest, context);
        std::ranges::move(trainees, std::back_inserter(rest));
        std::ranges::sort(rest, {}, &Person::row);
        scenario.others = std::move(rest);
    }
    return scenario;
}

Seed sampleSeedOf(const Project& project)
{
    return derive(project.seed, SampleStream);
}

std::vector<std::shared_ptr<const Classifier>> refit(const Scenario& scenario,
                                                     ClassifierSettings settings, std::size_t count,
                                                     const std::stop_token& stop)
{
    if (!isTrained(settings.kind)) {
        return count == 0 ? Classifiers()
                          : givenVersions(scenario.context.model, settings, scenario.training)
                                .value_or(Classifiers());
    }
    settings.logistic.inversePenalty.reset();
    std::vector<std::shared_ptr<const Classifier>> classifiers;
    for (std::size_t number = 0; number < count && !stop.stop_requested(); ++number) {
        Random random(derive(derive(scenario.context.seed, RefitStream), number));
        const auto [rows, weighting] = bootstrapOf(scenario, random);
        if (auto trained = train(scenario.context.model, rows, settings, Seed{random.bits()}, stop,
                                 weighting)) {
            classifiers.push_back(*std::move(trained));
        }
    }
    return classifiers;
}

} // namespace icr
