#include "core/model/HiddenPoints.h"

#include "core/base/DiagnosticWords.h"
#include "core/base/Text.h"
#include "core/kernels/Kernels.h"
#include "core/model/Distribution.h"
#include "core/model/ModelState.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace icr {

namespace {

constexpr std::size_t mostHiddenValues = 60;
constexpr std::size_t mostHiddenCombinations = 256;

using HiddenScores = std::array<double, maxHidden>;

} // namespace

/// Maps a grid onto the normal scores of the hidden numbers: centre + lower * place.
struct GridFrame {
    HiddenScores centre{};
    std::array<HiddenScores, maxHidden> lower{{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}};

    HiddenScores at(const HiddenScores& place) const
    {
        HiddenScores scores = centre;
        for (std::size_t i = 0; i < maxHidden; ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                scores[i] += lower[i][j] * place[j];
            }
        }
        return scores;
    }

    GridFrame followedBy(const GridFrame& inner) const
    {
        GridFrame both{at(inner.centre), {}};
        for (std::size_t i = 0; i < maxHidden; ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                for (std::size_t k = j; k <= i; ++k) {
                    both.lower[i][j] += lower[i][k] * inner.lower[k][j];
                }
            }
        }
        return both;
    }
};

struct GridPoint {
    HiddenScores place{};
    /// Its weight is a logarithm.
    Completion point;
};

namespace {

double highestWeight(const std::vector<GridPoint>& grid)
{
    return std::ranges::max(grid, {}, [](const GridPoint& own) { return own.point.weight; })
        .point.weight;
}

/// The mean of the places, and the Cholesky factor of their covariance with `blur` squared added to
/// each variance.
GridFrame momentsOf(const std::vector<GridPoint>& grid, std::size_t size, double blur)
{
    const double highest = highestWeight(grid);
    const auto meanOf = [&](const auto& quantity) {
        double sum = 0;
        double total = 0;
        for (const auto& [place, point] : grid) {
            const double weight = std::exp(point.weight - highest);
            sum += weight * quantity(place);
            total += weight;
        }
        return sum / total;
    };
    GridFrame frame;
    for (std::size_t i = 0; i < size; ++i) {
        frame.centre[i] = meanOf([&](const HiddenScores& place) { return place[i]; });
        for (std::size_t j = 0; j <= i; ++j) {
            double left = meanOf([&](const HiddenScores& place) {
                return (place[i] - frame.centre[i]) * (place[j] - frame.centre[j]);
            });
            for (std::size_t k = 0; k < j; ++k) {
                left -= frame.lower[i][k] * frame.lower[j][k];
            }
            frame.lower[i][j] =
                i == j ? std::sqrt(std::max(left, 0.0) + blur * blur) : left / frame.lower[j][j];
        }
    }
    return frame;
}

} // namespace

HiddenIntegrator::HiddenIntegrator(const Model& model, const Values& person,
                                   const Unknowns& unknowns, const NodeSet& unseen)
    : m_model(model), m_state(model), m_unknown(unknowns.nodes)
{
    m_state.load(withCodes(model, person));
    for (const NodeId node : model.features()) {
        if (!unseen[node] && !unknowns.idle[node] &&
            (model.hasHiddenCause(node) || model.graph().hasEdge({model.outcome(), node}))) {
            m_witnesses.push_back(node);
        }
    }
}

Result<std::vector<Completion>> HiddenIntegrator::allPoints()
{
    std::vector<Completion> starts{{std::vector<double>(m_model.hidden().size())}};
    for (std::size_t at = 0; at < m_model.hidden().size(); ++at) {
        const NodeId node = m_model.hidden()[at];
        const auto parameters = m_state.parameters(node);
        ICR_TRY(parameters);
        m_laws.emplace_back(parameters->begin(), parameters->end());
        const std::set<double> values = fewValuesOf(at);
        if (values.empty()) {
            m_numbers.push_back(at);
            continue;
        }
        for (const Completion& start : std::exchange(starts, {})) {
            for (const double value : values) {
                starts.push_back(start);
                starts.back().values[at] = value;
                starts.back().weight += m_model.mechanism(node).logLikelihood(m_laws[at], value);
            }
        }
        if (starts.size() > mostHiddenCombinations) {
            return fail("with {}, the hidden variables have more than {} combinations of levels",
                        quote(m_model.name(node)), mostHiddenCombinations);
        }
    }
    std::vector<Completion> points;
    for (const Completion& start : starts) {
        for (GridPoint& own : settledGrid(start)) {
            points.push_back(std::move(own.point));
        }
    }
    return points;
}

double HiddenIntegrator::valueAt(std::size_t at, double score) const
{
    const Mechanism& mechanism = m_model.mechanism(m_model.hidden()[at]);
    const double share = std::clamp(Distribution().cumulative(score), 1e-15, 1 - 1e-15);
    double room = 0;
    return mechanism.recompute(nullptr, m_laws[at], Lanes::of(mechanism.prepareDraw(share)),
                               {&room, 1})[0];
}

std::set<double> HiddenIntegrator::fewValuesOf(std::size_t at) const
{
    std::set<double> values;
    const std::size_t levels = m_model.levels(m_model.hidden()[at]).size();
    while (values.size() < levels) {
        values.insert(static_cast<double>(values.size()));
    }
    const auto rises = [&](double score) {
        return valueAt(at, score) != valueAt(at, score + 1e-4);
    };
    if (levels > 0 || (rises(0.1) && rises(0.2))) {
        return values;
    }
    for (int step = -125; step <= 125; ++step) {
        values.insert(valueAt(at, step / 25.0));
    }
    return values.size() <= mostHiddenValues ? values : std::set<double>();
}

std::vector<GridPoint> HiddenIntegrator::settledGrid(const Completion& start)
{
    constexpr std::array<int, maxHidden + 1> reaches{0, 15, 7, 3, 2};
    constexpr std::array<double, maxHidden + 1> spacings{1, 0.34, 0.7, 1.3, 1.65};
    const std::size_t size = m_numbers.size();
    GridFrame frame;
    std::vector<GridPoint> grid = gridIn(frame, start, reaches[size], spacings[size]);
    for (int round = 0; round < 12 && size > 0; ++round) {
        double spacing = spacings[size];
        if (!std::isfinite(highestWeight(grid)) && size == 1) {
            // Bounded noise may allow only a narrow range.
            spacing /= 32;
            grid = gridIn(frame, start, 32 * reaches[size], spacing);
        }
        if (!std::isfinite(highestWeight(grid))) {
            break;
        }
        const GridFrame found = momentsOf(grid, size, spacing / 4);
        bool covers = spacing == spacings[size];
        for (std::size_t i = 0; i < size; ++i) {
            covers = covers && std::abs(found.centre[i]) < 0.6 && found.lower[i][i] > 0.75 &&
                     found.lower[i][i] < 1.2;
        }
        if (covers) {
            break;
        }
        frame = frame.followedBy(found);
        grid = gridIn(frame, start, reaches[size], spacings[size]);
    }
    return grid;
}

std::vector<GridPoint> HiddenIntegrator::gridIn(const GridFrame& frame, const Completion& start,
                                                int reach, double spacing)
{
    std::vector<GridPoint> grid{{{}, start}};
    for (std::size_t i = 0; i < m_numbers.size(); ++i) {
        for (const GridPoint& own : std::exchange(grid, {})) {
            for (int step = -reach; step <= reach; ++step) {
                grid.emplace_back(own).place[i] = step * spacing;
            }
        }
    }
    for (auto& [place, point] : grid) {
        const HiddenScores scores = frame.at(place);
        for (std::size_t i = 0; i < m_numbers.size(); ++i) {
            point.values[m_numbers[i]] = valueAt(m_numbers[i], scores[i]);
            point.weight += std::log(spacing * frame.lower[i][i]) - scores[i] * scores[i] / 2;
        }
        point = weighed(std::move(point));
    }
    return grid;
}

Completion HiddenIntegrator::weighed(Completion point)
{
    for (std::size_t at = 0; at < point.values.size(); ++at) {
        m_state.set(m_unknown[at], Lanes::of(point.values[at]));
    }
    std::array<double, 2> logs{};
    for (std::size_t code = 0; code < logs.size(); ++code) {
        m_state.set(m_model.outcome(), Lanes::of(static_cast<double>(code)));
        logs[code] = logLikelihood(m_model.outcome());
        for (const NodeId node : m_witnesses) {
            logs[code] += logLikelihood(node);
        }
    }
    const auto [low, high] = std::ranges::minmax(logs);
    point.weight +=
        std::isfinite(high) ? high + std::log1p(std::exp(low - high)) : -Domain::unbounded;
    point.favourable = std::isfinite(high) ? sigmoid(logs[1] - logs[0]) : 0;
    return point;
}

double HiddenIntegrator::logLikelihood(NodeId node)
{
    const auto parameters = m_state.parameters(node);
    return parameters ? m_model.mechanism(node).logLikelihood(*parameters, m_state.lanes()[node][0])
                      : -Domain::unbounded;
}

Result<std::vector<Completion>> HiddenIntegrator::quadrature()
{
    auto points = allPoints();
    ICR_TRY(points);
    const double highest = std::ranges::max(*points, {}, &Completion::weight).weight;
    if (!std::isfinite(highest)) {
        return refuse(DiagnosticCode::ImpossibleUnderHidden,
                      {m_model.name(m_model.hidden().front())});
    }
    // The grids of three and four numbers are good to about a thousandth.
    const double least = highest + std::log(m_numbers.size() < 3 ? 1e-6 : 2e-4);
    std::erase_if(*points, [&](const Completion& point) { return point.weight < least; });
    double total = 0;
    for (Completion& point : *points) {
        total += point.weight = std::exp(point.weight - highest);
    }
    std::ranges::for_each(*points, [&](Completion& point) { point.weight /= total; });
    return points;
}

} // namespace icr
