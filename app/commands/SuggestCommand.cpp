#include "app/commands/Commands.h"

#include "app/flags/ColumnFlags.h"
#include "app/flags/Console.h"
#include "app/flags/GraphFlags.h"
#include "app/flags/Questions.h"
#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/data/ColumnWarnings.h"
#include "core/data/RowDesign.h"
#include "core/discover/Suggestion.h"
#include "core/io/graphs/GraphWriter.h"
#include "core/io/tables/CsvWriter.h"
#include "core/project/fitting/ColumnMatching.h"
#include "core/project/fitting/SourceTable.h"

namespace icr::cli {
namespace {

struct SuggestArguments {
    std::string data;
    ColumnArguments reading;
    /// Each A,B,C.
    Words tiers;
    Words columns;
    Words ignored;
    /// Each CAUSE=EFFECT.
    Words required;
    Words forbidden;
    std::size_t resamples = SuggestOptions().resamples;
    bool forward = false;
    GraphFormat to = GraphFormat::Edges;
};

Result<std::set<std::size_t>> columnsIn(const Words& lists, const TextTable& table,
                                        std::string_view flag)
{
    std::set<std::size_t> columns;
    for (const std::string& list : lists) {
        for (const std::string& name : table.findColumn(list) ? Words{list} : listIn(list)) {
            const auto column = atPlace(flag, columnCalled(table, name));
            ICR_TRY(column);
            columns.insert(*column);
        }
    }
    return columns;
}

/// The file's columns that take part. One that cannot be read, or that only tells the rows apart,
/// is left out unless a flag names it.
Result<std::vector<std::size_t>> chooseColumns(const SuggestArguments& arguments,
                                               const TextTable& table, const TextTable& header,
                                               FitOptions options, const FitControl& control)
{
    const auto chosen = columnsIn(arguments.columns, header, "--columns");
    ICR_TRY(chosen);
    const auto ignored = columnsIn(arguments.ignored, header, "--ignore");
    ICR_TRY(ignored);
    auto named = columnsIn(arguments.tiers, header, "--tier");
    ICR_TRY(named);
    named->insert(chosen->begin(), chosen->end());
    const std::string& given = arguments.reading.steps.weight;
    const auto weights = table.findColumn(given.empty() ? declaredWeights(table) : given);
    Inquiry quiet(options.answers);
    const std::string cluster = askAboutClusters(table, quiet);
    const auto clusters = cluster.empty() ? std::nullopt : table.findColumn(cluster);
    std::vector<ColumnToRead> candidates;
    std::vector<std::size_t> columns;
    for (std::size_t at = 0; at < header.columnCount(); ++at) {
        if (ignored->contains(at)) {
            continue;
        }
        if (named->contains(at) || (chosen->empty() && at >= table.columnCount())) {
            columns.push_back(at);
        } else if (chosen->empty() && at != weights && at != clusters) {
            const ColumnChoice& choice = choiceFor(options, table, table.names()[at]);
            candidates.push_back({at, {choice.kind, choice.levels}});
        }
    }
    const auto readings = readColumns(table, candidates, {}, options.answers, control);
    for (std::size_t at = 0; at < candidates.size(); ++at) {
        const auto& read = readings[at].read;
        if (read && std::ranges::count(columnWarnings({{read->column}}), ColumnConcern::Identifier,
                                       &ColumnWarning::concern) == 0) {
            columns.push_back(candidates[at].column);
        } else {
            warn(fmt::format("{} is left out: {}", quote(table.names()[candidates[at].column]),
                             read ? "it only tells the rows apart" : read.error().message));
        }
    }
    std::ranges::sort(columns);
    return columns;
}

/// The names of the file's columns and the formulas', with the columns that take part.
struct SuggestTable {
    TextTable header;
    std::vector<Column> columns;
    Weighting weighting;
};

Result<SuggestTable> readChosen(const SuggestArguments& arguments, Inquiry& inquiry,
                                const FitControl& control)
{
    const auto file = host().table(arguments.data, arguments.reading.table.file);
    ICR_TRY(file);
    const TextTable& text = file->table;
    const auto options = optionsOf(arguments.reading, text);
    ICR_TRY(options);
    inquiry = Inquiry(options->answers);
    std::ranges::for_each(file->notes, [&](const Diagnostic& own) { inquiry.tell(own); });
    SuggestTable result{headerAfter(text, options->steps)};
    const auto chosen = chooseColumns(arguments, text, result.header, *options, control);
    ICR_TRY(chosen);
    const std::span ofFile(chosen->begin(), std::ranges::lower_bound(*chosen, text.columnCount()));
    const auto read = atPlace(arguments.data, readSource(text, ofFile, *options, inquiry, control));
    ICR_TRY(read);
    std::ranges::for_each(read->notes, note);
    result.weighting = read->table->weighting;
    for (const std::size_t column : *chosen) {
        result.columns.push_back(*read->table->find(result.header.names()[column]));
    }
    return result;
}

Result<PriorKnowledge> knowledgeIn(const SuggestArguments& arguments, const TextTable& table,
                                   const std::vector<Column>& columns)
{
    const auto placeOf = [&](std::string_view name) {
        return columnCalled(table, name).and_then([&](std::size_t at) -> Result<NodeId> {
            const auto found = std::ranges::find(columns, table.names()[at], &Column::name);
            return found == columns.end()
                       ? fail("{} is left out", quote(name))
                       : Result<NodeId>(nodeAt(static_cast<std::size_t>(found - columns.begin())));
        });
    };
    PriorKnowledge knowledge{std::vector<std::optional<std::size_t>>(columns.size())};
    for (std::size_t tier = 0; tier < arguments.tiers.size(); ++tier) {
        for (const std::size_t column : columnsIn({arguments.tiers[tier]}, table, "--tier")
                                            .value_or(std::set<std::size_t>())) {
            const auto place = placeOf(table.names()[column]);
            if (!place || std::exchange(knowledge.tiers[indexOf(*place)], tier)) {
                return fail("--tier: {} is {}", quote(table.names()[column]),
                            place ? "in two tiers" : "left out");
            }
        }
    }
    const auto readArrows = [&](std::string_view flag, const Words& pairs,
                                std::vector<Edge>& edges) {
        return forEachPair(
            flag, pairs, [&](std::string_view name) { return placeOf(name).map([](NodeId) {}); },
            [&](auto cause, auto effect) {
                return placeOf(effect).map([&](NodeId node) {
                    edges.push_back({*placeOf(cause), node});
                });
            });
    };
    ICR_TRY(readArrows("--require", arguments.required, knowledge.required));
    ICR_TRY(readArrows("--forbid", arguments.forbidden, knowledge.forbidden));
    return knowledge;
}

GraphSuggestion everyForwardArrow(const PriorKnowledge& knowledge)
{
    GraphSuggestion all;
    for (std::size_t from = 0; from < knowledge.tiers.size(); ++from) {
        for (std::size_t to = 0; to < knowledge.tiers.size(); ++to) {
            const Edge edge{nodeAt(from), nodeAt(to)};
            const bool forward =
                knowledge.tiers[from] && knowledge.tiers[from] < knowledge.tiers[to];
            if ((forward && std::ranges::count(knowledge.forbidden, edge) == 0) ||
                std::ranges::count(knowledge.required, edge) > 0) {
                all.edges.push_back({{edge.cause, edge.effect}});
            }
        }
    }
    return all;
}

Result<std::string> suggestionText(const GraphSuggestion& suggestion, const Words& names,
                                   GraphFormat format)
{
    Diagram diagram;
    for (const std::string& name : names) {
        ICR_TRY(diagram.addNode(name));
    }
    CsvWriter csv;
    csv.text("from").text("to").text("type").text("support").endRow();
    for (const auto& [edge, support] : suggestion.edges) {
        ICR_TRY(diagram.addEdge(edge));
        csv.text(names[indexOf(edge.from)])
            .text(names[indexOf(edge.to)])
            .symbol(edgeSymbol(edge.type))
            .number(support.value_or(gap))
            .endRow();
    }
    for (const NodeId node : diagram.isolatedNodes()) {
        csv.text(diagram.name(node)).blank().blank().blank().endRow();
    }
    if (const std::size_t open = diagram.nonDirectedEdges().size(); open > 0) {
        note(fmt::format(
            "The table leaves the direction of {} of {} edges open (--). Tiers can settle them.",
            open, diagram.edges().size()));
    }
    if (format == GraphFormat::Edges) {
        return csv.str();
    }
    return exportGraph(diagram, format).map([](const ExportedGraph& exported) {
        std::ranges::for_each(exported.warnings, warn);
        return exported.text;
    });
}

Result<std::string> suggest(const SuggestArguments& arguments, const CommonArguments& common)
{
    if (arguments.forward && arguments.tiers.size() < 2) {
        return fail("--forward draws the arrows between tiers, so it needs --tier at least twice");
    }
    Inquiry inquiry;
    const auto table = readChosen(arguments, inquiry, controlOf(common.threads));
    ICR_TRY(settleBefore(table, inquiry, common.assume));
    const std::vector<Column>& columns = table->columns;
    const auto knowledge = knowledgeIn(arguments, table->header, columns);
    ICR_TRY(knowledge);
    Words names(columns.size());
    std::ranges::transform(columns, names.begin(), &Column::name);
    ICR_TRY(checkKnowledge(names, *knowledge));
    if (arguments.forward) {
        return suggestionText(everyForwardArrow(*knowledge), names, arguments.to);
    }
    auto suggestion = [&] {
        ProgressLine progress("resamples", arguments.resamples);
        return suggestGraph(columns, *knowledge,
                            {arguments.resamples, Seed{common.seed.value_or(1)}, table->weighting},
                            progress.control(common.threads));
    }();
    if (!suggestion) {
        return failAt(arguments.data, suggestion.error());
    }
    // The table had no say in a required arrow.
    for (auto& [edge, support] : suggestion->edges) {
        if (std::ranges::count(knowledge->required, Edge{edge.from, edge.to}) > 0) {
            support.reset();
        }
    }
    noteAll(suggestion->notes);
    note(suggestionCaveat);
    return suggestionText(*suggestion, names, arguments.to);
}

void declareSuggest(const Flags& flags, SuggestArguments& arguments)
{
    flags.text({"--data", "FILE", "A table with one person to a row", true}, arguments.data);
    flags.list({"--tier", "A,B,C", "Columns that arise at one time; repeat it, the earliest first"},
               arguments.tiers);
    flags.list({"--require", "CAUSE=EFFECT", "An arrow that must be there; may be repeated"},
               arguments.required);
    flags.list({"--forbid", "CAUSE=EFFECT", "An arrow that must not; may be repeated"},
               arguments.forbidden);
    flags.list({"--columns", "A,B,C", "Only these and those of the tiers (default: all)"},
               arguments.columns);
    flags.list({"--ignore", "A,B,C", "Leave these out"}, arguments.ignored);
    flags.count("--resamples", "For the support of each edge (default: 40; 0 for none)",
                arguments.resamples, 0, 10'000);
    flags.toggle("--forward", "No search: every arrow from an earlier tier to a later one",
                 arguments.forward);
    addOutputFormat(flags, arguments.to);
    addColumns(flags, arguments.reading);
}

} // namespace

Command suggestCommand()
{
    return makeCommand<SuggestArguments>(
        "suggest", "Suggest a causal graph from a table",
        "  icr suggest --data datasets/sources/wcgs.csv --tier age0 --tier height0 \\\n      "
        "--tier "
        "weight0,ncigs0,dibpat0 --tier sbp0,dbp0,chol0 --tier chd69",
        declareSuggest, suggest);
}

} // namespace icr::cli
