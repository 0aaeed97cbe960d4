#include "core/discover/Suggestion.h"

#include "core/base/DiagnosticWords.h"
#include "core/data/Summary.h"
#include "core/discover/ChainedFill.h"
#include "core/discover/EquivalenceClass.h"
#include "core/fit/FitRows.h"
#include "core/project/document/Unchangeable.h"

#include <numeric>
#include <set>

namespace icr {

namespace {

constexpr std::size_t mostSuggestionRows = 10'000;
constexpr std::size_t fewestSuggestionRows = 30;

/// For each column, all that must come before it.
Result<std::vector<ColumnSet>> precedenceOf(std::span<const std::string> names,
                                            const PriorKnowledge& knowledge)
{
    if (names.size() > mostSuggestedColumns) {
        return fail("a graph can be suggested for at most {} columns, not {}", mostSuggestedColumns,
                    names.size());
    }
    std::vector<ColumnSet> earlier(names.size());
    for (std::size_t a = 0; a < knowledge.tiers.size(); ++a) {
        for (std::size_t b = 0; b < knowledge.tiers.size(); ++b) {
            earlier[a][b] =
                knowledge.tiers[a] && knowledge.tiers[b] && knowledge.tiers[b] < knowledge.tiers[a];
        }
    }
    for (const Edge& edge : knowledge.required) {
        const std::size_t cause = indexOf(edge.cause);
        const std::size_t effect = indexOf(edge.effect);
        const bool forbidden = std::ranges::count(knowledge.forbidden, edge) > 0;
        if (forbidden || cause == effect || earlier[cause][effect]) {
            return refuse(forbidden ? DiagnosticCode::RequiredButForbidden
                                    : DiagnosticCode::RequiredAgainstTiers,
                          {names[cause], names[effect]});
        }
        const ColumnSet before = ColumnSet(earlier[cause]).set(cause);
        for (std::size_t at = 0; at < names.size(); ++at) {
            earlier[at] |= at == effect || earlier[at][effect] ? before : ColumnSet();
        }
    }
    return earlier;
}

struct UsedCells {
    std::vector<std::size_t> columns;
    std::vector<std::size_t> rows;
    std::vector<Diagnostic> notes;
    /// Of those rows.
    Weighting weighting;
};

/// Every row but those that are censored.
UsedCells chooseCells(std::span<const Column> all, const Weighting& weighting)
{
    UsedCells used{std::vector<std::size_t>(all.size()),
                   std::vector<std::size_t>(all.front().values.size())};
    std::iota(used.columns.begin(), used.columns.end(), std::size_t{0});
    std::iota(used.rows.begin(), used.rows.end(), std::size_t{0});
    for (const Column& column : all) {
        std::erase_if(used.rows, [&](std::size_t row) {
            return !column.censoringWeights.empty() && isGap(column.values[row]);
        });
    }
    const std::size_t total = used.rows.size();
    std::vector<const Column*> needed(used.columns.size());
    std::ranges::transform(used.columns, needed.begin(), [&](std::size_t at) { return &all[at]; });
    used.rows = atMost(mostSuggestionRows, std::move(used.rows), needed, weighting);
    used.weighting = weightingOfRows(weighting, used.rows, needed);
    std::vector<std::string> constant;
    std::erase_if(used.columns, [&](std::size_t column) {
        const bool varies = summarize(gather(all[column], used.rows).values).deviation > 0;
        constant.insert(constant.end(), varies ? 0 : 1, all[column].name);
        return !varies;
    });
    if (used.rows.size() < total) {
        used.notes.push_back(
            {.code = DiagnosticCode::RowsSearched,
             .numbers = {static_cast<double>(used.rows.size()), static_cast<double>(total)}});
    }

    if (!constant.empty()) {
        used.notes.push_back(warning(DiagnosticCode::ConstantColumns, constant));
    }
    return used;
}

ArrowLimits limitsAmong(std::span<const std::size_t> columns, const std::vector<ColumnSet>& earlier,
                        const PriorKnowledge& knowledge)
{
    const std::vector<ColumnSet> none(columns.size());
    ArrowLimits limits{none, none, none};
    for (std::size_t effect = 0; effect < columns.size(); ++effect) {
        for (std::size_t cause = 0; cause < columns.size(); ++cause) {
            const Edge edge{nodeAt(columns[cause]), nodeAt(columns[effect])};
            limits.earlier[effect][cause] = earlier[columns[effect]][columns[cause]];
            limits.required[effect][cause] = std::ranges::count(knowledge.required, edge) > 0;
            limits.forbidden[effect][cause] = std::ranges::count(knowledge.forbidden, edge) > 0;
        }
    }
    return limits;
}

/// A resample chooses among the columns that could take an arrow's place: those nearest in the best
/// graph and, of equally near ones, those that tell most.
ArrowLimits limitsNear(const OrderedGraph& best, ArrowLimits limits, FamilyScore& score)
{
    constexpr std::size_t mostRivals = 14;
    const std::size_t size = score.size();
    std::vector<ColumnSet> joined = best.parents;
    for (std::size_t at = 0; at < size * size; ++at) {
        joined[at / size][at % size] =
            best.parents[at / size][at % size] || best.parents[at % size][at / size];
    }
    std::vector<ColumnSet> near = joined;
    for (std::size_t child = 0; child < size; ++child) {
        std::vector<std::tuple<bool, double, std::size_t>> ranked;
        for (std::size_t other = 0; other < size; ++other) {
            if (other != child && !joined[child][other]) {
                ranked.emplace_back((joined[child] & joined[other]).none(),
                                    -score.of(child, ColumnSet().set(other)), other);
            }
        }
        std::ranges::sort(ranked);
        ranked.resize(std::min(ranked.size(), mostRivals));
        for (const auto& [isFar, loss, other] : ranked) {
            near[child].set(other);
        }
    }
    for (std::size_t child = 0; child < size; ++child) {
        limits.forbidden[child] |= ~near[child] & ~limits.required[child];
    }
    return limits;
}

/// Each starts from the best order, and improves it once.
std::vector<OrderedGraph> resampledGraphs(const ScoredColumns& columns, const Weighting& weighting,
                                          const ArrowLimits& limits, const OrderedGraph& best,
                                          const SuggestOptions& options, const FitControl& control)
{
    std::vector<OrderedGraph> graphs(options.resamples);
    const std::vector<double> whole = columns.weightsUnder(weighting);
    forEachCounted(graphs.size(), control, [&](std::size_t at) {
        Random random(derive(options.seed, at + 1));
        std::vector<double> weights = bootstrapCounts(weighting, columns.design.rows(), random);
        for (std::size_t row = 0; row < whole.size(); ++row) {
            weights[row] *= whole[row] / weighting.count(row);
        }
        FamilyScore score(columns, weights);
        graphs[at] = searchOrders(score, limits, {.start = best.order, .seed = Seed{random.bits()}},
                                  control.stop);
    });
    return graphs;
}

void noteCausesOfTheGiven(GraphSuggestion& suggestion, std::span<const std::string> names)
{
    std::set<std::string> caused;
    for (const auto& [edge, support] : suggestion.edges) {
        if (edge.type == EdgeType::Directed && soundsUnchangeable(names[indexOf(edge.to)]) &&
            !soundsUnchangeable(names[indexOf(edge.from)])) {
            caused.insert(names[indexOf(edge.to)]);
        }
    }
    if (!caused.empty()) {
        suggestion.notes.push_back(warning(DiagnosticCode::ArrowIntoUnchangeable,
                                           std::vector(caused.begin(), caused.end())));
    }
}

} // namespace

Result<void> checkKnowledge(std::span<const std::string> names, const PriorKnowledge& knowledge)
{
    return precedenceOf(names, knowledge).map([](const std::vector<ColumnSet>&) {});
}

Result<GraphSuggestion> suggestGraph(std::span<const Column> columns,
                                     const PriorKnowledge& knowledge, const SuggestOptions& options,
                                     const FitControl& control)
{
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), &Column::name);
    const auto earlier = precedenceOf(names, knowledge);
    ICR_TRY(earlier);
    const UsedCells used = columns.empty() ? UsedCells() : chooseCells(columns, options.weighting);
    if (used.columns.size() < 2 ||
        totalWeight(used.weighting.counts, used.rows.size()) < fewestSuggestionRows) {
        return fail("a suggestion needs at least 2 columns that vary and {} rows, "
                    "and there are {} and {}",
                    fewestSuggestionRows, used.columns.size(), used.rows.size());
    }
    std::vector<Column> gathered(used.columns.size());
    std::ranges::transform(used.columns, gathered.begin(),
                           [&](std::size_t column) { return gather(columns[column], used.rows); });
    std::vector<double> known(gathered.size());
    std::ranges::transform(gathered, known.begin(), [&](const Column& column) {
        return 1 - static_cast<double>(std::ranges::count_if(column.values, isGap)) /
                       static_cast<double>(used.rows.size());
    });
    fillByMatching(gathered, control.stop);
    ScoredColumns scored(gathered);
    for (std::size_t at = 0; at < known.size(); ++at) {
        scored.blocks[at].known = known[at];
    }
    const ArrowLimits limits = limitsAmong(used.columns, *earlier, knowledge);
    FamilyScore score(scored, scored.weightsUnder(used.weighting));
    const OrderedGraph best = searchOrders(
        score, limits, {.restarts = 200, .mostWork = 400'000'000, .seed = derive(options.seed, 0)},
        control.stop);
    const std::vector<OrderedGraph> others = resampledGraphs(
        scored, used.weighting, limitsNear(best, limits, score), best, options, control);
    if (control.stop.stop_requested()) {
        return failAsCancelled();
    }

    GraphSuggestion suggestion{.notes = used.notes};
    const std::vector<ColumnSet> compelled = compelledParents(best.parents, limits);
    for (std::size_t a = 0; a < gathered.size(); ++a) {
        for (std::size_t b = 0; b < gathered.size(); ++b) {
            const auto joins = [&](const OrderedGraph& graph) {
                return graph.parents[a][b] || graph.parents[b][a];
            };
            // An open edge is listed in the order of the columns, which tells nothing.
            if (compelled[b][a] || (a < b && joins(best) && !compelled[a][b])) {
                suggestion.edges.push_back(
                    {{nodeAt(used.columns[a]), nodeAt(used.columns[b]),
                      compelled[b][a] ? EdgeType::Directed : EdgeType::Undirected},
                     others.empty()
                         ? std::nullopt
                         : std::optional(static_cast<double>(std::ranges::count_if(others, joins)) /
                                         static_cast<double>(others.size()))});
            }
        }
    }
    noteCausesOfTheGiven(suggestion, names);
    for (const auto& [cause, effect] : knowledge.required) {
        if (std::ranges::count(suggestion.edges, DiagramEdge{cause, effect},
                               &SuggestedEdge::edge) == 0) {
            suggestion.edges.push_back({{cause, effect}});
        }
    }
    return suggestion;
}

} // namespace icr
