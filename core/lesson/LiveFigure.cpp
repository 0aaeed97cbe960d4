#include "core/lesson/LiveFigure.h"

#include "core/base/Text.h"

#include <algorithm>

namespace icr {
namespace {

const std::vector<std::string> quantityNames{"action",
                                             "cost",
                                             "confidence",
                                             "improvement",
                                             "acceptance",
                                             "refits",
                                             "bound",
                                             "predictor",
                                             "low",
                                             "high",
                                             "original",
                                             "score",
                                             "threshold",
                                             "prior",
                                             "q",
                                             "target",
                                             "best",
                                             "generation",
                                             "generations",
                                             "evaluations",
                                             "front",
                                             "cheapest",
                                             "value",
                                             "after",
                                             "noise",
                                             "improved",
                                             "accepted",
                                             "accepted-refit",
                                             "accepted-retrained",
                                             "promised",
                                             "non-causes",
                                             "tipping",
                                             "gamed",
                                             "honest-accepted"};

} // namespace

Result<LiveFigure> parseFigure(std::string_view name)
{
    LiveFigure figure;
    std::string_view word = trim(name.substr(0, name.find(':')));
    if (const std::size_t colon = name.find(':'); colon != std::string_view::npos) {
        figure.variable = trim(name.substr(colon + 1));
    }
    if (const std::size_t dot = word.find('.'); dot != std::string_view::npos) {
        const auto method = parseMethod(word.substr(0, dot));
        ICR_TRY(method);
        figure.method = *method;
        word.remove_prefix(dot + 1);
    }
    const auto known = std::ranges::find(quantityNames, word);
    if (known == quantityNames.end()) {
        const auto likely = closestName(word, quantityNames);
        return fail("there is no figure {}{}", quote(word),
                    likely ? "; did you mean " + quote(*likely) + "?" : "");
    }
    figure.quantity = static_cast<Quantity>(known - quantityNames.begin());

    const bool ofVariable =
        figure.quantity >= Quantity::Value && figure.quantity <= Quantity::Noise;
    const bool ofStudy =
        figure.quantity >= Quantity::Improved && figure.quantity <= Quantity::Promised;
    const bool ofPlan =
        figure.quantity <= Quantity::Original || figure.quantity == Quantity::After ||
        figure.quantity == Quantity::NonCauses || figure.quantity == Quantity::Tipping;
    if (ofVariable == figure.variable.empty()) {
        return fail("the figure {} {}", quote(word),
                    ofVariable ? "needs a variable after a colon" : "takes no variable");
    }
    if (ofStudy ? !figure.method : figure.method && !ofPlan) {
        return fail("the figure {} {}", quote(word),
                    ofStudy ? "needs a method and a dot in front" : "takes no method");
    }
    return figure;
}

std::string toString(const LiveFigure& figure)
{
    return (figure.method ? std::string(nameOf(*figure.method)) + '.' : "") +
           quantityNames[static_cast<std::size_t>(figure.quantity)] +
           (figure.variable.empty() ? "" : ':' + figure.variable);
}

std::string toString(const Passage& passage)
{
    std::string text;
    for (const auto& [words, figure] : passage) {
        text += replaceAll(words, "{", "{{");
        text += figure ? '{' + toString(*figure) + '}' : "";
    }
    return text;
}

bool isProbability(Quantity quantity)
{
    return (quantity >= Quantity::Confidence && quantity <= Quantity::Target) ||
           (quantity >= Quantity::Improved && quantity <= Quantity::Promised) ||
           quantity >= Quantity::Gamed;
}

Result<Passage> parsePassage(std::string_view text)
{
    Passage passage(1);
    for (std::size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
        passage.back().words += text.substr(0, open);
        text.remove_prefix(open + 1);
        if (text.starts_with('{')) {
            passage.back().words += '{';
            text.remove_prefix(1);
            continue;
        }
        const std::size_t close = text.find('}');
        if (close == std::string_view::npos) {
            return fail("the brace before {} is never closed", quote(text));
        }
        const auto figure = parseFigure(text.substr(0, close));
        ICR_TRY(figure);
        passage.back().figure = *figure;
        passage.emplace_back();
        text.remove_prefix(close + 1);
    }
    passage.back().words += text;
    return passage;
}

} // namespace icr
