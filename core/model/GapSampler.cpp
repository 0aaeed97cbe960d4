#include "core/model/GapSampler.h"

#include "core/kernels/Kernels.h"
#include "core/model/Mechanism.h"
#include "core/model/Sampling.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <ranges>

namespace icr {
namespace {

/// Stands for the logarithm of 0, so that two impossible values can be compared.
constexpr double impossibleLog = -1e100;

/// One in each of as many equal parts of the unit interval, in a random order.
std::vector<double> stratifiedUniforms(std::size_t count, Random& random)
{
    std::vector<double> uniforms(count);
    for (std::size_t at = 0; at < count; ++at) {
        uniforms[at] = std::min(
            (static_cast<double>(at) + random.uniform()) / static_cast<double>(count), 1 - 0x1p-53);
    }
    random.shuffle(uniforms);
    return uniforms;
}

/// So that the order of the variables has no part in what is drawn.
std::vector<NodeId> byName(const Model& model)
{
    std::vector<NodeId> nodes = model.order();
    std::ranges::sort(nodes, {}, [&](NodeId node) { return model.name(node); });
    return nodes;
}

/// Where the equation is defined, calls `use(lane, parameters)` for each of the lanes.
template <class Use>
void inLanes(const Mechanism& mechanism, Parameters all, std::size_t count,
             std::span<const std::size_t> lanes, Use use)
{
    const bool flawless = !mechanism.flaw(all, count);
    std::vector<Lanes> own(all.size());
    for (const std::size_t lane : lanes) {
        std::ranges::transform(all, own.begin(),
                               [lane](Lanes one) { return Lanes::of(one[lane]); });
        if (flawless || !mechanism.flaw(own, 1)) {
            use(lane, Parameters(own));
        }
    }
}

} // namespace

/// Some rows that all have a gap in one variable.
class GapSampler::Batch {
public:
    Batch(GapSampler& sampler, const Model& model, NodeId node, std::span<const std::size_t> rows)
        : m_sampler(sampler), m_model(model), m_rows(rows), m_lanes(model.size())
    {
        m_parts.push_back({node, std::vector<std::size_t>(rows.size())});
        std::iota(m_parts[0].drawn.begin(), m_parts[0].drawn.end(), std::size_t{0});
        gather(m_parts[0]);
    }

    void drawGivenCauses(Random& random)
    {
        Part& own = m_parts.front();
        draw(own, parametersOf(own), random);
        for (const std::size_t lane : own.drawn) {
            // Where the equation is not defined, any value of the domain will do to start from.
            own.kept[lane] = m_model.domain(own.node).nearest(
                std::isfinite(own.tried[lane]) ? own.tried[lane] : 0);
        }
        store();
    }

    /// With the other roots, which come later in the model's order and are gaps in the same rows.
    void move(double moves, Seed seed, std::span<const NodeId> roots = {})
    {
        addFollowers(roots);
        // A rare level is tried as often as any other, and so its own chance is weighed too.
        for (Part& part : m_parts) {
            if (&part == &m_parts.front() || std::ranges::count(roots, part.node) > 0) {
                part.levels = m_model.levels(part.node).size();
                part.weighed = part.levels > 0 ? part.drawn : part.weighed;
            }
        }
        weighWhatIsKept();
        const double wanted = moves * static_cast<double>(m_rows.size());
        double made = 0;
        for (std::uint64_t turn = 0; made < wanted && static_cast<double>(turn) < 12 * moves;
             ++turn) {
            const Seed ofTurn = derive(seed, turn);
            for (Part& part : m_parts) {
                Random random(derive(ofTurn, streamOf(m_model.name(part.node))));
                if (part.levels > 0) {
                    std::ranges::generate(
                        part.tried, [&] { return static_cast<double>(random.below(part.levels)); });
                } else if (!part.drawn.empty()) {
                    draw(part, parametersOf(part), random);
                }
                weigh(part);
            }
            made += judge(Random(ofTurn));
        }
        store();
    }

    void wander(int moves, Random& random)
    {
        Part& own = m_parts.front();
        own.weighed = own.drawn;
        for (const NodeId child : m_model.graph().children(own.node)) {
            if (m_sampler.m_cells[child][m_rows.front()] <= Cell::Informed) {
                gather(m_parts.emplace_back(Part{.node = child, .weighed = own.drawn}));
            }
        }
        weighWhatIsKept();
        // A value at an end of the domain has a chance, and the others a density.
        const auto isInside = [domain = m_model.domain(own.node)](double value) {
            return value > domain.min && value < domain.max;
        };
        for (int turn = 0; turn < moves; ++turn) {
            for (const std::size_t lane : own.drawn) {
                const double from = own.kept[lane];
                const double ahead = own.kept[random.below(m_rows.size())];
                const double to = from + (ahead - own.kept[random.below(m_rows.size())]);
                own.tried[lane] = isInside(from) && isInside(to) ? to : from;
            }
            std::ranges::for_each(m_parts, [this](Part& part) { weigh(part); });
            judge(Random(Seed{random.bits()}));
        }
        store();
    }

private:
    /// A variable that a move reaches in some lanes.
    struct Part {
        NodeId node;
        std::vector<std::size_t> drawn;
        std::vector<std::size_t> weighed;
        std::vector<double> kept;
        std::vector<double> tried;
        std::vector<double> keptLogs;
        std::vector<double> triedLogs;
        Program::Workspace workspace;
        /// Unless it is drawn by its own law.
        std::size_t levels = 0;
    };

    std::vector<double> valuesOf(NodeId node) const
    {
        std::vector<double> values(m_rows.size());
        std::ranges::transform(m_rows, values.begin(),
                               [&](std::size_t row) { return m_sampler.m_columns[node][row]; });
        return values;
    }

    void gather(Part& part)
    {
        part.tried = part.kept = valuesOf(part.node);
        part.triedLogs.resize(m_rows.size());
        m_lanes[part.node] = {part.tried.data()};
        for (const NodeId parent : m_model.graph().parents(part.node)) {
            if (!m_lanes[parent].varies()) {
                m_lanes[parent] = {m_inputs.emplace_back(valuesOf(parent)).data()};
            }
        }
    }

    void addFollowers(std::span<const NodeId> roots)
    {
        std::vector<char> reached(m_rows.size());
        for (const NodeId node : m_model.order()) {
            std::ranges::fill(reached, std::ranges::count(roots, node) > 0 ? 1 : 0);
            for (const Part& cause : m_parts) {
                if (m_model.graph().hasEdge({cause.node, node})) {
                    std::ranges::for_each(cause.drawn,
                                          [&](std::size_t lane) { reached[lane] = 1; });
                }
            }
            Part part{node};
            for (std::size_t lane = 0; lane < reached.size(); ++lane) {
                if (const Cell cell = m_sampler.m_cells[node][m_rows[lane]];
                    reached[lane] != 0 && cell <= Cell::Informed) {
                    (cell == Cell::Known ? part.weighed : part.drawn).push_back(lane);
                }
            }
            if (!part.drawn.empty() || !part.weighed.empty()) {
                gather(m_parts.emplace_back(std::move(part)));
            }
        }
    }

    Parameters parametersOf(Part& part)
    {
        return m_model.mechanism(part.node).program().run(m_lanes, m_rows.size(), part.workspace);
    }

    /// A lane for which the equation is not defined gets a gap.
    void draw(Part& part, Parameters parameters, Random& random)
    {
        const Mechanism& mechanism = m_model.mechanism(part.node);
        const std::vector<double> uniforms = stratifiedUniforms(part.drawn.size(), random);
        std::vector<double> draws(m_rows.size(), mechanism.prepareDraw(0.5));
        for (std::size_t at = 0; at < uniforms.size(); ++at) {
            draws[part.drawn[at]] = mechanism.prepareDraw(uniforms[at]);
        }
        Scratch room;
        if (!mechanism.flaw(parameters, m_rows.size())) {
            const Lanes values =
                mechanism.recompute(nullptr, parameters, {draws.data()}, room.first(m_rows.size()));
            std::ranges::for_each(part.drawn,
                                  [&](std::size_t lane) { part.tried[lane] = values[lane]; });
            return;
        }
        std::ranges::for_each(part.drawn, [&](std::size_t lane) { part.tried[lane] = gap; });
        inLanes(mechanism, parameters, m_rows.size(), part.drawn,
                [&](std::size_t lane, Parameters own) {
                    part.tried[lane] =
                        mechanism.recompute(nullptr, own, Lanes::of(draws[lane]), room.first(1))[0];
                });
    }

    void weigh(Part& part)
    {
        if (part.weighed.empty()) {
            return;
        }
        const Mechanism& mechanism = m_model.mechanism(part.node);
        std::ranges::for_each(part.weighed,
                              [&](std::size_t lane) { part.triedLogs[lane] = impossibleLog; });
        inLanes(mechanism, parametersOf(part), m_rows.size(), part.weighed,
                [&](std::size_t lane, Parameters own) {
                    part.triedLogs[lane] =
                        std::max(impossibleLog, mechanism.logLikelihood(own, part.tried[lane]));
                });
    }

    void weighWhatIsKept()
    {
        for (Part& part : m_parts) {
            weigh(part);
            part.keptLogs = part.triedLogs;
        }
    }

    /// Keeps what was tried in some lanes, and returns how many they are.
    double judge(Random random)
    {
        std::vector<double> gains(m_rows.size(), 0);
        for (const Part& part : m_parts) {
            for (const std::size_t lane : part.weighed) {
                gains[lane] += part.triedLogs[lane] - part.keptLogs[lane];
            }
            for (const std::size_t lane : part.drawn) {
                gains[lane] = std::isfinite(part.tried[lane]) ? gains[lane] : gap;
            }
        }
        double count = 0;
        for (std::size_t lane = 0; lane < gains.size(); ++lane) {
            if (const double uniform = random.uniform();
                gains[lane] >= 0 || uniform < std::exp(gains[lane])) {
                ++count;
                for (Part& part : m_parts) {
                    part.kept[lane] = part.tried[lane];
                    part.keptLogs[lane] = part.triedLogs[lane];
                }
            }
        }
        return count;
    }

    void store()
    {
        for (const Part& part : m_parts) {
            for (const std::size_t lane : part.drawn) {
                m_sampler.m_columns[part.node][m_rows[lane]] = part.kept[lane];
            }
        }
    }

    GapSampler& m_sampler;
    const Model& m_model;
    std::span<const std::size_t> m_rows;
    /// Causes first.
    std::deque<Part> m_parts;
    std::deque<std::vector<double>> m_inputs;
    PerNode<Lanes> m_lanes;
};

GapSampler::GapSampler(const Model& model, PerNode<std::vector<double>> columns, Seed seed)
    : m_columns(std::move(columns)), m_cells(model.size()), m_seed(seed)
{
    for (const NodeId node : model.order() | std::views::reverse) {
        const std::optional<double> code = model.definition(node).notApplicable;
        for (std::size_t row = 0; row < m_columns[node].size(); ++row) {
            double& value = m_columns[node][row];
            const auto informs = [&](NodeId child) {
                return m_cells[child][row] <= Cell::Informed;
            };
            m_cells[node].push_back(!isGap(value) ? Cell::Known
                                    : code        ? Cell::NotApplicable
                                    : std::ranges::any_of(model.graph().children(node), informs)
                                        ? Cell::Informed
                                        : Cell::Uninformed);
            value = isGap(value) ? code.value_or(0) : value;
        }
    }
    drawForward(model, true);
}

std::vector<std::size_t> GapSampler::rowsWith(NodeId node, bool informed, bool uninformed) const
{
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < m_cells[node].size(); ++row) {
        if (const Cell cell = m_cells[node][row];
            (informed && cell == Cell::Informed) || (uninformed && cell == Cell::Uninformed)) {
            rows.push_back(row);
        }
    }
    return rows;
}

Random GapSampler::streamFor(const Model& model, NodeId node) const
{
    return Random(derive(m_seed, streamOf(model.name(node))));
}

void GapSampler::drawForward(const Model& model, bool informedToo)
{
    for (const NodeId node : model.order()) {
        const std::vector<std::size_t> rows = rowsWith(node, informedToo, true);
        Random random = streamFor(model, node);
        for (std::size_t first = 0; first < rows.size(); first += batchSize) {
            Batch(*this, model, node,
                  std::span(rows).subspan(first, std::min(batchSize, rows.size() - first)))
                .drawGivenCauses(random);
        }
    }
    m_seed = derive(m_seed, 0);
}

void GapSampler::leap(const Model& model, double moves)
{
    std::vector<NodeId> roots;
    std::ranges::copy_if(model.order(), std::back_inserter(roots), [&](NodeId node) {
        return node != model.outcome() &&
               std::ranges::count(m_cells[node], Cell::Informed) == std::ssize(m_cells[node]);
    });
    if (roots.size() < 2) {
        return;
    }
    const std::vector<std::size_t> rows = rowsWith(roots.front(), true, false);
    Random random = streamFor(model, roots.front());
    for (std::size_t first = 0; first < rows.size(); first += batchSize) {
        Batch(*this, model, roots.front(),
              std::span(rows).subspan(first, std::min(batchSize, rows.size() - first)))
            .move(moves, Seed{random.bits()}, std::span(roots).subspan(1));
    }
    m_seed = derive(m_seed, 2);
}

void GapSampler::wander(const Model& model, int moves)
{
    for (const NodeId node : byName(model)) {
        const std::vector<std::size_t> rows = rowsWith(node, model.levels(node).empty(), false);
        Random random = streamFor(model, node);
        for (std::size_t first = 0; first < rows.size(); first += batchSize) {
            Batch(*this, model, node,
                  std::span(rows).subspan(first, std::min(batchSize, rows.size() - first)))
                .wander(moves, random);
        }
    }
    m_seed = derive(m_seed, 3);
}

void GapSampler::advance(const Model& model, double moves, const std::stop_token& stop)
{
    for (const NodeId node : byName(model)) {
        const std::vector<std::size_t> rows = rowsWith(node, true, false);
        Random random = streamFor(model, node);
        for (std::size_t first = 0; first < rows.size() && !stop.stop_requested();
             first += batchSize) {
            Batch(*this, model, node,
                  std::span(rows).subspan(first, std::min(batchSize, rows.size() - first)))
                .move(moves, Seed{random.bits()});
        }
    }
    m_seed = derive(m_seed, 1);
    drawForward(model, false);
}

} // namespace icr
