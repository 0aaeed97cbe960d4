#include "core/io/reports/StudyTypeset.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"

namespace icr {
namespace {

constexpr std::array typesetMeasures{Measure::Recommended,   Measure::Improved,
                                     Measure::Accepted,      Measure::AcceptedIndividualized,
                                     Measure::AcceptedRefit, Measure::Cost};

/// The published tables give no deviation for the share who acted.
std::string typesetCell(const ArmSummary& summary, Measure measure, std::string_view sign)
{
    std::optional<Spread> spread = summary[measure];
    if (spread && (sign.empty() || measure == Measure::Recommended)) {
        spread->deviation.reset();
    }
    return spread ? formatSpread(*spread, measure, sign) : "";
}

std::string latexRow(std::string start, const ArmSummary& summary)
{
    for (const Measure measure : typesetMeasures) {
        const std::string cell = typesetCell(summary, measure, " $\\pm$ ");
        start += " & " + (cell.empty() ? "--" : cell);
    }
    return "    " + start + " \\\\\n";
}

std::string latexCaption(const StudyReport& report, std::size_t project,
                         std::optional<Publication> source, Base base)
{
    const ProjectSummary& summary = report.summaries[project];
    const std::size_t runs = summary.arms.front().runs;
    std::string caption = fmt::format(
        "{}: the share of {} rejected people who acted and, among {}, the share improved "
        "($\\gamma^{{\\mathrm{{obs}}}}$), accepted ($\\eta^{{\\mathrm{{obs}}}}$), accepted by the "
        "individualized predictor ($\\eta^{{\\mathrm{{indiv}}}}$) and by the refits "
        "($\\eta^{{\\mathrm{{refit}}}}$), and the mean cost. {}.",
        escapeLatex(report.title(project)), summary.people,
        base == Base::Acted ? "those" : "all of the rejected",
        runs > 1 ? fmt::format("Mean $\\pm$ standard deviation over {} runs", runs) : "One run");
    if (!report.published(project, source).empty()) {
        caption += fmt::format(" Published figures are those of the {}.",
                               source == Publication::Original ? "original paper"
                                                               : "reproducibility study");
    }
    if (const std::string caveat = report.caveat(project); !caveat.empty()) {
        caption += fmt::format(" Note: {}.", caveat);
    }
    return caption;
}

std::string escapeMarkdown(std::string_view text)
{
    std::string result;
    for (const char c : text) {
        if (std::string_view("\\`*_[]<>|#&~$").find(c) != std::string_view::npos) {
            result += '\\';
        }
        result += isSpace(c) ? ' ' : c;
    }
    return result;
}

std::string targetCell(const Arm& arm)
{
    return arm.target ? formatNumber(*arm.target) : "";
}

} // namespace

std::string formatSpread(const Spread& spread, Measure measure, std::string_view sign)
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
    return spread.deviation ? text(spread.mean) + std::string(sign) + text(*spread.deviation)
                            : text(spread.mean);
}

std::string escapeLatex(std::string_view text)
{
    static const std::map<char, std::string_view> words{{'\\', "\\textbackslash{}"},
                                                        {'^', "\\textasciicircum{}"},
                                                        {'~', "\\textasciitilde{}"},
                                                        {'<', "\\textless{}"},
                                                        {'>', "\\textgreater{}"},
                                                        {'|', "\\textbar{}"},
                                                        {'`', "\\textasciigrave{}"},
                                                        {'"', "\\texttt{\\char34}"},
                                                        {'[', "{[}"},
                                                        {']', "{]}"}};
    std::string result;
    for (const char c : text) {
        if (const auto word = words.find(c); word != words.end()) {
            result += word->second;
        } else if (std::string_view("{}$&#%_").find(c) != std::string_view::npos) {
            result += {'\\', c};
        } else if (c == '-' && result.ends_with('-')) {
            result += "{}-";
        } else {
            result += (isAscii(c) && c < ' ') || c == '\x7f' ? ' ' : c;
        }
    }
    return result;
}

std::string resultsLatex(const StudyReport& report, std::optional<Publication> source, Base base)
{
    source = base == Base::Acted ? source : std::nullopt;
    std::string text = "% Needs \\usepackage{booktabs}.\n";
    for (std::size_t project = 0; project < report.summaries.size(); ++project) {
        text += "\\begin{table}\n  \\centering\n  \\footnotesize\n"
                "  \\setlength{\\tabcolsep}{2.5pt}\n";
        text += fmt::format("  \\caption{{{}}}\n", latexCaption(report, project, source, base));
        text += "  \\smallskip\n  \\begin{tabular}{@{}llcccccr@{}}\n    \\toprule\n"
                "    Method & Target & Acted & $\\gamma^{\\mathrm{obs}}$ & $\\eta^{\\mathrm{obs}}$"
                " & $\\eta^{\\mathrm{indiv}}$ & $\\eta^{\\mathrm{refit}}$ & Cost \\\\\n";
        std::optional<Method> method;
        for (const ArmSummary& summary : report.summaries[project].over(base)) {
            const bool first = std::exchange(method, summary.arm.method) != summary.arm.method;
            text += first ? "    \\midrule\n" : "";
            text += latexRow(
                fmt::format("{} & {}", first ? nameOf(*method) : "", targetCell(summary.arm)),
                summary);
            if (const auto* published = findArm(report.published(project, source), summary.arm)) {
                text += latexRow("\\multicolumn{2}{r}{\\emph{published}}", *published);
            }
        }
        text += "    \\bottomrule\n  \\end{tabular}\n\\end{table}\n";
    }
    return text;
}

std::string costsLatex(const StudyReport& report)
{
    std::string text =
        fmt::format("% Needs \\usepackage{{booktabs}}.\n\\begin{{table}}\n  \\centering\n"
                    "  \\caption{{Cost of those who acted: mean $\\pm$ standard deviation over all "
                    "experiments, each one model at one target.{}}}\n"
                    "  \\smallskip\n  \\begin{{tabular}}{{@{{}}lrr@{{}}}}\n    \\toprule\n"
                    "    Method & Cost & Experiments \\\\\n    \\midrule\n",
                    report.hasCaveats() ? fmt::format(" Note: {}.", report.caveatOfAll()) : "");
    for (const auto& [method, experiments, cost] : averageCosts(report.summaries)) {
        text +=
            fmt::format("    {} & {} & {} \\\\\n", nameOf(method),
                        cost ? formatSpread(*cost, Measure::Cost, " $\\pm$ ") : "--", experiments);
    }
    return text + "    \\bottomrule\n  \\end{tabular}\n\\end{table}\n";
}

std::string resultsMarkdown(const StudyReport& report, std::optional<Publication> source)
{
    std::string text;
    for (std::size_t project = 0; project < report.summaries.size(); ++project) {
        text += fmt::format("{}### {}\n\n", project > 0 ? "\n" : "",
                            escapeMarkdown(report.results.projects[project].name));
        if (const std::string caveat = report.caveat(project); !caveat.empty()) {
            text += fmt::format("Note: {}.\n\n", caveat);
        }
        text += "| Method | Target | Acted | Improved | Accepted | Individualized | Refits | Cost "
                "|\n|---|---|---|---|---|---|---|---|\n";
        for (const ArmSummary& summary : report.summaries[project].arms) {
            const ArmSummary* published = findArm(report.published(project, source), summary.arm);
            text += fmt::format("| {} | {} |", nameOf(summary.arm.method), targetCell(summary.arm));
            for (const Measure measure : typesetMeasures) {
                text += " " + typesetCell(summary, measure, " ± ");
                if (published != nullptr && (*published)[measure]) {
                    text += fmt::format(" ({})", typesetCell(*published, measure, ""));
                }
                text += " |";
            }
            text += "\n";
        }
    }
    return text;
}

} // namespace icr
