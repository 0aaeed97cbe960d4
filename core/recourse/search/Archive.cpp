#include "core/recourse/search/Archive.h"

namespace icr {
namespace {

/// Sums of probabilities that meet a target on paper may miss it by this much.
constexpr double rounding = 1e-12;

constexpr std::size_t firstSlots = 2048;
constexpr std::size_t mostBytes = std::size_t{200} << 20U;

/// A standard error at which an estimate is all but surely within 0.003 of the truth.
constexpr double sharpEnough = 0.0005;

/// How far an estimate from this sample may lie from the truth, near the target.
double doubtOf(const Estimate& estimate, Precision precision, Method method, double target)
{
    if (estimate.exact || precision == Precision::Settle) {
        return 0;
    }
    // Acceptance counts yes and no. Improvement averages a smooth probability, and errs far less.
    const double roughness = aimsAtImprovement(method) ? 0.5 : 1;
    const SampleSize sample = sampleSizeOf(precision);
    const double grain = 1 / static_cast<double>(sample.replicates * sample.drawsEach);
    if (precision != Precision::Search) {
        return 4 * estimate.standardError + 4 * roughness * grain;
    }
    // One replicate has no standard error, but that of independent draws is several times larger.
    return roughness * (1.5 * std::sqrt(target * (1 - target) * grain) + grain);
}

Precision nextAfter(Precision precision)
{
    return precision == Precision::Search    ? Precision::Confirm
           : precision == Precision::Confirm ? Precision::Refine
                                             : Precision::Settle;
}

} // namespace

Archive::Archive(ConfidenceSource& source, const ActionSpace& space)
    : m_source(source), m_space(space), m_method(source.chances().front().method),
      m_slots(firstSlots, 0)
{
    evaluate(Moves(space.size(), 0));
}

bool Archive::isFull() const
{
    return m_moves.size() * sizeof(Move) + size() * sizeof(Entry) > mostBytes;
}

std::size_t Archive::slotOf(std::span<const Move> moves) const
{
    std::uint64_t hash = 0;
    for (const Move move : moves) {
        hash = (hash + static_cast<std::uint32_t>(move) + (hash >> 29U)) * 0x9e3779b97f4a7c15U;
    }
    const std::size_t mask = m_slots.size() - 1;
    std::size_t slot = (hash >> 32U) & mask;
    while (m_slots[slot] != 0 && !std::ranges::equal(view(Trial{m_slots[slot] - 1}), moves)) {
        slot = (slot + 1) & mask;
    }
    return slot;
}

ScoreBatch Archive::rehearse(const std::function<void()>& loop)
{
    return {*m_source.calledClassifier(), [&] {
                m_isRehearsing = true;
                loop();
                m_isRehearsing = false;
            }};
}

Trial Archive::evaluate(std::span<const Move> moves)
{
    const std::size_t slot = slotOf(moves);
    if (m_isRehearsing) {
        if (m_slots[slot] == 0) {
            m_space.translate(moves, m_action);
            std::ignore = m_source.estimate(m_action, Precision::Search);
        }
        return Trial::Nothing;
    }
    if (m_slots[slot] != 0) {
        return Trial{m_slots[slot] - 1};
    }
    const auto number = static_cast<std::uint32_t>(size());
    m_slots[slot] = number + 1;
    m_moves.insert(m_moves.end(), moves.begin(), moves.end());
    Entry& own =
        m_entries.emplace_back(Entry{.cost = m_space.cost(moves), .checked = m_source.admitsAll()});
    estimate(Trial{number}, Precision::Search);
    if (!own.checked) {
        auto dearer = m_admitted.upper_bound(own.cost);
        const bool beaten = dearer != m_admitted.begin() &&
                            std::prev(dearer)->second > own.confidence.value + rounding;
        if (!beaten && !strikeOut(Trial{number})) {
            while (dearer != m_admitted.end() && dearer->second <= own.confidence.value) {
                dearer = m_admitted.erase(dearer);
            }
            m_admitted[own.cost] = own.confidence.value;
        }
    }

    if (2 * size() > m_slots.size()) {
        m_slots.assign(4 * m_slots.size(), 0);
        for (std::uint32_t known = 0; known <= number; ++known) {
            m_slots[slotOf(view(Trial{known}))] = known + 1;
        }
    }
    return Trial{number};
}

void Archive::estimate(Trial trial, Precision precision)
{
    m_space.translate(view(trial), m_action);
    auto result = m_source.estimate(m_action, precision);
    if (!result && !m_firstFault) {
        m_firstFault = result.error();
    }
    entry(trial).confidence = result.value_or(Estimate{ConfidenceSource::undefined});
    entry(trial).precision = precision;
}

std::span<const Move> Archive::view(Trial trial) const
{
    return std::span(m_moves).subspan(static_cast<std::size_t>(trial) * m_space.size(),
                                      m_space.size());
}

Moves Archive::moves(Trial trial) const
{
    return {view(trial).begin(), view(trial).end()};
}

double Archive::doubt(const Entry& entry, double target) const
{
    return doubtOf(entry.confidence, entry.precision, m_method, target);
}

double Archive::firstDoubt(double target) const
{
    return doubtOf({.exact = false}, Precision::Search, m_method, target);
}

bool Archive::passes(Trial trial, double target)
{
    if (m_isRehearsing) {
        return false;
    }
    const Entry& own = entry(trial);
    while (std::abs(own.confidence.value - target) < doubt(own, target) && !strikeOut(trial)) {
        estimate(trial, nextAfter(own.precision));
    }
    return own.confidence.value >= target - (m_method == Method::Ce ? 0 : rounding);
}

bool Archive::passesConfirmed(Trial trial, double target)
{
    if (!passes(trial, target)) {
        return false;
    }
    confirm(trial);
    return passes(trial, target);
}

bool Archive::isConfirmed(Trial trial) const
{
    return entry(trial).checked &&
           (confidence(trial).exact || entry(trial).precision != Precision::Search);
}

bool Archive::strikeOut(Trial trial)
{
    Entry& own = entry(trial);
    if (std::exchange(own.checked, true) || own.confidence.value < 0) {
        return false;
    }
    m_space.translate(view(trial), m_action);
    if (m_source.admits(m_action)) {
        return false;
    }
    own.confidence = {ConfidenceSource::undefined};
    return true;
}

void Archive::confirm(Trial trial)
{
    strikeOut(trial);
    if (!isConfirmed(trial)) {
        estimate(trial, Precision::Confirm);
    }
}

bool Archive::sharpen(Trial trial)
{
    confirm(trial);
    if (entry(trial).precision == Precision::Settle ||
        confidence(trial).standardError <= sharpEnough) {
        return false;
    }
    estimate(trial, nextAfter(entry(trial).precision));
    return true;
}

Result<Estimate> Archive::reported(Trial trial, double target)
{
    confirm(trial);
    const Entry& own = entry(trial);
    m_space.translate(view(trial), m_action);
    return reportedConfidence(
        [&](Precision precision) {
            return precision == own.precision || own.confidence.exact
                       ? own.confidence
                       : m_source.estimate(m_action, precision);
        },
        m_method, target);
}

Result<Estimate> reportedConfidence(const std::function<Result<Estimate>(Precision)>& estimate,
                                    Method method, double target)
{
    for (const Precision precision : {Precision::Confirm, Precision::Refine}) {
        auto own = estimate(precision);
        if (!own || (std::abs(own->value - target) >= doubtOf(*own, precision, method, target) &&
                     own->standardError <= sharpEnough)) {
            return own;
        }
    }
    return estimate(Precision::Settle);
}

bool Archive::isBetter(Trial a, Trial b) const
{
    if (isCheaper(cost(a), cost(b)) || isCheaper(cost(b), cost(a))) {
        return cost(a) < cost(b);
    }
    const double gain = confidence(a).value - confidence(b).value;
    if (std::abs(gain) > rounding) {
        return gain > 0;
    }
    return std::ranges::count(view(a), 0) > std::ranges::count(view(b), 0);
}

std::vector<Trial> Archive::candidates(double target) const
{
    std::vector<std::pair<double, Trial>> priced;
    for (std::uint32_t number = 0; number < size(); ++number) {
        const Entry& own = m_entries[number];
        if (own.confidence.value + doubt(own, target) >= target - rounding) {
            priced.emplace_back(own.cost, Trial{number});
        }
    }
    std::ranges::sort(priced);
    std::vector<Trial> result(priced.size());
    std::ranges::transform(priced, result.begin(), &std::pair<double, Trial>::second);
    return result;
}

std::optional<Trial> Archive::bestConfirmed(double target)
{
    std::optional<Trial> best;
    for (const Trial trial : candidates(target)) {
        if (best && isCheaper(cost(*best), cost(trial))) {
            break;
        }
        // A full tie goes by the moves, so that the order of trying them does not matter.
        const auto wins = [&] {
            return isBetter(trial, *best) ||
                   (!isBetter(*best, trial) &&
                    std::ranges::lexicographical_compare(view(trial), view(*best)));
        };
        if (passesConfirmed(trial, target) && (!best || wins())) {
            best = trial;
        }
    }
    return best;
}

Trial Archive::mostConfident(double tolerance) const
{
    return mostConfidentWithin(Domain::unbounded, tolerance);
}

Trial Archive::bestWithin(double budget, double tolerance)
{
    Trial best = mostConfidentWithin(budget, tolerance);
    for (; !isConfirmed(best); best = mostConfidentWithin(budget, tolerance)) {
        confirm(best);
    }
    return best;
}

Trial Archive::mostConfidentWithin(double budget, double tolerance) const
{
    double highest = ConfidenceSource::undefined;
    for (const Entry& own : m_entries) {
        highest = isCheaper(budget, own.cost) ? highest : std::max(highest, own.confidence.value);
    }
    std::optional<Trial> best;
    for (std::uint32_t number = 0; number < size(); ++number) {
        const Trial trial{number};
        if (confidence(trial).value >= highest - tolerance && (!best || isBetter(trial, *best))) {
            best = trial;
        }
    }
    return *best;
}

std::vector<Trial> Archive::front(bool confirmedOnly) const
{
    std::vector<Trial> result;
    for (const Trial trial : candidates(0)) {
        if (confirmedOnly && !isConfirmed(trial)) {
            continue;
        }
        if (!result.empty() && isBetter(trial, result.back())) {
            result.back() = trial;
        } else if (result.empty() ||
                   confidence(trial).value > confidence(result.back()).value + rounding) {
            result.push_back(trial);
        }
    }
    return result;
}

} // namespace icr
