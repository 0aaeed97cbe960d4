#include "core/classifier/Classifier.h"

#include "core/classifier/BoostedTrees.h"
#include "core/classifier/LogisticClassifier.h"
#include "core/classifier/RandomForest.h"
#include "core/fit/FitLimits.h"
#include "core/kernels/Kernels.h"

namespace icr {
namespace {

std::vector<NodeId> featuresRead(const Model& model, const ClassifierSettings& settings)
{
    std::vector<NodeId> features = model.features();
    std::erase_if(features, [&](NodeId feature) {
        return (settings.causesOnly && model.role(feature) != CausalRole::Cause) ||
               std::ranges::count(settings.ignored, model.name(feature)) > 0;
    });
    if (settings.invariant) {
        std::ranges::sort(features, {}, [&](NodeId feature) { return model.name(feature); });
    }
    return features;
}

constexpr std::size_t maxForestLeaves = 50'000'000;

/// Of a score. Other libraries add theirs up in single precision.
constexpr double scoreRounding = 1e-6;

double weightWith(bool favourable, std::span<const ScoredOutcome> rows)
{
    double sum = 0;
    for (const ScoredOutcome& row : rows) {
        sum += row.favourable == favourable ? row.weight : 0;
    }
    return sum;
}

/// Takes the rows sorted by score.
double matchingThreshold(std::span<const ScoredOutcome> rows)
{
    constexpr double margin = 1e-9;
    const double wanted = weightWith(false, rows);
    double threshold = 0.5;
    double smallestMiss = std::numeric_limits<double>::infinity();
    double rejected = 0;
    double below = 0;
    // Each turn tries the cut under the next group of equal scores, and the last that above all.
    for (auto group = rows.begin();;) {
        const double above = group == rows.end() ? 1 : group->score;
        const double cut = std::clamp((below + above) / 2, margin, 1 - margin);
        if (const double miss = std::abs(rejected - wanted);
            below < cut && cut < above && miss < smallestMiss) {
            smallestMiss = miss;
            threshold = cut;
        }
        if (group == rows.end()) {
            return threshold;
        }
        const auto end =
            std::ranges::upper_bound(rows, above * (1 + scoreRounding), {}, &ScoredOutcome::score);
        for (; group != end; ++group) {
            rejected += group->weight;
        }
        below = std::prev(group)->score;
    }
}

std::vector<double> knownValues(std::span<const Values> rows, NodeId node)
{
    std::vector<double> values(rows.size());
    std::ranges::transform(rows, values.begin(), [node](const Values& row) { return row[node]; });
    std::erase_if(values, isGap);
    return values;
}

GapCodes gapCodesOf(const Model& model, std::span<const Values> rows,
                    std::span<const NodeId> features)
{

    GapCodes codes{typicalPerson(model, rows), NodeSet(model.size(), false)};
    for (const NodeId node : features) {
        const std::vector<double> values = knownValues(rows, node);
        codes.isNeeded = codes.isNeeded || values.size() < rows.size();
        if (!values.empty() && values.size() + fewestRowsApart <= rows.size()) {
            const auto [low, high] = std::ranges::minmax(values);
            codes.areApart[node] = true;
            codes.standIns[node] = model.kind(node) == ValueKind::Unordered
                                       ? static_cast<double>(model.levels(node).size())
                                       : low - 1 - 4 * (high - low) - std::abs(low);
        }
    }
    return codes;
}

/// In an order that depends on their values alone.
std::vector<Values> sortedRows(std::span<const Values> rows, std::vector<NodeId> nodes,
                               NodeId outcome)
{
    nodes.push_back(outcome);
    std::vector<Values> sorted(rows.begin(), rows.end());
    std::ranges::sort(sorted, [&](const Values& a, const Values& b) {
        const auto differs =
            std::ranges::find_if(nodes, [&](NodeId node) { return a[node] != b[node]; });
        return differs != nodes.end() && a[*differs] < b[*differs];
    });
    return sorted;
}

} // namespace

Result<void> validate(const ClassifierSettings& settings)
{
    if (const auto t = settings.threshold; t && !(*t > 0 && *t < 1)) {
        return fail("the threshold must lie between 0 and 1, not {}", *t);
    }
    if (const auto c = settings.logistic.inversePenalty; c && !(*c > 0 && std::isfinite(*c))) {
        return fail("C must be above 0, not {}", *c);
    }
    const ForestSettings& forest = settings.forest;
    const BoostingSettings& boosting = settings.boosting;
    for (const std::size_t trees : {forest.trees, boosting.trees}) {
        if (trees < 1 || trees > maxTrees) {
            return fail("trees must be from 1 to {}, not {}", maxTrees, trees);
        }
    }
    for (const std::size_t depth : {forest.depth, boosting.depth}) {
        if (depth < 1 || depth > maxTreeDepth) {
            return fail("depth must be from 1 to {}, not {}", maxTreeDepth, depth);
        }
    }
    if (!(boosting.rate > 0 && boosting.rate <= 1)) {
        return fail("the learning rate must be above 0 and at most 1, not {}", boosting.rate);
    }
    if (forest.smallestLeaf < 1) {
        return fail("the smallest leaf must hold at least 1 row");
    }
    return {};
}

std::string describe(const ClassifierSettings& settings)
{
    const std::string_view reads = settings.causesOnly        ? " on causes only"
                                   : settings.ignored.empty() ? ""
                                                              : " on chosen variables";
    switch (settings.kind) {
    case ClassifierKind::Logistic:
        return fmt::format("logistic regression{}", reads);
    case ClassifierKind::Forest:
        return fmt::format("forest of {} trees of depth {}{}", settings.forest.trees,
                           settings.forest.depth, reads);
    case ClassifierKind::Boosted:
        return fmt::format("{} boosted trees of depth {}{}", settings.boosting.trees,
                           settings.boosting.depth, reads);
    case ClassifierKind::Imported:
        return settings.imported ? settings.imported->file->name : "model file";
    case ClassifierKind::Formula:
        return "typed formula";
    case ClassifierKind::Scorecard:
        break;
    }
    return "points scorecard";
}

PerNode<Lanes> Classifier::lanesOf(const Values& person) const
{
    PerNode<Lanes> features(person.size());
    for (std::size_t at = 0; at < person.size(); ++at) {
        const NodeId node = nodeAt(at);
        features[node] = Lanes::of(isGap(person[node]) ? standInFor(node) : person[node]);
    }
    return features;
}

Lanes Classifier::accepts(const PerNode<Lanes>& features, double threshold, LaneBuffer out) const
{
    return compute(Operation::GreaterOrEqual, score(features, out), Lanes::of(threshold), out);
}

double Classifier::scoreOf(const Values& person) const
{
    double room = 0;
    return score(lanesOf(person), {&room, 1})[0];
}

Values typicalPerson(const Model& model, std::span<const Values> people)
{
    Values typical(model.size());
    for (const NodeId node : model.features()) {
        std::vector<double> values = knownValues(people, node);
        std::vector<std::size_t> counts(model.levels(node).size());
        if (model.kind(node) == ValueKind::Unordered) {
            std::ranges::for_each(values,
                                  [&](double code) { ++counts[static_cast<std::size_t>(code)]; });
            typical[node] = static_cast<double>(std::ranges::max_element(counts) - counts.begin());
        } else if (!values.empty()) {
            const auto middle = values.begin() + std::ssize(values) / 2;
            std::ranges::nth_element(values, middle);
            typical[node] = *middle;
        }
    }
    return typical;
}

Result<std::shared_ptr<const Classifier>> train(const Model& model, std::span<const Values> rows,
                                                const ClassifierSettings& settings, Seed seed,
                                                const std::stop_token& stop,
                                                const Weighting& weighting)
{
    ICR_TRY(validate(settings));
    const NodeId y = model.outcome();
    if (!isTrained(settings.kind)) {
        return fail("the classifier ({}) was not trained here, and cannot be trained again",
                    describe(settings));
    }
    const std::vector<NodeId> features = featuresRead(model, settings);
    if (features.empty() && !model.features().empty()) {
        return fail("the classifier has no variable left to read");
    }
    if (rows.empty()) {
        return fail("there are no rows to train the classifier on");
    }
    if (std::ranges::all_of(rows, [&](const Values& row) { return row[y] == rows[0][y]; })) {
        return fail("the outcome \"{}\" is {} in all {} training rows, and a classifier needs both "
                    "of its values",
                    model.name(y), model.format(y, rows[0][y]), rows.size());
    }
    const GapCodes codes = gapCodesOf(model, rows, features);
    std::vector<Values> filled;
    if (codes.isNeeded) {
        filled.assign(rows.begin(), rows.end());
        for (Values& row : filled) {
            for (const NodeId node : features) {
                row[node] = isGap(row[node]) ? codes.standIns[node] : row[node];
            }
        }
        rows = filled;
    }
    if (settings.kind == ClassifierKind::Logistic) {
        return std::make_shared<const LogisticClassifier>(
            model, rows, settings.logistic, features,
            settings.invariant ? Ridge::Units::StandardDeviations : Ridge::Units::Original,
            weighting, codes);
    }
    // Trees draw rows by their places, and break ties by the rounding of their sums. Rows with
    // weights or clusters come in an order of their values already.
    if (settings.invariant && weighting.isPlain()) {
        rows = filled = sortedRows(rows, features, y);
    }
    const ForestSettings& forest = settings.forest;
    std::shared_ptr<Classifier> trees;
    if (settings.kind == ClassifierKind::Boosted) {
        trees = std::make_shared<BoostedTrees>(model, rows, settings.boosting, features, stop,
                                               weighting);
    } else if (forest.trees * std::min(std::size_t{1} << std::min<std::size_t>(forest.depth, 32),
                                       rows.size() / forest.smallestLeaf) >
               maxForestLeaves) {
        return fail("{} trees of depth {} on {} rows could have more than {} leaves; use fewer or "
                    "shallower trees",
                    forest.trees, forest.depth, rows.size(), maxForestLeaves);
    } else {
        trees =
            std::make_shared<RandomForest>(model, rows, forest, seed, stop, features, weighting);
    }
    trees->setStandIns(codes.standIns);
    return trees;
}

ClassifierQuality measureQuality(std::vector<ScoredOutcome> rows, double threshold)
{
    std::ranges::sort(rows, {}, &ScoredOutcome::score);
    double right = 0;
    double favourable = 0;
    double unfavourable = 0;
    double orderedPairs = 0;
    for (auto first = rows.begin(); first != rows.end();) {
        const auto last = std::ranges::upper_bound(rows, first->score, {}, &ScoredOutcome::score);
        const double good = weightWith(true, {first, last});
        const double bad = weightWith(false, {first, last});
        right += first->score >= threshold ? good : bad;
        orderedPairs += good * (unfavourable + bad / 2);
        favourable += good;
        unfavourable += bad;
        first = last;
    }
    ClassifierQuality quality{right / (favourable + unfavourable)};
    if (favourable > 0 && unfavourable > 0) {
        quality.auc = orderedPairs / (favourable * unfavourable);
    }
    return quality;
}

double thresholdFor(std::optional<double> given, std::vector<ScoredOutcome> rows)
{
    if (given) {
        std::erase_if(rows, [&](const ScoredOutcome& row) {
            return std::abs(row.score - *given) > scoreRounding * *given;
        });
    }
    std::ranges::sort(rows, {}, &ScoredOutcome::score);
    if (!given) {
        return matchingThreshold(rows);
    }
    const bool isGroup = std::ranges::adjacent_find(rows, {}, &ScoredOutcome::score) != rows.end();
    return isGroup && rows.front().score < *given ? *given * (1 - scoreRounding) : *given;
}

} // namespace icr
