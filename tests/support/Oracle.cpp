#include "tests/support/Oracle.h"

#include "core/classifier/RandomForest.h"

#include <numbers>

namespace icr::test {
namespace {

constexpr std::size_t mostDraws = 1 << 16;

double halton(std::size_t index, std::size_t base)
{
    double result = 0;
    for (double weight = 1; index > 0; index /= base) {
        weight /= static_cast<double>(base);
        result += weight * static_cast<double>(index % base);
    }
    return result;
}

double plainDensity(const PlainNoise& noise, double x)
{
    const auto [law, first, second] = noise;
    if (law == PlainNoise::Law::Normal) {
        return std::exp(-x * x / (2 * first * first)) / (first * std::sqrt(2 * std::numbers::pi));
    }
    if (law == PlainNoise::Law::Uniform) {
        return x >= 0 && x <= 1 ? 1 : 0;
    }
    double chance = x < 0 ? 0 : std::pow(second / (1 + second), first);
    for (int count = 0; count < x; ++count) {
        chance *= (first + count) / ((count + 1) * (1 + second));
    }
    return chance;
}

double plainQuantile(const PlainNoise& noise, double u)
{
    double x = 0;
    if (noise.law == PlainNoise::Law::Normal) {
        // Newton's method, which cannot overshoot when it starts at the inflection point.
        for (double miss = u - 0.5; std::abs(miss) > 1e-13;) {
            x += miss / plainDensity({}, x);
            miss = u - std::erfc(-x / std::numbers::sqrt2) / 2;
        }
        return noise.first * x;
    }
    if (noise.law == PlainNoise::Law::Uniform) {
        return u;
    }
    for (double chance = plainDensity(noise, 0); u > chance; ++x) {
        u -= chance;
        chance *= (noise.first + x) / ((x + 1) * (1 + noise.second));
    }
    return x;
}

} // namespace

Oracle::Oracle(const PlainModel& model, const Context& context)
    : m_model(model), m_context(context), m_outcome(indexOf(context.model.outcome())),
      m_slopes(model.variables.size()), m_noise(model.variables.size())
{
    const auto logOdds = [&](std::size_t at, double value) {
        Values row(m_slopes.size());
        row[nodeAt(at)] = value;
        const double score = context.classifier->scoreOf(row);
        return std::log(score / (1 - score));
    };
    m_intercept = logOdds(0, 0);
    for (std::size_t at = 0; at < m_slopes.size(); ++at) {
        for (std::size_t level = 1; level < m_slopes[at].size(); ++level) {
            m_slopes[at][level] = logOdds(at, static_cast<double>(level)) - m_intercept;
        }
    }
}

double Oracle::noiseOf(std::size_t at)
{
    constexpr std::array<std::size_t, 12> primes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    std::vector<double>& noise = m_noise[at];
    while (noise.size() <= m_draw) {
        const double uniform = halton(noise.size() + 1, primes.at(at));
        noise.push_back(plainQuantile(m_model.variables[at].noise, uniform));
    }
    return noise[m_draw];
}

void Oracle::setPerson(const Values& person)
{
    m_person.assign(person.begin(), person.end());
    m_person[m_outcome] = 0;
}

double Oracle::favourable() const
{
    return posterior(std::vector<bool>(m_person.size(), false));
}

double Oracle::posterior(const std::vector<bool>& unseen) const
{
    std::array<double, 2> weights{1, 1};
    PlainRow row = m_person;
    for (std::size_t y = 0; y < 2; ++y) {
        row[m_outcome] = static_cast<double>(y);
        for (std::size_t at = m_outcome; at < row.size(); ++at) {
            const PlainVariable& variable = m_model.variables[at];
            if (at == m_outcome ||
                (!unseen[at] && std::ranges::count(variable.parents, m_outcome) > 0)) {
                weights[y] *= variable.chances
                                  ? variable.chances(row)[static_cast<std::size_t>(row[at])]
                                  : plainDensity(variable.noise, row[at] - variable.location(row));
            }
        }
    }
    return weights[1] / (weights[0] + weights[1]);
}

double Oracle::score(const PlainRow& row) const
{
    if (m_model.project.classifier.kind == ClassifierKind::Logistic) {
        double logOdds = m_intercept;
        for (std::size_t at = 0; at < row.size(); ++at) {
            logOdds += m_model.project.variables[at].definition.ordered
                           ? m_slopes[at][1] * row[at]
                           : m_slopes[at][static_cast<std::size_t>(row[at])];
        }
        return 1 / (1 + std::exp(-logOdds));
    }
    const auto& trees = static_cast<const RandomForest&>(*m_context.classifier).trees();
    double sum = 0;
    for (const DecisionTree& tree : trees) {
        const TreeNode* node = tree.data();
        while (node->left != 0) {
            const double x = row[indexOf(node->feature)];
            node =
                &tree[node->left + ((node->byLevel ? x != node->value : x > node->value) ? 1 : 0)];
        }
        sum += node->value;
    }
    return sum / static_cast<double>(trees.size());
}

double Oracle::confidence(const Action& action, Method method, std::optional<double> target)
{
    m_method = method;
    m_before = m_after = m_person;
    m_follows.assign(m_person.size(), false);
    std::vector<bool> unseen = m_follows;
    for (const auto& [node, value] : action) {
        m_after[indexOf(node)] = value;
        unseen[indexOf(node)] = true;
    }
    if (method == Method::Ce) {
        return score(m_after);
    }
    for (std::size_t at = 0; at < unseen.size(); ++at) {
        if (!unseen[at]) {
            unseen[at] = m_follows[at] = std::ranges::any_of(
                m_model.variables[at].parents, [&](std::size_t parent) { return unseen[parent]; });
        }
    }
    const double q = !isForSubpopulation(method) ? favourable()
                     : m_follows[m_outcome]      ? 1
                                                 : posterior(unseen);
    m_drew = false;
    double sum = 0;
    for (m_draw = 0;; ++m_draw) {
        for (const double y : {0.0, 1.0}) {
            m_before[m_outcome] = m_after[m_outcome] = y;
            const double chance = y == 1 ? q : 1 - q;
            sum += chance > 0 ? chance * expectation(0) : 0;
        }
        const auto count = static_cast<double>(m_draw + 1);
        // Three standard errors of independent draws, which Halton points stay far inside.
        const bool clear = target && count >= 16 &&
                           std::abs(sum / count - *target) >
                               3 * std::sqrt(*target * (1 - *target) / count) + 3 / count;
        if (!m_drew || clear || m_draw + 1 == mostDraws) {
            return sum / count;
        }
    }
}

double Oracle::expectation(std::size_t at)
{
    for (; at < (aimsAtImprovement(m_method) ? m_outcome + 1 : m_after.size()); ++at) {
        const PlainVariable& variable = m_model.variables[at];
        if (!m_follows[at]) {
            continue;
        }
        if (variable.chances) {
            return sumOverLevels(at);
        }
        m_drew = isForSubpopulation(m_method);
        m_after[at] = variable.location(m_after) +
                      (m_drew ? noiseOf(at) : m_before[at] - variable.location(m_before));
    }
    return aimsAtImprovement(m_method) ? m_after[m_outcome]
                                       : (score(m_after) >= m_context.threshold ? 1 : 0);
}

/// The levels cut one uniform into intervals, and a person's level confines it to one of them.
double Oracle::sumOverLevels(std::size_t at)
{
    const PlainVariable& variable = m_model.variables[at];
    double low = 0;
    double high = 1;
    if (!isForSubpopulation(m_method)) {
        const PlainVariable::Chances before = variable.chances(m_before);
        const auto seen = static_cast<std::size_t>(m_before[at]);
        for (std::size_t level = 0; level < seen; ++level) {
            low += before[level];
        }
        high = low + before[seen];
    }
    double sum = 0;
    double from = 0;
    double level = 0;
    for (const double chance : variable.chances(m_after)) {
        if (const double overlap = std::min(high, from + chance) - std::max(low, from);
            overlap > 0) {
            m_after[at] = level;
            sum += overlap / (high - low) * expectation(at + 1);
        }
        from += chance;
        ++level;
    }
    return sum;
}

} // namespace icr::test
