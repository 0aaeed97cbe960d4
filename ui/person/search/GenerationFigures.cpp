#include "ui/person/search/GenerationFigures.h"

#include "ui/person/plan/PlanWords.h"
#include "ui/person/search/PersonFigures.h"
#include "ui/widgets/Words.h"

namespace icr::ui {
namespace {

constexpr std::array parentInks{Ink::Ce, Ink::CrIndividual};

Series cloudOf(const QString& name, Ink ink, const SearchProgress& generation,
               const std::function<bool(const RankedAction&)>& belongs)
{
    Series cloud{.name = name, .ink = ink, .marker = Marker::Circle};
    for (const RankedAction& own : generation.contenders) {
        if (belongs(own)) {
            cloud.points.push_back({own.tradeOff.cost, own.tradeOff.confidence});
        }
    }
    cloud.inLegend = !cloud.points.empty();
    return cloud;
}

void addRanks(Figure& figure, const SearchProgress& generation, bool withDropped)
{
    Series& first = figure.series.front();
    first = cloudOf(QObject::tr("Dropped"), Ink::Muted, generation,
                    [&](const RankedAction& own) { return withDropped && !own.survives; });
    first.hollow = true;
    if (generation.contenders.empty()) {
        first = {QObject::tr("Beaten"), Ink::Muted, Stroke::None, Marker::Dot,
                 pointsOf(generation.dominated)};
    }
    figure.series[frontSeries].name = QObject::tr("Rank 1: the front");
    figure.series[frontSeries].points = pointsOf(generation.front);
    thinMarkers(figure.series[frontSeries]);
    const std::array names{QObject::tr("Rank 2"), QObject::tr("Rank 3"),
                           QObject::tr("Rank 4 or worse")};
    constexpr std::array inks{Ink::Good, Ink::CrSubpopulation, Ink::Muted};
    for (std::size_t at = 0; at < names.size(); ++at) {
        figure.series.push_back(
            cloudOf(names[at], inks[at], generation, [&](const RankedAction& own) {
                return own.survives && std::min<std::size_t>(own.rank, names.size()) == at + 1;
            }));
    }
}

void addBreeding(Figure& figure, const Breeding& breeding, bool withChild)
{
    const std::array names{QObject::tr("Parent A"), QObject::tr("Parent B")};
    const auto [cost, confidence] = breeding.tradeOffs.back();
    for (std::size_t at = 0; at < names.size(); ++at) {
        const Datum parent{.x = breeding.tradeOffs[at].cost,
                           .y = breeding.tradeOffs[at].confidence};
        if (parent.y >= 0) {
            figure.series.push_back(
                {names[at], parentInks[at], Stroke::None, Marker::Ring, {parent}});
        }
        if (withChild && confidence >= 0 && parent.y >= 0) {
            figure.series.push_back(
                {{}, parentInks[at], Stroke::Arrow, Marker::None, {parent, {cost, confidence}}});
        }
    }
    if (withChild && confidence >= 0) {
        figure.series.push_back({.name = QObject::tr("Their child"),
                                 .ink = Ink::Danger,
                                 .marker = Marker::Diamond,
                                 .points = {{cost, confidence}},
                                 .weight = 2});
    }
}

QString phaseInWords(GenerationPhase phase)
{
    const std::array sentences{
        QObject::tr("Ranks. No action is both cheaper and surer than one of rank 1. Rank 2 is "
                    "beaten only by rank 1, and so on."),
        QObject::tr("Crossover. Each parent has won a draw of two. Their child takes each variable "
                    "from one of them, or mixes both."),
        QObject::tr("Mutation. A few of the child's variables change at random. Only then is the "
                    "child tried out."),
        QObject::tr("Children. The same is done until there are as many children as parents."),
        QObject::tr("Survival. The best ranks of all stay. Within the last, those stay that stand "
                    "in the widest gaps.")};
    return sentences[static_cast<std::size_t>(phase)];
}

} // namespace

Figure generationFigure(const PersonCase& person, Method method, double target,
                        const MethodRun& run, const SearchProgress& generation,
                        std::optional<GenerationPhase> phase)
{
    using enum GenerationPhase;
    Figure figure = emptyFront(person, method, target, run);
    figure.title = QObject::tr("Generation %1 of %2, %3")
                       .arg(QString::number(generation.generation), shortName(method), person.name);
    phase = phase && (!generation.breeding || generation.contenders.empty()) ? Ranks : phase;
    if (!phase || phase == Ranks || phase == Survivors) {
        addRanks(figure, generation, phase != Ranks);
    } else {
        figure.series = {
            cloudOf(QObject::tr("Parents"), Ink::Muted, generation,
                    [](const RankedAction& own) { return !own.isChild; }),
            cloudOf(QObject::tr("Children"), Ink::Danger, generation,
                    [&](const RankedAction& own) { return own.isChild && phase == Children; })};
    }
    if (phase == Crossover || phase == Mutation) {
        addBreeding(figure, *generation.breeding, phase == Mutation);
    }
    figure.note = phase ? phaseInWords(*phase) : figure.note;
    return figure;
}

Grid breedingGrid(const PersonCase& person, const Breeding& breeding, bool mutated)
{
    std::set<NodeId> nodes;
    for (const Action& action : breeding.actions) {
        std::ranges::transform(action, std::inserter(nodes, nodes.end()), &Change::node);
    }
    Grid grid{{{}},
              {{{.text = QObject::tr("Parent A"), .dot = parentInks[0]}},
               {{.text = QObject::tr("Parent B"), .dot = parentInks[1]}},
               {{QObject::tr("Crossed")}},
               {{QObject::tr("Mutated")}}}};
    for (const NodeId node : nodes) {
        grid.headings.push_back({person.words().heading(node)});
        std::array<QString, 4> values;
        std::ranges::transform(breeding.actions, values.begin(), [&](const Action& action) {
            const auto step = std::ranges::find(action, node, &Change::node);
            return step == action.end() ? QObject::tr("as it is")
                                        : valueInWords(person, node, step->value);
        });
        const auto& [first, second, crossed, last] = values;
        grid.rows[0].push_back({first});
        grid.rows[1].push_back({second});
        grid.rows[2].push_back(
            crossed == first && crossed == second ? Cell{crossed}
            : crossed == first
                ? Cell{.text = QObject::tr("%1 (A)").arg(crossed), .dot = parentInks[0]}
            : crossed == second
                ? Cell{.text = QObject::tr("%1 (B)").arg(crossed), .dot = parentInks[1]}
                : Cell{.text = QObject::tr("%1 (mixed)").arg(crossed), .dot = Ink::Muted});
        grid.rows[3].push_back(!mutated          ? Cell()
                               : last == crossed ? Cell{last}
                                                 : Cell{.text = QObject::tr("%1 (new)").arg(last),
                                                        .dot = Ink::Danger});
    }
    return grid;
}

} // namespace icr::ui
