#include "core/classifier/LogisticClassifier.h"

#include "core/data/Summary.h"
#include "core/data/Weighting.h"
#include "core/kernels/Kernels.h"

namespace icr {

LogisticClassifier::LogisticClassifier(const Model& model, std::span<const Values> rows,
                                       const LogisticSettings& settings,
                                       std::span<const NodeId> features, Ridge::Units units,
                                       const Weighting& weighting, GapCodes gaps)
{
    const auto isApart = [&](NodeId node) { return gaps.isNeeded && gaps.areApart[node]; };
    for (const NodeId feature : features.empty() ? model.features() : features) {
        if (model.kind(feature) != ValueKind::Unordered) {
            m_terms.push_back({feature});
            continue;
        }
        for (std::size_t level = 0;
             level < model.levels(feature).size() + (isApart(feature) ? 1 : 0); ++level) {
            m_terms.push_back({feature, static_cast<double>(level)});
        }
    }
    Design design(m_terms.size());
    std::vector<double> outcomes;
    for (const Values& row : rows) {
        for (std::size_t at = 0; at < m_terms.size(); ++at) {
            design[at].push_back(m_terms[at].read(row[m_terms[at].feature]));
        }
        outcomes.push_back(row[model.outcome()]);
    }
    const std::vector<double> weights = rowWeights(weighting);
    // A number's gaps get the mean of the others, and a column of their own after all terms.
    std::vector<std::size_t> marked;
    for (std::size_t at = 0; at < m_terms.size(); ++at) {
        if (const NodeId node = m_terms[at].feature; isApart(node) && !m_terms[at].level) {
            std::vector<double> values = design[at];
            std::ranges::replace(values, gaps.standIns[node], gap);
            std::ranges::replace(design[at], gaps.standIns[node], summarize(values, weights).mean);
            gaps.standIns[node] = summarize(values, weights).mean;
            std::ranges::for_each(values, [](double& value) { value = isGap(value) ? 1 : 0; });
            design.push_back(std::move(values));
            marked.push_back(at);
        }
    }
    std::vector<double> scales(m_terms.size(), 1);
    for (std::size_t at = 0; at < m_terms.size(); ++at) {
        if (units == Ridge::Units::StandardDeviations && !m_terms[at].level) {
            scales[at] = summarize(design[at], weights).scale();
            std::ranges::for_each(design[at], [&](double& value) { value /= scales[at]; });
        }
    }
    const Ridge ridge{settings.inversePenalty ? 1 / *settings.inversePenalty : 0,
                      Ridge::Units::Original};
    const LinearScore fit = fitLogits(design, outcomes, 2, ridge, weights).front();
    m_intercept = fit.intercept;
    for (std::size_t at = 0; at < m_terms.size(); ++at) {
        m_terms[at].slope = fit.slopes[at] / scales[at];
    }
    // A gap scores like the value at which the line has risen by its coefficient.
    for (std::size_t at = 0; at < marked.size(); ++at) {
        const Term& term = m_terms[marked[at]];
        gaps.standIns[term.feature] +=
            term.slope == 0 ? 0 : fit.slopes[m_terms.size() + at] / term.slope;
    }
    setStandIns(std::move(gaps.standIns));
}

std::optional<double> LogisticClassifier::termOf(NodeId feature, double value) const
{
    double sum = 0;
    for (const Term& term : m_terms) {
        sum += term.feature == feature ? term.slope * term.read(value) : 0;
    }
    return sum;
}

Classifier::HighestScore LogisticClassifier::highestScore(const PerNode<ValueRange>& features) const
{
    double sum = m_intercept;
    double size = std::abs(m_intercept);
    for (const Term& term : m_terms) {
        const ValueRange read = term.level ? enclose(Operation::Equal, features[term.feature],
                                                     ValueRange::of(*term.level))
                                           : features[term.feature];
        const double most = term.slope == 0
                                ? 0
                                : std::clamp(term.slope * (term.slope > 0 ? read.high : read.low),
                                             -largestTerm, largestTerm);
        sum += most;
        size += std::abs(most);
    }
    // A batch adds its terms in another order.
    return {std::min(1.0, sigmoid(sum + 1e-13 * size) + 1e-15), 4 + m_terms.size()};
}

Classifier::HighestScores LogisticClassifier::highestScores(const PerNode<LaneRange>& features,
                                                            LaneBuffer out) const
{
    HighestScores highest{Lanes::of(m_intercept), 3 * columnWork};
    RangeRoom room;
    for (const Term& term : m_terms) {
        const LaneRange read = term.level ? enclose(Operation::Equal, features[term.feature],
                                                    LaneRange::of(Lanes::of(*term.level)), room)
                                          : features[term.feature];
        if (term.slope != 0) {
            highest.scores =
                addScaled(highest.scores, term.slope, term.slope > 0 ? read.high : read.low, out);
        }
        highest.work += highest.scores.varies() ? columnWork / 2 : 1;
    }
    highest.scores = compute(Operation::Sigmoid, highest.scores, {}, out);
    return highest;
}

Lanes LogisticClassifier::score(const PerNode<Lanes>& features, LaneBuffer out) const
{
    return compute(Operation::Sigmoid, logOdds(features, out), {}, out);
}

// The sigmoid would take most of a batch's time.
Lanes LogisticClassifier::accepts(const PerNode<Lanes>& features, double threshold,
                                  LaneBuffer out) const
{
    const Lanes sum = logOdds(features, out);
    if (const double cut = std::log(threshold / (1 - threshold));
        sum.varies() && std::isfinite(cut)) {
        return compute(Operation::GreaterOrEqual, sum, Lanes::of(cut), out);
    }
    return compute(Operation::GreaterOrEqual, compute(Operation::Sigmoid, sum, {}, out),
                   Lanes::of(threshold), out);
}

Lanes LogisticClassifier::logOdds(const PerNode<Lanes>& features, LaneBuffer out) const
{
    double fixed = m_intercept;
    for (const Term& term : m_terms) {
        if (const Lanes values = features[term.feature]; !values.varies()) {
            fixed += std::clamp(term.slope * term.read(values.constant), -largestTerm, largestTerm);
        }
    }
    Lanes sum = Lanes::of(fixed);
    Scratch room;
    for (const Term& term : m_terms) {
        const Lanes values = features[term.feature];
        if (values.varies()) {
            const Lanes read = term.level ? compute(Operation::Equal, values,
                                                    Lanes::of(*term.level), room.first(out.count))
                                          : values;
            sum = addScaled(sum, term.slope, read, out);
        }
    }
    return sum;
}

} // namespace icr
