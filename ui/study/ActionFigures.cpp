#include "ui/study/ActionFigures.h"

#include "ui/study/FigureParts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QObject>

namespace icr::ui {
namespace {

/// More would leave bars too thin to see.
constexpr std::size_t mostVariables = 10;

double shareOf(std::size_t part, std::size_t whole)
{
    return static_cast<double>(part) / static_cast<double>(whole);
}

const ActedOn& actedOnOf(const StudyView& view, std::size_t project, Method method)
{
    return view.report->summaries[project].actedOn[view.armOf(method)];
}

QString countTip(const QString& subject, std::size_t part, std::size_t whole)
{
    return subject + '\n' + QObject::tr("%1 of %2 actions").arg(part).arg(whole);
}

QString targetRemark(const StudyView& view)
{
    return QObject::tr("%1, over all runs.").arg(capitalized(view.goal()));
}

/// Names the methods that have nothing to draw.
QString idleRemark(const StudyView& view)
{
    QStringList idle;
    for (const Method method : view.results().settings.methods) {
        if (actedOnOf(view, *view.project, method).actors == 0) {
            idle << view.nameOf(method);
        }
    }
    return idle.isEmpty() ? QString()
                          : QObject::tr("No bars for %1: nobody acted.").arg(idle.join(", "));
}

/// Those that are changed most, from the bottom of the chart up: non-causes, then causes.
std::vector<NodeId> chartedVariables(const StudyView& view)
{
    const Model& model = view.results().projects[*view.project].model;
    std::vector<NodeId> nodes = model.features();
    std::ranges::stable_sort(nodes, std::greater(), [&](NodeId node) {
        std::size_t changes = 0;
        for (const Method method : view.results().settings.methods) {
            changes += actedOnOf(view, *view.project, method).changed[node];
        }
        return changes;
    });
    nodes.resize(std::min(nodes.size(), mostVariables));
    std::ranges::sort(nodes, {}, [&](NodeId node) {
        return std::pair(model.role(node) == CausalRole::Cause, model.size() - indexOf(node));
    });
    return nodes;
}

Figure variablesOfProject(const StudyView& view)
{
    const std::size_t project = *view.project;
    const Model& model = view.results().projects[project].model;
    const std::vector<Method>& methods = view.results().settings.methods;
    const std::vector<NodeId> nodes = chartedVariables(view);
    Figure figure{studyTitle(view, QObject::tr("variables acted on")),
                  shareAxis(QObject::tr("Share of actions that change it")),
                  {QObject::tr("Variable")}};
    figure.x.min = 0;
    // Each group has a row for its heading above it.
    std::vector<double> rows;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
        const auto isCause = [&](std::size_t of) {
            return model.role(nodes[of]) == CausalRole::Cause;
        };
        rows.push_back(static_cast<double>(figure.y.categories.size()));
        figure.y.categories
            << Vocabulary(view.results().projects[project].project).heading(nodes[at]);
        if (at + 1 == nodes.size() || isCause(at) != isCause(at + 1)) {
            figure.guides.push_back({Qt::Horizontal, rows.back() + 1});
            figure.y.categories << (isCause(at) ? QObject::tr("CAUSES")
                                                : QObject::tr("NON-CAUSES"));
        }
    }
    FigureData data(view.over(Base::Acted), "variable", "changed");
    for (std::size_t place = 0; place < methods.size(); ++place) {
        const ActedOn& actedOn = actedOnOf(view, project, methods[place]);
        Series bars = methodBars(view, methods[place], methods.size(), Marker::SideBar);
        for (std::size_t at = 0; at < nodes.size() && actedOn.actors > 0; ++at) {
            const double share = shareOf(actedOn.changed[nodes[at]], actedOn.actors);
            bars.points.push_back(
                {.x = share,
                 .y = rows[at] - dodge(place, methods.size(), bars.barWidth),
                 .tip = countTip(bars.name, actedOn.changed[nodes[at]], actedOn.actors)});
            data.add(project, bars.name,
                     view.results().settings.armOf(methods[place], view.target).target,
                     model.name(nodes[at]), {share});
        }
        figure.series.push_back(std::move(bars));
    }
    figure.note = studyNote(view, {targetRemark(view), idleRemark(view),
                                   nodes.size() < model.features().size()
                                       ? QObject::tr("The %1 most changed of %2 variables.")
                                             .arg(nodes.size())
                                             .arg(model.features().size())
                                       : QString()});
    figure.csv = data.str();
    return figure;
}

/// Each method's classifier has a baseline of its own. Their mean is drawn.
void addIdleRounds(Figure& figure, FigureData& data, const StudyView& view)
{
    const std::size_t last = view.results().settings.rounds;
    for (const std::size_t project : view.projects()) {
        Series line = idleSeries();
        for (std::size_t round = view.project ? 0 : last; round <= last; ++round) {
            std::vector<double> shares;
            for (const std::vector<RoundSummary>& played :
                 view.report->summaries[project].retraining) {
                if (round < played.size() && played[round].acceptedIfIdle) {
                    shares.push_back(played[round].acceptedIfIdle->mean);
                }
            }
            if (const auto idle = spreadOf(shares)) {
                const auto x = static_cast<double>(view.project ? round : project);
                const double reach = view.project ? 0 : 0.46;
                line.points.insert(line.points.end(),
                                   {{x - reach, idle->mean}, {x + reach, idle->mean}});
                data.add(project, line.name, std::nullopt, std::to_string(round), {idle->mean});
            }
        }
        if (!line.points.empty()) {
            figure.series.push_back(std::move(line));
        }
    }
}

QString fewApplicantsRemark(const StudyView& view)
{
    const std::vector<Method>& methods = view.results().settings.methods;
    QStringList few;
    for (std::size_t place = 0; place < methods.size() && view.base == Base::Acted; ++place) {
        double least = 1;
        for (const std::size_t project : view.projects()) {
            std::size_t acted = 0;
            std::size_t rejected = 0;
            for (const RunResults& run : view.results().projects[project].runs) {
                for (const RoundResult& round :
                     run.retraining.empty() ? std::vector<RoundResult>() : run.retraining[place]) {
                    acted += round.acted;
                    rejected += round.rejected;
                }
            }
            least = rejected > 0 ? std::min(least, shareOf(acted, rejected)) : least;
        }
        if (least < fewActed) {
            few << view.nameOf(methods[place]) + ' ' + percent(least, 0);
        }
    }
    return few.isEmpty() ? QString() : QObject::tr("Few did: %1.").arg(few.join(", "));
}

Figure nonCausesByProject(const StudyView& view)
{
    const std::vector<Method>& methods = view.results().settings.methods;
    Figure figure{QObject::tr("Actions that change a non-cause"), projectAxis(view),
                  shareAxis(QObject::tr("Share of actions"))};
    separateCategories(figure);
    FigureData data(view.over(Base::Acted), {}, "changes_a_non_cause");
    for (std::size_t place = 0; place < methods.size(); ++place) {
        Series markers = methodSeries(view, methods[place]);
        Series stems = methodBars(view, methods[place], 5 * allMethods.size());
        stems.inLegend = false;
        for (const std::size_t project : view.projects()) {
            const ActedOn& actedOn = actedOnOf(view, project, methods[place]);
            const std::size_t count = actedOn.actors - actedOn.causesOnly;
            if (actedOn.actors > 0) {
                markers.points.push_back(
                    {.x = static_cast<double>(project) + dodge(place, methods.size(), 0.14),
                     .y = shareOf(count, actedOn.actors),
                     .tip = countTip(markers.name, count, actedOn.actors)});
                data.add(project, markers.name,
                         view.results().settings.armOf(methods[place], view.target).target, {},
                         {markers.points.back().y});
            }
        }
        stems.points = markers.points;
        figure.series.push_back(std::move(stems));
        figure.series.push_back(std::move(markers));
    }
    figure.note = studyNote(view, {targetRemark(view)});
    figure.csv = data.str();
    return figure;
}

} // namespace

Figure variablesFigure(const StudyView& view)
{
    return view.project ? variablesOfProject(view) : nonCausesByProject(view);
}

Figure rolesFigure(const StudyView& view)
{
    Figure figure{studyTitle(view, QObject::tr("causes and non-causes")),
                  {QObject::tr("Method")},
                  shareAxis(QObject::tr("Share of actions"))};
    figure.y.min = 0;
    for (const auto& [name, ink] : {std::pair(QObject::tr("Causes only"), Ink::Cause),
                                    std::pair(QObject::tr("Both"), Ink::Locked),
                                    std::pair(QObject::tr("Non-causes only"), Ink::Other)}) {
        figure.series.push_back({.name = name, .ink = ink, .marker = Marker::Bar, .barWidth = 0.6});
    }
    FigureData data(view.over(Base::Acted), "acts_on", "share");
    for (const Method method : view.results().settings.methods) {
        const ActedOn& actedOn = actedOnOf(view, *view.project, method);
        const std::array counts{actedOn.causesOnly, actedOn.both(), actedOn.nonCausesOnly};
        double base = 0;
        for (std::size_t part = 0; part < counts.size() && actedOn.actors > 0; ++part) {
            Series& bars = figure.series[part];
            const double share = shareOf(counts[part], actedOn.actors);
            bars.points.push_back({.x = static_cast<double>(figure.x.categories.size()),
                                   .y = base + share,
                                   .base = base,
                                   .tip = countTip(bars.name, counts[part], actedOn.actors)});
            data.add(*view.project, view.nameOf(method),
                     view.results().settings.armOf(method, view.target).target,
                     bars.name.toStdString(), {share});
            base += share;
        }
        figure.x.categories << view.nameOf(method);
    }
    figure.note = studyNote(view, {targetRemark(view), idleRemark(view)});
    figure.csv = data.str();
    return figure;
}

Figure retrainingFigure(const StudyView& view)
{
    const StudySettings& settings = view.results().settings;
    const auto rounds = static_cast<double>(settings.rounds);
    const double target = mainTarget(settings);
    Figure figure{
        studyTitle(view,
                   view.project
                       ? QObject::tr("retraining")
                       : QObject::tr("acceptance in round %1 of retraining").arg(settings.rounds)),
        projectAxis(view), shareAxis(QObject::tr("Share accepted"))};
    if (view.project) {
        figure.x = {QObject::tr("Round of retraining"), -0.07 * rounds, 1.07 * rounds};
        for (std::size_t round = 0; round <= settings.rounds; round += 1 + settings.rounds / 10) {
            figure.x.ticks.push_back(static_cast<double>(round));
        }
    }
    FigureData data(view, "round", "accepted");
    for (std::size_t place = 0; place < settings.methods.size(); ++place) {
        const Method method = settings.methods[place];
        Series series = methodSeries(view, method, view.project ? Stroke::Solid : Stroke::None);
        const double aside =
            dodge(place, settings.methods.size(), view.project ? 0.016 * rounds : 0.12);
        for (const std::size_t project : view.projects()) {
            const auto& played = view.report->summaries[project].retraining[place];
            for (std::size_t round = view.project ? 0 : settings.rounds; round < played.size();
                 ++round) {
                if (const auto& accepted = view.base == Base::Acted ? played[round].accepted
                                                                    : played[round].acceptedOfAll) {
                    series.points.push_back(
                        spreadDatum(static_cast<double>(view.project ? round : project) + aside,
                                    *accepted, Measure::Accepted, series.name));
                    data.add(project, series.name, settings.armOf(method, target).target,
                             std::to_string(round), *accepted);
                }
            }
        }
        series.inLegend = method != Method::Given;
        figure.series.push_back(std::move(series));
    }
    QString absence;
    if (std::ranges::all_of(figure.series, [](const Series& own) { return own.points.empty(); })) {
        absence = view.results().partial
                      ? QObject::tr("Empty, since the study has not reached the retraining.")
                      : QObject::tr("Empty, since no new applicant acted.");
    }
    stripeCoincidingLines(figure);
    addIdleRounds(figure, data, view);
    separateCategories(figure);
    figure.note =
        studyNote(view, {absence, baseRemark(view), fewApplicantsRemark(view),
                         QObject::tr("New applicants follow the first classifier's advice %1.")
                             .arg(goalInWords(target, settings.aim)),
                         settings.runs > 1 ? QObject::tr("Mean ± SD over runs.") : ""});
    figure.csv = data.str();
    return figure;
}

} // namespace icr::ui
