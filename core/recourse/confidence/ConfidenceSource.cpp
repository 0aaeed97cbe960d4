#include "core/recourse/confidence/ConfidenceSource.h"

#include "core/model/LinkedValues.h"
#include "core/recourse/confidence/Constraints.h"

namespace icr {
namespace {

/// One that is only a little higher may be the lowest on a larger sample, so the error is the
/// larger.
Estimate lowerOf(const Estimate& a, const Estimate& b)
{
    return {std::min(a.value, b.value), std::max(a.standardError, b.standardError),
            a.exact && b.exact};
}

} // namespace

ConfidenceSource::ConfidenceSource(std::vector<Chance> chances, std::vector<Clash> clashes,
                                   const PosteriorDraws* draws)
    : m_chances(std::move(chances)), m_clashes(std::move(clashes))
{
    if (draws != nullptr) {
        m_posterior.emplace(*draws, own().abduction());
    }
}

bool ConfidenceSource::isRuledOut(const Action& action) const
{
    const auto occurs = [&](const Clash& clash) {
        return std::ranges::count(action, clash.cause, &Change::node) > 0 &&
               std::ranges::count(action, clash.effect, &Change::node) > 0;
    };
    return std::ranges::any_of(m_clashes, occurs) || entersTwice(own().context().model, action);
}

bool ConfidenceSource::admits(const Action& action) const
{
    return rulesBrokenAfter(own(), action).empty();
}

bool ConfidenceSource::admitsAll() const
{
    return !hasRulesAfter(own().context());
}

const Classifier* ConfidenceSource::calledClassifier() const
{
    const Classifier& classifier = *own().context().classifier;
    return classifier.isCalled() &&
                   !std::ranges::all_of(m_chances, aimsAtImprovement, &Chance::method)
               ? &classifier
               : nullptr;
}

Result<Estimate> ConfidenceSource::estimateOf(const Chance& chance, const Action& action,
                                              Precision precision)
{
    if (chance.enough) {
        // The figure that the user sees is the confirmed one, so that one is final.
        constexpr double doubtOfSearch = 0.04;
        auto own = chance.forecast->confidence(action, chance.method,
                                               std::min(precision, Precision::Confirm));
        if (own && !own->exact && precision == Precision::Search &&
            std::abs(own->value - *chance.enough) < doubtOfSearch) {
            own = chance.forecast->confidence(action, chance.method);
        }
        return own.map([&](Estimate found) {
            return Estimate{chance.scaled(found.value), 0, found.exact};
        });
    }
    if (!m_posterior || chance.forecast != &own()) {
        return chance.forecast->confidence(action, chance.method, precision).map([&](Estimate own) {
            return Estimate{chance.scaled(own.value), chance.riskScale * own.standardError,
                            own.exact};
        });
    }
    // The interval that the user sees lies around the confirmed estimate, so that one is final.
    const auto centre =
        own().confidence(action, chance.method, std::min(precision, Precision::Confirm));
    ICR_TRY(centre);
    return Estimate{
        m_posterior->interval(action, scopeOfImprovement(chance.method), centre->value).low, 0,
        centre->exact};
}

Result<Estimate> ConfidenceSource::estimate(const Action& action, Precision precision)
{
    if (isRuledOut(action)) {
        return Estimate{undefined};
    }
    auto lowest = estimateOf(m_chances.front(), action, precision);
    for (std::size_t at = 1; lowest && at < m_chances.size(); ++at) {
        const auto other = estimateOf(m_chances[at], action, precision);
        ICR_TRY(other);
        lowest = lowerOf(*lowest, *other);
    }
    return lowest;
}

Result<Plan> ConfidenceSource::planOf(const Action& action, const Estimate& estimate)
{
    const Method method = m_chances.front().method;
    if (m_chances.size() == 1 && !m_posterior) {
        return own().assess(action, method, estimate);
    }
    auto plan = own().assess(action, method);
    ICR_TRY(plan);
    for (const Chance& chance : std::span(m_chances).subspan(1)) {
        if (chance.method == method) {
            const auto other = estimateOf(chance, action, Precision::Confirm);
            ICR_TRY(other);
            plan->confidence = lowerOf(plan->confidence, *other);
        }
    }
    // The estimate may come from a larger sample, and the confidence is never below it.
    plan->confidence.value = std::max(plan->confidence.value, estimate.value);
    plan->lowerFigure = estimate.value;
    return plan;
}

std::size_t ConfidenceSource::work() const
{
    // Fewer than there are draws, which gives a cautious search more time.
    constexpr std::size_t forecastsOfInterval = 15;
    std::size_t sum = 0;
    for (const Chance& chance : m_chances) {
        sum += chance.forecast->work();
    }
    return m_posterior ? forecastsOfInterval * sum : sum;
}

} // namespace icr
