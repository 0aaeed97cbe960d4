#include "core/base/Text.h"
#include "core/checks/Independence.h"
#include "core/expression/Equation.h"
#include "core/fit/EquationSampler.h"
#include "core/fit/FitLimits.h"
#include "core/project/document/OtherModels.h"
#include "core/project/document/Variables.h"
#include "core/report/ReportParts.h"

namespace icr {
namespace {

std::string arrowOriginsInWords(const Project& project, const Model& model)
{
    std::array<std::size_t, 3> counts{};
    for (const auto [cause, effect] : model.graph().edges()) {
        const auto& origins = project.variables[indexOf(effect)].origins;
        const auto own = origins.find(project.variables[indexOf(cause)].id);
        ++counts[own == origins.end() ? 2 : static_cast<std::size_t>(own->second)];
    }
    constexpr std::array ways{"read from a file",
                              "accepted from the program's suggestions for this table",
                              "drawn or typed, or of an origin that was not recorded"};
    std::vector<std::string> parts;
    for (std::size_t at = 0; at < counts.size(); ++at) {
        if (counts[at] > 0) {
            parts.push_back(fmt::format(
                "{} {}",
                counts[at] == model.graph().edges().size() ? "all" : std::to_string(counts[at]),
                ways[at]));
        }
    }
    return fmt::format("The graph has {} variables and {} arrows{}{}.", model.size(),
                       model.graph().edges().size(), parts.empty() ? "" : ": ",
                       fmt::join(parts, "; "));
}

/// Tiers, required and forbidden arrows, directions and hidden causes.
paper::List graphKnowledge(const Project& project)
{
    paper::List list;
    std::map<std::size_t, std::vector<std::string>> tiers;
    for (const ProjectVariable& effect : project.variables) {
        const auto add = [&](VariableId cause, const std::string& what) {
            if (const ProjectVariable* own = findVariable(project, cause)) {
                list.items.push_back(
                    fmt::format("{} → {} {}.", own->definition.name, effect.definition.name, what));
            }
        };
        if (effect.tier) {
            tiers[*effect.tier].push_back(effect.definition.name);
        }
        for (const auto& [cause, rule] : effect.arrowRules) {
            add(cause, rule == ArrowRule::Required ? "was required" : "was forbidden");
        }
        for (const auto& [cause, trend] : effect.trends) {
            add(cause, trend == Trend::Rises ? "must rise" : "must fall");
        }
        for (const auto& [cause, strength] : effect.strengths) {
            add(cause, fmt::format("is supposed, with a strength of {}", briefNumber(strength)));
        }
    }
    for (const auto& [tier, names] : tiers) {
        list.items.push_back(fmt::format("Tier {} in time: {}.", tier + 1, fmt::join(names, ", ")));
    }
    return list;
}

std::string namesInReport(const Model& model, std::span<const NodeId> nodes)
{
    std::vector<std::string> names(nodes.size());
    std::ranges::transform(nodes, names.begin(), [&](NodeId node) { return model.name(node); });
    return names.empty() ? "–" : fmt::format("{}", fmt::join(names, ", "));
}

/// What the formula does not show: the codes of levels, the domain and the size of the noise.
std::string notesOnEquation(const Project& project, const Model& model, NodeId node,
                            const Equation& equation)
{
    std::vector<std::string> notes;
    std::vector<std::string> items;
    for (std::size_t code = 0; code < model.levels(node).size(); ++code) {
        items.push_back(
            fmt::format("{} for {}", code,
                        quote(valueInReport(project, model, node, static_cast<double>(code)))));
    }
    if (std::ranges::any_of(
            model.levels(node),
            [code = 0](const std::string& own) mutable { return own != std::to_string(code++); }) ||
        (!items.empty() && !project.variables[indexOf(node)].wording.levels.empty())) {
        notes.push_back(
            fmt::format("The equations code {} as {}.", model.name(node), fmt::join(items, ", ")));
    }
    if (const Domain& domain = model.domain(node); items.empty()) {
        items = {domain.whole ? "rounded" : "",
                 std::isfinite(domain.min) ? "raised to at least " + briefNumber(domain.min) : "",
                 std::isfinite(domain.max) ? "lowered to at most " + briefNumber(domain.max) : ""};
        std::erase(items, "");
        notes.push_back(
            items.empty() ? "" : fmt::format("The result is {}.", fmt::join(items, ", and ")));
    }
    if (const Term& noise = equation.terms[equation.noise];
        noise.operation == Operation::Noise && noise.law == NoiseLaw::Quantiles) {
        items.clear();
        for (std::size_t at = 0; at + 1 < noise.arguments.size(); at += 2) {
            items.push_back(fmt::format("{} at {}",
                                        toString(equation.subtree(noise.arguments[at + 1])),
                                        toString(equation.subtree(noise.arguments[at]))));
        }
        notes.push_back(fmt::format("The quantiles of ε are {}.", fmt::join(items, ", ")));
    }
    std::erase(notes, "");
    return fmt::format("{}", fmt::join(notes, " "));
}

/// A variable of two values stands for one of them, which need not be the one called 1.
std::string leftSideOf(const Project& project, const Model& model, NodeId node)
{
    return model.kind(node) == ValueKind::Binary
               ? fmt::format("[{} = {}]", model.name(node), valueInReport(project, model, node, 1))
               : model.name(node);
}

paper::Table coefficientsTable(const Project& project, const EquationSampler& sampler,
                               const Model& model, NodeId node)
{
    const EquationForm& form = sampler.form();
    const std::string& name = model.name(node);
    const std::string unit =
        model.kind(node) == ValueKind::Binary    ? "log-odds of " + leftSideOf(project, model, node)
        : model.kind(node) == ValueKind::Ordered ? "log-odds of a higher level of " + name
        : model.kind(node) == ValueKind::Unordered
            ? fmt::format("log-odds of each level of {} against {}", name,
                          model.levels(node).front())
        : form.scale == ResponseScale::Log ? "units of the logarithm of " + name
                                           : "units of " + name;
    paper::Table table{
        fmt::format("Fitted on {} rows. Coefficients{} are for one unit of each term, in {}{}.",
                    sampler.rows(),
                    form.isTable ? " of the score that the cells are shrunk towards" : "", unit,
                    sampler.rows() > mostRowsToChooseOn
                        ? fmt::format(", and come from {} of the rows", mostRowsToChooseOn)
                        : ""),
        {{"Term"}, {"Estimate", true}, {"95% interval", true}}};
    for (const auto& [term, level, score, bends, estimate, deviation] : sampler.coefficients()) {
        table.rows.push_back(
            {fmt::format("{}{}{}{}", score > 0 ? model.levels(node)[score] + ": " : "",
                         replaceAll(term, "`", ""), level.empty() ? "" : " = " + level,
                         bends ? " (the straight part of its curve)" : ""),
             briefNumber(estimate),
             rangeInWords({estimate - 1.96 * deviation, estimate + 1.96 * deviation})});
    }
    return table;
}

} // namespace

Result<void> addGraphSection(paper::Document& document, const Project& project, const Model& model,
                             const FitControl& control)
{
    constexpr std::size_t mostTestsListed = 15;
    document.add(paper::Heading{"Causal graph"});
    document.say(arrowOriginsInWords(project, model));
    document.add(graphKnowledge(project));
    paper::Table causes{"The direct causes of each variable that has any.",
                        {{"Variable"}, {"Causes"}}};
    PerNode<paper::Hue> hues;
    for (const NodeId node : model.graph().nodes()) {
        constexpr std::array byRole{paper::Hue::Text, paper::Hue::Good, paper::Hue::Warning,
                                    paper::Hue::Faint};
        hues.append(byRole[static_cast<std::size_t>(model.role(node))]);
        if (!model.graph().parents(node).empty()) {
            causes.rows.push_back(
                {model.name(node), namesInReport(model, model.graph().parents(node))});
        }
    }
    if (auto drawing = model.graph().edges().size() <= 40 ? paper::graphDrawing(model.graph(), hues)
                                                          : fail("too many arrows")) {
        document.add(paper::Figure{
            "The graph. The outcome is black, its causes green and its effects orange.",
            *std::move(drawing), causes});
    } else {
        document.add(causes);
    }
    if (!project.table) {
        return {};
    }
    const auto report = testIndependences(project, model, control);
    ICR_TRY(report);
    document.say(fmt::format("Each pair without an arrow was tested for independence given the "
                             "later one's causes, by a generalised "
                             "covariance measure on {} rows, with Holm's correction at 5%. {}",
                             report->rows, verdictOf(*report)));
    paper::Table tests{report->rejectedCount() > mostTestsListed
                           ? fmt::format("The {} clearest rejections.", mostTestsListed)
                           : "The rejected independences.",
                       {{"Pair"}, {"Given"}, {"Correlation", true}, {"Adjusted p", true}}};
    for (const IndependenceTest& test :
         std::span(report->tests).first(std::min(report->rejectedCount(), mostTestsListed))) {
        tests.rows.push_back(
            {namesInReport(model, std::array{test.first, test.second}),
             namesInReport(model, test.given), fmt::format("{:.2f}", test.correlation),
             test.adjustedP < 0.001 ? "< 0.001" : fmt::format("{:.3f}", test.adjustedP)});
    }
    if (!tests.rows.empty()) {
        document.add(std::move(tests));
    }
    return {};
}

Result<void> addEquationsSection(paper::Document& document, const Project& project,
                                 const Model& model, const FitControl& control)
{
    document.add(paper::Heading{"Equations"});
    document.say(
        "σ is the logistic function, s a natural cubic spline, and ε noise with the "
        "quantiles of the residuals. Normal takes a mean and a standard deviation. A condition in "
        "square brackets is 1 where it holds, and pick chooses a value by a level's code. "
        "The project file has all knots.");
    if (std::ranges::any_of(project.variables, &ProjectVariable::fitted) && project.table) {
        document.say(std::string("Fitted equations are posterior means under weak normal priors, "
                                 "and the slopes of three or more unlocked "
                                 "causes share a prior that the table sets. Missing values were "
                                 "drawn from the model. The intervals are "
                                 "normal approximations that take each equation's form as given.") +
                     (model.hidden().empty()
                          ? ""
                          : " The tables of coefficients leave the supposed hidden causes out."));
    }
    std::vector<Result<std::optional<paper::Table>>> tables(model.size());
    forEachCounted(model.size(), control, [&](std::size_t at) {
        const NodeId node = model.order()[at];
        const auto isSeen = [&](NodeId parent) { return !model.isHidden(parent); };
        if (project.table && project.variables[indexOf(node)].fitted &&
            model.category(node).empty() &&
            std::ranges::any_of(model.graph().parents(node), isSeen)) {
            tables[at] =
                samplerOf(project, model, node, control.stop)
                    .map([&](const EquationSampler& sampler) {
                        return std::optional(coefficientsTable(project, sampler, model, node));
                    });
        }
    });
    for (std::size_t at = 0; at < model.size(); ++at) {
        const NodeId node = model.order()[at];
        const auto equation = parseEquation(model.definition(node).equation);
        ICR_TRY(tables[at]);
        document.add(paper::Formula{leftSideOf(project, model, node), equation.value()});
        std::string notes = notesOnEquation(project, model, node, *equation);
        if (std::optional<paper::Table>& table = *tables[at]) {
            table->caption = trim(notes + ' ' + table->caption);
            document.add(*std::move(table));
            continue;
        }
        if (project.table && !project.variables[indexOf(node)].fitted) {
            notes += model.definition(node).computed ? " It is computed from the others."
                                                     : " It was given, and not fitted.";
        }
        document.say(std::string(trim(notes)), paper::Voice::Muted);
    }
    return {};
}

} // namespace icr
