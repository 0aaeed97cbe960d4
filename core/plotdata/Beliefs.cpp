#include "core/plotdata/Beliefs.h"

#include "core/base/Numbers.h"
#include "core/model/ModelState.h"

#include "core/plotdata/LaneDraws.h"
#include <numeric>

namespace icr {
namespace {

constexpr std::size_t mostBatches = 32;
constexpr std::size_t mostDrawsInAll = 2'000'000;
constexpr double rowsOfNumber = 6;

std::vector<BeliefRow> singleValues(double first, double last)
{
    std::vector<BeliefRow> rows(static_cast<std::size_t>(last - first) + 1);
    for (BeliefRow& row : rows) {
        row = {first, first, first};
        ++first;
    }
    return rows;
}

/// Ranges of a round width. Each stands at the median of the values in it.
std::vector<BeliefRow> rangesOf(std::vector<double> values, const Domain& domain)
{
    std::ranges::sort(values);
    const double low = values[values.size() / 100];
    const double high = values[values.size() - 1 - values.size() / 100];
    if (domain.whole && domain.max - domain.min <= rowsOfNumber) {
        return singleValues(domain.min, domain.max);
    }
    const double least = high > low ? (high - low) / rowsOfNumber : 1;
    double width =
        std::pow(10, std::floor(std::log10(domain.whole ? std::max(least, 1.0) : least)));
    width *= least <= width ? 1 : least <= 2 * width ? 2 : least <= 5 * width ? 5 : 10;
    const double first = std::floor(low / width);
    const auto count = static_cast<int>(std::floor(high / width) - first) + 1;
    std::vector<BeliefRow> rows;
    for (int at = 0; at < count; ++at) {
        const double from = at == 0 ? -HUGE_VAL : roundToDigits((first + at) * width, 12);
        const double to = at + 1 == count ? HUGE_VAL : roundToDigits((first + at + 1) * width, 12);
        const auto begin = std::ranges::lower_bound(values, from);
        const auto end = std::ranges::lower_bound(values, to);
        const double middle = begin == end ? (first + at + 0.5) * width : begin[(end - begin) / 2];
        const double round =
            domain.nearest(roundToDigits(std::round(20 * middle / width) * width / 20, 12));
        rows.push_back({round >= from && round < to ? round : middle, from, to});
    }
    return rows;
}

std::size_t rowOf(double value, std::span<const BeliefRow> rows)
{
    std::size_t row = 0;
    for (const BeliefRow& next : rows.subspan(1)) {
        row += value >= next.low ? 1 : 0;
    }
    return row;
}

} // namespace

Result<BeliefNetwork> BeliefNetwork::of(Model model, Seed seed)
{
    BeliefNetwork network(std::move(model));
    const Model& own = network.m_model;
    network.m_exact = VariableElimination::of(own);
    const std::size_t draws =
        batchSize *
        std::clamp<std::size_t>(mostDrawsInAll / batchSize / own.size(), 1, mostBatches);
    Result<Sample> sample = Sample();
    if (!network.m_exact) {
        for (const NodeId node : own.graph().nodes()) {
            network.m_draws.append(
                stratifiedDraws(own.mechanism(node), draws, Random(derive(seed, indexOf(node)))));
        }
        sample = network.simulate({});
    }
    ICR_TRY(sample);
    for (const NodeId node : own.graph().nodes()) {
        const auto levels = static_cast<double>(own.levels(node).size());
        network.m_rows.append(levels > 0
                                  ? singleValues(0, levels - 1)
                                  : rangesOf(std::move(sample->values[node]), own.domain(node)));
    }
    return network;
}

Result<BeliefNetwork::Sample> BeliefNetwork::simulate(std::span<const Finding> findings) const
{
    const std::size_t count = m_draws[nodeAt(0)].size();
    Sample sample{PerNode<std::vector<double>>(m_model.size()), std::vector<double>(count)};
    ModelState state(m_model);
    for (std::size_t first = 0; first < count; first += batchSize) {
        for (const NodeId node : m_model.order()) {
            const auto finding = std::ranges::find(findings, node, &Finding::node);
            const bool isFound = finding != findings.end();
            const auto parameters = isFound && finding->kind == Finding::Kind::Set
                                        ? Parameters()
                                        : state.parameters(node, batchSize);
            ICR_TRY(parameters);
            if (isFound && finding->kind == Finding::Kind::Observed) {
                addLikelihood(m_model.mechanism(node), *parameters, finding->value,
                              std::span(sample.weights).subspan(first, batchSize));
            }
            sample.values[node].resize(count);
            double* const column = &sample.values[node][first];
            const Lanes values =
                isFound ? Lanes::of(finding->value)
                        : m_model.mechanism(node).recompute(
                              nullptr, *parameters, {&m_draws[node][first]}, {column, batchSize});
            for (std::size_t lane = 0; lane < batchSize && values.column != column; ++lane) {
                column[lane] = values[lane];
            }
            state.set(node, values);
            ICR_TRY(state.checkFinite(node, batchSize));
        }
    }
    const double highest = std::ranges::max(sample.weights);
    for (double& weight : sample.weights) {
        weight = std::exp(weight - highest);
    }
    return sample;
}

Result<Beliefs> BeliefNetwork::weigh(std::span<const Finding> findings) const
{
    const auto sample = simulate(findings);
    ICR_TRY(sample);
    const std::vector<double>& weights = sample->weights;
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    Beliefs beliefs{.effectiveDraws =
                        total * total /
                        std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0)};
    for (const NodeId node : m_model.graph().nodes()) {
        std::vector<double> chances(m_rows[node].size());
        for (std::size_t draw = 0; draw < weights.size(); ++draw) {
            chances[rowOf(sample->values[node][draw], m_rows[node])] += weights[draw];
        }
        beliefs.chances.append(std::move(chances));
    }
    return beliefs;
}

Result<Beliefs> BeliefNetwork::given(std::span<const Finding> findings) const
{
    for (const Finding& finding : findings) {
        ICR_TRY(m_model.checkValue(finding.node, finding.value));
        if (std::ranges::count(findings, finding.node, &Finding::node) > 1) {
            return fail("\"{}\" is given twice", m_model.name(finding.node));
        }
    }
    auto beliefs = m_exact ? Beliefs() : weigh(findings);
    ICR_TRY(beliefs);
    for (const NodeId node : m_model.graph().nodes()) {
        if (m_exact) {
            beliefs->chances.append(m_exact->joint(node, findings));
        }
        std::vector<double>& chances = beliefs->chances[node];
        const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
        if (!(total > 0)) {
            return fail("{} has these values together",
                        m_exact ? "nobody" : "none of the simulated people");
        }
        std::ranges::for_each(chances, [total](double& chance) { chance /= total; });
    }
    return beliefs;
}

} // namespace icr
