#include "core/project/document/GapFilling.h"

#include "core/data/Extremes.h"
#include "core/fit/FitLimits.h"
#include "core/fit/FitRows.h"
#include "core/model/GapSampler.h"
#include "core/project/document/ModelColumns.h"
#include "core/project/document/VariableFit.h"
#include "core/project/document/Variables.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace icr {
namespace {

/// A few completed copies take the noise out of a short table's fit. A long one needs only the two
/// that tell how much the gaps hide.
std::size_t copiesFor(std::size_t rowsWithGaps)
{
    return std::clamp<std::size_t>(10'000 / rowsWithGaps, 2, 5);
}

std::size_t gapsIn(const Column& column)
{
    return static_cast<std::size_t>(std::ranges::count_if(column.values, isGap));
}

/// The variables that have columns, by name. Each names its parents among them, without the arrows
/// that would close a cycle.
Project measuredPart(const Project& project)
{
    Project part{.table = project.table};
    std::ranges::copy_if(project.variables, std::back_inserter(part.variables),
                         [&](const ProjectVariable& own) { return columnOf(project, own); });
    std::ranges::sort(part.variables, {},
                      [](const ProjectVariable& own) { return own.definition.name; });
    CausalGraph graph;
    for (const ProjectVariable& variable : part.variables) {
        std::ignore = graph.addNode(variable.definition.name);
    }
    for (const NodeId node : graph.nodes()) {
        ProjectVariable& variable = part.variables[indexOf(node)];
        VariableDefinition& definition = variable.definition;
        std::vector<std::string> parents = parentNamesOf(definition);
        std::ranges::sort(parents);
        const std::size_t dropped = std::erase_if(parents, [&](const std::string& name) {
            const auto parent = graph.find(name);
            return !parent || !graph.addEdge({*parent, node});
        });
        if (!definition.computed || dropped > 0) {
            definition = {.name = definition.name,
                          .category = definition.category,
                          .newParents = std::move(parents),
                          .notApplicable = definition.notApplicable};
        }
        variable.pooled.clear();
    }
    return part;
}

/// All that the fills depend on, beside the table.
std::string keyOf(const Project& part, std::span<const std::size_t> touched)
{
    std::string key;
    for (std::size_t at = 0; at < part.variables.size(); ++at) {
        const ProjectVariable& variable = part.variables[at];
        const VariableDefinition& own = variable.definition;
        key += fmt::format("\n{}\t{}", own.name, own.notApplicable.has_value());
        if (std::ranges::binary_search(touched, at)) {
            key += fmt::format("\t{}\t{}\t{}", own.equation, own.category,
                               fmt::underlying(variable.mechanism));
            for (const VariableId parent : parentsOf(part, variable)) {
                key += fmt::format("\t{}\t{}", findVariable(part, parent)->definition.name,
                                   fmt::underlying(trendOf(variable, parent)));
            }
        }
    }
    return key;
}

class GapFiller {
public:
    GapFiller(Project part, Threads threads, std::stop_token stop)
        : m_part(std::move(part)), m_threads(threads), m_stop(std::move(stop)),
          m_earlier(m_part.variables.size())
    {
        for (const ProjectVariable& variable : m_part.variables) {
            m_columns.push_back(columnOf(m_part, variable));
        }
        const auto rows = static_cast<double>(m_part.table->rowCount());
        for (std::size_t at = 0; at < m_columns.size(); ++at) {
            double worst = 0;
            for (const VariableId id : parentsOf(m_part, m_part.variables[at])) {
                const ProjectVariable& parent = *findVariable(m_part, id);
                const std::size_t gaps = gapsIn(*columnOf(m_part, parent));
                worst = std::max(
                    worst, parent.definition.notApplicable ? 0 : static_cast<double>(gaps) / rows);
            }
            m_worstShare = std::max(m_worstShare, worst);
            if (worst > 0 || (!isNotApplicable(at) && gapsIn(*m_columns[at]) > 0)) {
                m_touched.push_back(at);
            }
        }
    }

    std::string key() const { return keyOf(m_part, m_touched); }

    Result<GapFills> run() &&
    {
        startFromTypicalValues();
        auto model = fitAll(Forms::Straight, 1);
        ICR_TRY(model);
        // Which rows can be used is known only once there are fills.
        m_earlier.assign(m_earlier.size(), {});
        GapSampler sampler(*model, rowsToSample(), Seed{0});
        sampler.advance(*model, 1, m_stop);
        // Each round leaves at least the missing share of the error before it.
        const int rounds =
            m_worstShare > 0 ? static_cast<int>(std::min(
                                   std::log(0.003) / std::log(std::min(m_worstShare, 0.99)), 16.0))
                             : 0;
        for (int left = 2 * rounds - 1; left >= 0; --left) {
            clearFills();
            addFills(sampler);
            // What a round errs by shrinks in each later one, so an early round needs few rows.
            model = fitAll(left < rounds ? Forms::Chosen : Forms::Straight,
                           std::pow(m_worstShare, left));
            ICR_TRY(model);
            sampler.advance(*model, left < rounds ? 1.5 : 1, m_stop);
        }
        clearFills();
        do {
            sampler.advance(*model, 1.5, m_stop);
            addFills(sampler);
        } while (m_fills.copies < copiesFor(m_fills.rows.size()) && m_worstShare > 0);
        return m_stop.stop_requested() ? failAsCancelled() : Result<GapFills>(std::move(m_fills));
    }

private:
    enum class Forms { Straight, Chosen };

    bool isNotApplicable(std::size_t at) const
    {
        return m_part.variables[at].definition.notApplicable.has_value();
    }

    /// A censored outcome is weighed, and not filled in.
    void startFromTypicalValues()
    {
        const Table& table = *m_part.table;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            if (std::ranges::any_of(m_columns,
                                    [row](const Column* own) { return isGap(own->values[row]); })) {
                m_fills.rows.push_back(row);
            }
        }
        m_fills.rows = shuffledByValues(std::move(m_fills.rows), m_columns, table.weighting);
        m_fills.places.resize(table.rowCount());
        for (std::size_t place = 0; place < m_fills.rows.size(); ++place) {
            m_fills.places[m_fills.rows[place]] = place;
        }
        // The people of a counted row must not all share a few fills.
        m_chains = table.weighting.counts.empty()
                       ? 1
                       : std::clamp<std::size_t>(10'000 / m_fills.rows.size(), 1, 500);
        for (std::size_t at = 0; at < m_columns.size(); ++at) {
            const Column& column = *m_columns[at];
            std::vector<double> known = column.values;
            if (std::erase_if(known, isGap) == 0 || known.empty()) {
                continue;
            }
            const auto middle = known.begin() + std::ssize(known) / 2;
            std::ranges::nth_element(known, middle);
            m_fills.columns[column.name] =
                isNotApplicable(at)
                    ? GapFills::OfColumn{.notApplicable = notApplicableCodeOf(column)}
                    : GapFills::OfColumn{std::vector(m_fills.rows.size(), *middle),
                                         std::vector(m_fills.rows.size(), false)};
            m_ranges[at] = summarizeUsual(column);
        }
    }

    PerNode<std::vector<double>> rowsToSample() const
    {
        PerNode<std::vector<double>> columns;
        for (const Column* column : m_columns) {
            std::vector<double> values(m_chains * m_fills.rows.size());
            for (std::size_t at = 0; at < values.size(); ++at) {
                values[at] = column->values[m_fills.rows[at % m_fills.rows.size()]];
            }
            columns.append(std::move(values));
        }
        // For the stand-in of an outcome.
        columns.append(std::vector<double>(m_chains * m_fills.rows.size(), 0));
        return columns;
    }

    void clearFills()
    {
        m_fills.copies = 0;
        m_fills.fewCopies = m_chains;
        for (auto& [name, own] : m_fills.columns) {
            own.values.clear();
        }
    }

    /// No fill lies beyond the known values, where a logarithm may not be defined.
    void addFills(const GapSampler& sampler)
    {
        m_fills.copies += m_chains;
        for (const auto& [at, range] : m_ranges) {
            GapFills::OfColumn& own = m_fills.columns[m_columns[at]->name];
            for (std::size_t place = 0; place < own.informed.size(); ++place) {
                own.informed[place] = sampler.isInformed(nodeAt(at), place) &&
                                      m_columns[at]->censoringWeights.empty();
            }
            for (const double value : sampler.column(nodeAt(at))) {
                own.values.push_back(std::clamp(value, range.min, range.max));
            }
        }
    }

    /// An equation that no gap touches is never read.
    Result<Model> fitAll(Forms forms, double shareOfRows)
    {
        std::vector<Result<VariableDefinition>> results;
        results.reserve(m_part.variables.size());
        for (const ProjectVariable& variable : m_part.variables) {
            results.emplace_back(VariableDefinition{variable.definition.name, "normal(0, 1)"});
        }
        forEachInParallel(m_touched.size(), m_threads, [&](std::size_t place) {
            const std::size_t at = m_touched[place];
            const ProjectVariable& variable = m_part.variables[at];
            if (variable.definition.computed) {
                results[at] = variable.definition;
                return;
            }
            const bool straight = forms == Forms::Straight;
            EarlierFit& earlier = m_earlier[at];
            // An interval knows no more rows than these either.
            const auto all = static_cast<double>(std::min(earlier.rows.size(), mostRowsToChooseOn));
            // A term that half of the rows do not show changes the fills little.
            const double least = straight || earlier.form ? 1000 : std::max(2000.0, all / 2);
            const auto rows =
                static_cast<std::size_t>(std::min(all, std::max(least, shareOfRows * all)));
            results[at] =
                fitVariable(m_part, variable,
                            {.choice = straight ? MechanismChoice::Linear : variable.mechanism,
                             .stop = m_stop,
                             .fills = {std::shared_ptr<void>(), &m_fills},
                             .form = earlier.form,
                             .rows = std::span(earlier.rows).first(rows)})
                    .map([&](FittedMechanism fitted) {
                        earlier.form = straight ? nullptr : fitted.chosen;
                        if (earlier.rows.empty()) {
                            earlier.rows = std::move(fitted.shuffledRows);
                        }
                        return std::move(fitted.definition);
                    });
        });
        std::vector<VariableDefinition> definitions;
        for (Result<VariableDefinition>& result : results) {
            ICR_TRY(result);
            const std::size_t at = definitions.size();
            definitions.emplace_back(*std::move(result)).notApplicable =
                isNotApplicable(at) ? std::optional(notApplicableCodeOf(*m_columns[at]))
                                    : std::nullopt;
        }
        return modelWithoutOutcome(std::move(definitions));
    }

    Project m_part;
    Threads m_threads;
    std::stop_token m_stop;
    std::vector<const Column*> m_columns;
    /// The variables that have gaps, or whose causes do.
    std::vector<std::size_t> m_touched;
    /// The largest share of gaps in a cause.
    double m_worstShare = 0;
    /// For each row.
    std::size_t m_chains = 1;
    /// Of the variables with gaps.
    std::map<std::size_t, Summary> m_ranges;
    struct EarlierFit {
        std::shared_ptr<const EquationForm> form;
        std::vector<std::size_t> rows;
    };
    std::vector<EarlierFit> m_earlier;
    GapFills m_fills;
};

} // namespace

std::shared_ptr<const GapFills> gapFillsOf(const Project& project, Threads threads,
                                           const std::stop_token& stop)
{
    if (std::ranges::none_of(project.variables, [&](const ProjectVariable& variable) {
            const Column* column = columnOf(project, variable);
            return column != nullptr && column->censoringWeights.empty() && gapsIn(*column) > 0;
        })) {
        return nullptr;
    }
    GapFiller filler(measuredPart(project), threads, stop);
    std::string key = filler.key();
    if (auto known = project.table->fills.find(key)) {
        return known;
    }
    auto fills = std::move(filler).run();
    if (!fills) {
        return nullptr;
    }
    auto kept = std::make_shared<const GapFills>(*std::move(fills));
    project.table->fills.keep(std::move(key), kept);
    return kept;
}

Result<FilledColumns> FilledColumns::of(const Project& project, const Model& model,
                                        const std::stop_token& stop, NotApplicable shown)
{
    auto columns = columnsOf(project, model);
    ICR_TRY(columns);
    FilledColumns result;
    result.m_columns = *std::move(columns);
    const auto fills = gapFillsOf(project, Threads::One, stop);
    for (const NodeId node : model.graph().nodes()) {
        const Column* column = result.m_columns[node];
        const GapFills::OfColumn* own = fills && column != nullptr ? fills->find(*column) : nullptr;
        if (own == nullptr || !column->censoringWeights.empty() ||
            (own->notApplicable && shown == NotApplicable::Gap)) {
            continue;
        }
        Column& filled = *result.m_filled.emplace_back(std::make_unique<Column>(*column));
        for (const std::size_t row : fills->rows) {
            double& value = filled.values[row];
            value = isGap(value) ? fills->valueOf(*own, row, 0) : value;
        }
        if (own->notApplicable) {
            addNotApplicableLevel(filled);
        }
        result.m_columns[node] = &filled;
    }
    return result;
}

} // namespace icr
