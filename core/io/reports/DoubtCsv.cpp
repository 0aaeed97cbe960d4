#include "core/io/reports/DoubtCsv.h"

#include <fmt/ranges.h>

namespace icr {

namespace {

struct Supposition {
    std::string_view kind;
    std::string text;
    double improvement = gap;
    std::string variable;
    StrengthPair strengths{gap, gap};
    double share = gap;
    std::string flag;
    double before = gap;
};

Supposition underGraph(std::string_view kind, const std::string& text, const OtherForecast& other,
                       const Model& model)
{
    std::vector<std::string> steps(other.gamingSteps.size());
    std::ranges::transform(other.gamingSteps, steps.begin(),
                           [&](NodeId node) { return model.name(node); });
    return {.kind = kind,
            .text = text,
            .improvement = other.improvement,
            .variable = fmt::format("{}", fmt::join(steps, "; ")),
            .flag = steps.empty() ? "" : "gaming",
            .before = other.before};
}

void addArrows(std::vector<Supposition>& rows, const PlanDoubts& doubts, const Model& model)
{
    constexpr std::array<std::string_view, 3> kinds{"reversed", "removed", "added"};
    for (const ArrowDoubt& doubt : doubts.arrows) {
        rows.push_back(underGraph(
            kinds[static_cast<std::size_t>(doubt.change)],
            model.name(doubt.edge.cause) + " -> " + model.name(doubt.edge.effect), doubt, model));
        if (doubt.contradicted) {
            rows.back().flag += doubt.gamingSteps.empty() ? "contradicted" : "; contradicted";
        }
    }
}

void addHidden(std::vector<Supposition>& rows, const HiddenDoubt& doubt, const Model& model)
{
    const auto add = [&](std::string_view kind, const std::string& text, StrengthPair strengths) {
        rows.push_back(
            {kind, text, doubt.improvementAt(strengths), model.name(doubt.step), strengths});
    };
    if (doubt.tippingPoint) {
        add("tipping-point", "a hidden cause that takes half of the gain", *doubt.tippingPoint);
    }
    for (const auto& [node, strengths] : doubt.measured) {
        if (strengths.onOutcome <= doubt.strongest.onOutcome &&
            strengths.onStep <= std::abs(doubt.strongest.onStep)) {
            add("like-measured", "a hidden cause as strong as " + model.name(node),
                {std::copysign(strengths.onStep, doubt.strongest.onStep), strengths.onOutcome});
        }
    }
    constexpr std::size_t last = HiddenDoubt::side - 1;
    for (std::size_t up = 1; up <= last; ++up) {
        for (std::size_t across = 1; across <= last; ++across) {
            add("hidden", "a hidden cause",
                {doubt.strongest.onStep * static_cast<double>(across) / last,
                 doubt.strongest.onOutcome * static_cast<double>(up) / last});
        }
    }
}

} // namespace

DoubtCsv::DoubtCsv(const Model& model) : m_model(model)
{
    m_csv
        .texts({"row", "doubt", "supposition", "improvement", "change", "variable", "on_variable",
                "on_outcome", "share", "flag", "q", "gain"})
        .endRow();
}

void DoubtCsv::add(std::size_t row, const Action& action, const PlanDoubts& doubts)
{
    std::vector<std::string> steps(action.size());
    std::ranges::transform(action, steps.begin(), [&](const Change& step) {
        return m_model.name(step.node) + '=' + m_model.format(step.node, step.value);
    });
    std::vector<Supposition> rows{
        {"plan", fmt::format("{}", fmt::join(steps, "; ")), doubts.improvement},
        {"nothing", "doing nothing", doubts.before}};
    addArrows(rows, doubts, m_model);
    for (const RivalDoubt& rival : doubts.rivals) {
        rows.push_back(underGraph("rival", rival.name,
                                  rival.forecast.value_or(OtherForecast{gap, gap}), m_model));
    }
    for (const HiddenDoubt& doubt : doubts.hidden) {
        addHidden(rows, doubt, m_model);
    }
    for (const auto& [step, improvements] : doubts.partly) {
        for (std::size_t at = 0; at < PartlyFollowed::tenths; ++at) {
            rows.push_back({.kind = "partly",
                            .text = step ? "a share of one step" : "a share of every step",
                            .improvement = improvements[at],
                            .variable = step ? m_model.name(*step) : "",
                            .share = static_cast<double>(at) / PartlyFollowed::tenths});
        }
    }
    for (const Supposition& own : rows) {
        m_csv.number(static_cast<double>(row + 1))
            .text(own.kind)
            .text(own.text)
            .number(own.improvement)
            .number(own.improvement - doubts.improvement)
            .text(own.variable)
            .number(own.strengths.onStep)
            .number(own.strengths.onOutcome)
            .number(own.share)
            .text(own.flag)
            .number(own.before)
            .number(own.improvement - (isGap(own.before) ? doubts.before : own.before))
            .endRow();
    }
}

} // namespace icr
