#include "core/io/reports/StudyTypeset.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/study/GivenMethod.h"

namespace icr {
namespace {

constexpr std::array typesetMeasures{Measure::Recommended,   Measure::Improved,
                                     Measure::Accepted,      Measure::AcceptedIndividualized,
                                     Measure::AcceptedRefit, Measure::Cost};

std::vector<std::string> typesetRow(std::string method, std::string target,
                                    const ArmSummary& summary)
{
    std::vector<std::string> row{std::move(method), std::move(target)};
    for (const Measure measure : typesetMeasures) {
        std::optional<Spread> spread = summary[measure];
        // The published tables give no deviation for the share who acted.
        if (spread && measure == Measure::Recommended) {
            spread->deviation.reset();
        }
        row.push_back(spread ? formatSpread(*spread, measure) : "–");
    }
    return row;
}

std::string resultsCaption(const StudyReport& report, std::size_t project,
                           std::optional<Publication> source, Base base)
{
    const ProjectSummary& summary = report.summaries[project];
    const std::size_t runs = summary.arms.front().runs;
    std::string caption = fmt::format(
        "{}: the share of {} rejected people who acted and, among {}, the share improved, "
        "accepted, "
        "accepted by the individualized predictor and by the refits, and the mean cost. {}.",
        report.title(project), summary.people,
        base == Base::Acted ? "those" : "all of the rejected",
        runs > 1 ? fmt::format("Mean ± standard deviation over {} runs", runs) : "One run");
    if (!report.published(project, source).empty()) {
        caption += fmt::format(" Published figures are those of the {}.",
                               source == Publication::Original ? "original paper"
                                                               : "reproducibility study");
    }
    if (const std::string beside = givenMethodInWords(report.results, project); !beside.empty()) {
        caption += ' ' + beside;
    }
    if (const std::string caveat = report.caveat(project); !caveat.empty()) {
        caption += fmt::format(" Note: {}.", caveat);
    }
    return caption;
}

} // namespace

std::string formatSpread(const Spread& spread, Measure measure)
{
    const double size = std::abs(spread.mean);
    const bool cost = measure == Measure::Cost && size > 0;
    const bool extreme = cost && (size < 1e-4 || size >= 1e7);
    const bool scaled = cost && (size < 0.1 || size >= 10);
    const int decimals =
        scaled ? std::max(0, 2 - static_cast<int>(std::floor(std::log10(size)))) : 2;
    const auto text = [&](double value) {
        return extreme ? fmt::format("{:.2e}", value) : fmt::format("{:.{}f}", value, decimals);
    };
    return spread.deviation ? text(spread.mean) + " ± " + text(*spread.deviation)
                            : text(spread.mean);
}

paper::Document resultsDocument(const StudyReport& report, std::optional<Publication> source,
                                Base base)
{
    source = base == Base::Acted ? source : std::nullopt;
    paper::Document document{"The results of the study"};
    for (std::size_t project = 0; project < report.summaries.size(); ++project) {
        paper::Table table{resultsCaption(report, project, source, base),
                           {{"Method"},
                            {"Target"},
                            {"Acted", true},
                            {"Improved", true},
                            {"Accepted", true},
                            {"Predictor", true},
                            {"Refits", true},
                            {"Cost", true}}};
        std::optional<Method> last;
        for (const ArmSummary& summary : report.summaries[project].over(base)) {
            const auto [method, target] = summary.arm;
            if (std::exchange(last, method) != method) {
                table.groupStarts.insert(table.rows.size());
            }
            table.rows.push_back(typesetRow(report.results.settings.nameOf(method),
                                            target ? formatNumber(*target) : "", summary));
            if (const auto* published = findArm(report.published(project, source), summary.arm)) {
                table.rows.push_back(typesetRow("published", "", *published));
            }
        }
        document.add(std::move(table));
    }
    return document;
}

paper::Document costsDocument(const StudyReport& report)
{
    paper::Table table{
        "Cost of those who acted: mean ± standard deviation over all experiments, each one model "
        "at one target." +
            (report.hasCaveats() ? fmt::format(" Note: {}.", report.caveatOfAll()) : ""),
        {{"Method"}, {"Cost", true}, {"Experiments", true}}};
    for (const auto& [method, experiments, cost] : averageCosts(report.summaries)) {
        table.rows.push_back({report.results.settings.nameOf(method),
                              cost ? formatSpread(*cost, Measure::Cost) : "–",
                              std::to_string(experiments)});
    }
    return {"The costs of the study", {std::move(table)}};
}

} // namespace icr
