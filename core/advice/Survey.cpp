#include "core/advice/Survey.h"

#include "core/advice/FarPeople.h"
#include "core/recourse/RecourseSearch.h"

#include <algorithm>

namespace icr {
namespace {

using Way = AdvisableChange::Way;
/// For each person whom a kind of step helps: the value that helps them most.
using HelpedPeople = std::map<std::pair<NodeId, Way>, std::vector<double>>;

constexpr std::size_t surveyedPeople = 30;
constexpr double usualTarget = 0.9;

/// Every level, or a few places on each side up to four standard deviations or the bound.
std::vector<Move> movesToTry(const Axis& axis)
{
    std::vector<Move> moves;
    for (const Move end : {axis.lowest(), axis.highest()}) {
        const auto far = static_cast<Move>(
            std::min<double>(std::abs(end), axis.unordered() ? maxLevels : 4 * axis.spread()));
        for (Move length = far; length > 0;
             length -= axis.unordered() ? 1 : std::max(1, (far + 2) / 3)) {
            moves.push_back(end > 0 ? length : -length);
        }
    }
    return moves;
}

/// Those that take a number no further than into the middle half of everyone. An aim that needs
/// more would send most people to the ends of their ranges.
std::vector<Move> moderateMoves(const Axis& axis, const Context& context)
{
    std::vector<Move> moves = movesToTry(axis);
    if (!hasLevels(context.model.kind(axis.node()))) {
        const EmpiricalCdf& cdf = (*context.cdfs)[axis.node()];
        const Move lowest = std::min(0, axis.nearest(cdf.quantile(0.25)));
        const Move highest = std::max(0, axis.nearest(cdf.quantile(0.75)));
        std::ranges::for_each(moves, [&](Move& own) { own = std::clamp(own, lowest, highest); });
    }
    return moves;
}

/// Counts what helps the person, and returns their chance before and after the best moderate plan.
std::pair<double, double> tryPerson(Forecast& forecast, HelpedPeople& helped,
                                    const std::stop_token& stop)
{
    constexpr double leastCut = 0.02;
    const Context& context = forecast.context();
    const ActionSpace space = actionSpaceOf(forecast, Method::IcrIndividual);
    ConfidenceSource source({{&forecast, Method::IcrIndividual}},
                            context.evidence ? context.evidence->clashes(context, space)
                                             : std::vector<Clash>(),
                            nullptr);
    Archive archive(source, space);
    const auto chanceOf = [&](Trial trial) { return archive.confidence(trial).value; };
    const double before = chanceOf(Trial::Nothing);
    Trial best = Trial::Nothing;
    const auto attempt = [&](Trial from, std::size_t at, Move move) {
        Moves moves = archive.moves(from);
        moves[at] = move;
        return space.withinCap(moves) && !stop.stop_requested() ? archive.evaluate(moves)
                                                                : Trial::Nothing;
    };
    for (std::size_t at = 0; at < space.size(); ++at) {
        const Axis& axis = space.axes()[at];
        std::map<Way, std::pair<double, double>> ways;
        for (const Move move : movesToTry(axis)) {
            const Way way = axis.unordered() ? Way::Other : move > 0 ? Way::Up : Way::Down;
            if (const Trial trial = attempt(Trial::Nothing, at, move);
                (!ways.contains(way) || (axis.unordered() && chanceOf(trial) > ways[way].first)) &&
                chanceOf(trial) - before > leastCut * (1 - before) && !archive.strikeOut(trial)) {
                ways[way] = {chanceOf(trial), axis.value(move)};
            }
        }
        for (const auto& [way, step] : ways) {
            helped[{axis.node(), way}].push_back(step.second);
        }
    }
    // The best single step comes first, and the others join it.
    for (const bool joins : {false, true}) {
        for (std::size_t at = 0; at < space.size(); ++at) {
            for (const Move move : moderateMoves(space.axes()[at], context)) {
                const Trial trial = attempt(joins ? best : Trial::Nothing, at, move);
                best = chanceOf(trial) > chanceOf(best) && !archive.strikeOut(trial) ? trial : best;
            }
        }
    }
    return {before, chanceOf(best)};
}

void chooseAim(Survey& survey, std::span<const std::pair<double, double>> chances)
{
    const auto count = [&](const auto& holds) {
        return static_cast<std::size_t>(std::ranges::count_if(
            chances, [&](const auto& own) { return holds(own.first, own.second); }));
    };
    const auto isWithinReach = [&] { return 5 * survey.reaching >= 4 * survey.tried; };
    survey.reaching = count([](double, double best) { return best >= usualTarget; });
    if (isWithinReach() &&
        2 * count([](double before, double) { return before < usualTarget; }) > survey.tried) {
        return;
    }
    for (const double cut : {0.5, 0.3, 0.2, 0.1}) {
        survey.aim = {Aim::Kind::RiskCut, cut};
        survey.reaching = count(
            [cut](double before, double best) { return best - before >= cut * (1 - before); });
        if (isWithinReach()) {
            return;
        }
    }
}

} // namespace

Survey surveyAdvice(const Scenario& scenario, const std::stop_token& stop)
{
    const std::vector<Person> people = scenario.rejected();
    const std::size_t count = std::min(people.size(), surveyedPeople);
    HelpedPeople helped;
    std::vector<std::pair<double, double>> chances;
    for (std::size_t at = 0; at < count && !stop.stop_requested(); ++at) {
        const Values& person = people[at * people.size() / count].values;
        if (auto forecast = Forecast::of(scenario.context, person);
            forecast && checkWithinTable(person, scenario.context)) {
            chances.push_back(tryPerson(*forecast, helped, stop));
        }
    }
    Survey survey{.tried = chances.size()};
    for (const auto& entry : helped) {
        const std::vector<double>& values = entry.second;
        const auto [node, way] = entry.first;
        const double commonest = std::ranges::max(
            values, {}, [&](double value) { return std::ranges::count(values, value); });
        survey.changes.push_back({node, way, values.size(),
                                  way == Way::Other ? commonest
                                  : way == Way::Up  ? std::ranges::max(values)
                                                    : std::ranges::min(values)});
    }
    std::ranges::stable_sort(survey.changes, std::greater(), &AdvisableChange::helped);
    chooseAim(survey, chances);
    return survey;
}

void takeAim(Project& project, const Survey& survey)
{
    if (!survey.changes.empty()) {
        project.target = usualTarget;
        project.aim = survey.aim;
    }
}

Project withReachableAim(Project project, const std::stop_token& stop)
{
    if (const auto scenario = prepare(project, stop)) {
        takeAim(project, surveyAdvice(*scenario, stop));
    }
    return project;
}

std::string describe(const AdvisableChange& change, const Model& model, std::string_view name,
                     std::span<const std::string> levels)
{
    const bool rises = change.way == Way::Up;
    const auto level = [&](std::size_t code) {
        return levels.empty() ? model.format(change.node, static_cast<double>(code)) : levels[code];
    };
    if (model.kind(change.node) == ValueKind::Binary) {
        return fmt::format("change {} from {} to {}", name, level(rises ? 0 : 1),
                           level(rises ? 1 : 0));
    }
    return change.way == Way::Other
               ? fmt::format("change {}, mostly to {}", name,
                             level(static_cast<std::size_t>(change.value)))
               : fmt::format("{} {}, as far as {}", rises ? "raise" : "lower", name,
                             hasLevels(model.kind(change.node))
                                 ? level(static_cast<std::size_t>(change.value))
                                 : model.format(change.node, change.value, 4));
}

std::string describeReach(const Survey& survey)
{
    return fmt::format("{} of {} rejected people who were tried can {}", survey.reaching,
                       survey.tried,
                       !survey.aim ? fmt::format("reach a chance of {:.0f}%", 100 * usualTarget)
                       : survey.aim->value == 0.5
                           ? "halve their risk"
                           : fmt::format("cut their risk by {:.0f}%", 100 * survey.aim->value));
}

std::string explainAim(const Survey& survey)
{
    return describeReach(survey) +
           (2 * survey.reaching > survey.tried
                ? " with moderate values, so that is the project's aim."
                : ". The project aims at that, since a smaller aim would mean little.");
}

Permission permissionWithout(const AdvisableChange& change, const Survey& survey)
{
    return std::ranges::count(survey.changes, change.node, &AdvisableChange::node) < 2
               ? Permission::Locked
           : change.way == Way::Up ? Permission::Down
                                   : Permission::Up;
}

} // namespace icr
