#include "ui/graph/GraphLegend.h"

#include "ui/graph/GraphPainting.h"

#include <QFontMetricsF>
#include <QPainter>

namespace icr::ui {
namespace {

constexpr double captionPixels = 12;
constexpr double rowHeight = 20;

double widthOf(GraphLegend::Symbol symbol)
{
    using enum GraphLegend::Symbol;
    return symbol == Unresolved || symbol == Cycle || symbol == FailedTest || symbol == Cut ? 36
                                                                                            : 18;
}

} // namespace

std::set<GraphLegend::Symbol> GraphLegend::symbolsOf(const Sketch& sketch, const GraphMarks& marks)
{
    using enum Symbol;
    const ActionOverlay& action = marks.action;
    std::set<Symbol> symbols;
    const auto addIf = [&](bool shown, Symbol symbol) {
        if (shown) {
            symbols.insert(symbol);
        }
    };
    for (const SketchNode& node : sketch.nodes()) {
        constexpr std::array roles{Outcome, Cause, Effect, Other};
        symbols.insert(node.locked ? Locked : roles[static_cast<std::size_t>(node.role)]);
        addIf(node.latent, Latent);
    }
    for (const SketchEdge& edge : sketch.edges()) {
        addIf(edge.type != EdgeType::Directed, Unresolved);
        addIf(action.set.contains(edge.to), Cut);
    }
    addIf(!sketch.cyclicEdges().empty(), Cycle);
    addIf(!action.set.empty(), Set);
    for (const auto& [edge, curve] : marks.curves) {
        addIf(curve.strength > 0, curve.direction == Trend::Rises   ? Rises
                                  : curve.direction == Trend::Falls ? Falls
                                                                    : Turns);
    }
    return symbols;
}

QString GraphLegend::caption(Symbol symbol)
{
    const std::array captions{tr("Outcome"),
                              tr("Cause of it"),
                              tr("Effect (can be gamed)"),
                              tr("Other"),
                              tr("Locked"),
                              tr("Unobserved"),
                              tr("Unresolved edge"),
                              tr("Cycle"),
                              tr("Failed test"),
                              tr("Set"),
                              tr("Cut"),
                              tr("Raises"),
                              tr("Lowers"),
                              tr("Varies")};
    return captions[static_cast<std::size_t>(symbol)];
}

QString GraphLegend::explanation(Symbol symbol)
{
    const std::array explanations{
        tr("The outcome: what a person wants to achieve, and what the classifier tries to "
           "predict."),
        tr("A cause of the outcome. Changing it can really improve the outcome."),
        tr("An effect of the outcome. Changing it can sway the classifier, but improves nothing."),
        tr("Neither a cause nor an effect of the outcome. Changing it improves nothing."),
        tr("Locked: no action sets it, though it still follows its own causes."),
        tr("Unobserved: no classifier sees it and no plan changes it. Its value is inferred from "
           "the features."),
        tr("An edge that is not a plain arrow: its direction is unknown, or it stands for a hidden "
           "common cause. Nothing runs until it is resolved."),
        tr("Part of a cycle, which a causal graph may not have."),
        tr("The graph implies that the two variables are independent given some others, and the "
           "table says that they are not. An edge may be missing."),
        tr("The action sets this variable to a new value."),

        tr("The action sets the variable that this arrow points to, so the arrow no longer acts."),
        tr("More of the cause raises the effect. A thicker arrow is stronger."),
        tr("More of the cause lowers the effect. A thicker arrow is stronger."),
        tr("The effect goes both ways, or the levels have no order. A thicker arrow is stronger.")};
    return explanations[static_cast<std::size_t>(symbol)];
}

GraphLegend::GraphLegend(const std::set<Symbol>& symbols, const QRectF& space, const Look& look)
    : m_look(look)
{
    const QFontMetricsF metrics(graphTypeface(captionPixels, QFont::Normal));
    const double gap = 14 * look.scale;
    const double height = rowHeight * look.scale;
    std::vector<double> rowWidths;
    for (const Symbol symbol : symbols) {
        const double width =
            (widthOf(symbol) + 6 + metrics.horizontalAdvance(caption(symbol))) * look.scale;
        if (rowWidths.empty() || rowWidths.back() + gap + width > space.width()) {
            rowWidths.push_back(-gap);
            m_height += height;
        }
        m_entries.push_back({symbol, {rowWidths.back() + gap, m_height - height, width, height}});
        rowWidths.back() += gap + width;
    }
    for (Entry& entry : m_entries) {
        const auto row = static_cast<std::size_t>(std::lround(entry.rect.top() / height));
        entry.rect.translate(space.center().x() - rowWidths[row] / 2, space.bottom() - m_height);
    }
}

void GraphLegend::paintSymbol(QPainter& painter, Symbol symbol) const
{
    const Look look{m_look.colors};
    const QRectF swatch(0, 4.5, widthOf(symbol), 11);
    const Curve line{{0, rowHeight / 2}, swatch.center(), {swatch.right(), rowHeight / 2}};
    const QColor danger = look.colors.of(Ink::Danger);
    switch (symbol) {
    case Symbol::Unresolved:
        return paintEdge(painter, line, EdgeType::Bidirected, QPen(danger, 1.4, Qt::DashLine),
                         look.colors, 8);
    case Symbol::Cycle:
        return paintEdge(painter, line, EdgeType::Directed, QPen(danger, 2.4), look.colors);
    case Symbol::FailedTest:
        return paintFailedTest(painter, line, look);
    case Symbol::Cut:
        return paintCutEdge(painter, line, look);
    case Symbol::Set:
        return paintSetHalo(painter, {swatch.adjusted(4, 3, -4, -3), 1}, look.colors);
    case Symbol::Rises:
    case Symbol::Falls:
    case Symbol::Turns:
        return paintSign(painter, swatch.center(),
                         symbol == Symbol::Rises   ? Trend::Rises
                         : symbol == Symbol::Falls ? Trend::Falls
                                                   : Trend::Free,
                         look.colors.muted, look.colors);
    default:
        break;
    }
    const SketchNode node{.role = symbol <= Symbol::Other ? static_cast<CausalRole>(symbol)
                                                          : CausalRole::Other,
                          .locked = symbol == Symbol::Locked,
                          .latent = symbol == Symbol::Latent};
    paintBox(painter, node, {swatch, symbol == Symbol::Effect ? 2 : swatch.height() / 2}, look);
}

void GraphLegend::paint(QPainter& painter) const
{
    for (const auto& [symbol, rect] : m_entries) {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(rect.topLeft());
        painter.scale(m_look.scale, m_look.scale);
        paintSymbol(painter, symbol);
        painter.setFont(graphTypeface(captionPixels, QFont::Normal));
        painter.setPen(m_look.colors.muted);
        painter.drawText(QRectF(widthOf(symbol) + 6, 0, rect.width(), rowHeight),
                         Qt::AlignVCenter | Qt::TextDontClip, caption(symbol));
        painter.restore();
    }
}

QString GraphLegend::explanationAt(QPointF point) const
{
    const auto entry = std::ranges::find_if(
        m_entries, [&](const Entry& candidate) { return candidate.rect.contains(point); });
    return entry == m_entries.end() ? QString() : explanation(entry->symbol);
}

} // namespace icr::ui
