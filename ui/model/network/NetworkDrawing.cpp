#include "ui/model/network/NetworkDrawing.h"

#include "core/project/document/Scenario.h"
#include "ui/graph/Arrangement.h"
#include "ui/graph/GraphPainting.h"
#include "ui/graph/Packing.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QPainter>

namespace icr::ui {

namespace {

constexpr double cardWidth = 176;
constexpr double cardHead = 23;
constexpr double cardRow = 16;
constexpr double cardGap = 24;

QString labelOfRow(const BeliefRow& row, NodeId node, const Vocabulary& words)
{
    if (isGap(row.value) || !words.levels(node).isEmpty()) {
        return words.level(node, row.value);
    }
    if (row.low == row.high) {
        return number(row.value, 3);
    }
    return std::isinf(row.low)    ? "< " + number(row.high, 3)
           : std::isinf(row.high) ? "≥ " + number(row.low, 3)
                                  : number(row.low, 3) + " to " + number(row.high, 3);
}

/// Stretches the drawing across and down until no two cards touch, in the way that fits best.
std::vector<NodeBox> cardsApart(const std::vector<QPointF>& centres,
                                const std::vector<double>& heights, QSizeF space)
{
    constexpr double mostStretch = 12;
    std::vector<NodeBox> best;
    double bestZoom = 0;
    for (int tenths = 6; tenths <= 50; ++tenths) {
        const double across = tenths / 10.0;
        double down = 0.6;
        for (std::size_t a = 0; a < centres.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const QPointF apart = centres[a] - centres[b];
                if (across * std::abs(apart.x()) < cardWidth + cardGap) {
                    down = std::max(down, ((heights[a] + heights[b]) / 2 + cardGap) /
                                              std::max(std::abs(apart.y()), 1.0));
                }
            }
        }
        std::vector<NodeBox> boxes;
        QRectF all;
        for (const QPointF centre : centres) {
            NodeBox box{{0, 0, cardWidth, heights[boxes.size()]}, 7};
            box.rect.moveCenter({across * centre.x(), std::min(down, mostStretch) * centre.y()});
            all |= boxes.emplace_back(box).rect;
        }
        const double zoom = std::min(space.width() / all.width(), space.height() / all.height()) /
                            (down > mostStretch ? 100 : 1);
        if (best.empty() || zoom > bestZoom) {
            bestZoom = zoom;
            best = std::move(boxes);
        }
    }
    return best;
}

double zoomOfCards(const std::vector<NodeBox>& cards, QSizeF space)
{
    const QSizeF size = GraphGeometry{cards}.bounds().size();
    return std::min(space.width() / size.width(), space.height() / size.height());
}

} // namespace

Result<NetworkDrawing> NetworkDrawing::of(const Project& project, QSizeF space)
{
    auto network = buildModel(project).and_then(
        [&](Model model) { return BeliefNetwork::of(std::move(model), project.seed); });
    ICR_TRY(network);
    auto prior = network->given({});
    ICR_TRY(prior);
    NetworkDrawing drawing;
    drawing.m_network = std::make_shared<const BeliefNetwork>(*std::move(network));
    drawing.m_prior = *std::move(prior);
    drawing.m_sketch = Sketch(project);

    const Vocabulary words(project);
    std::vector<double> heights;
    for (const NodeId node : drawing.network().model().graph().nodes()) {
        QStringList labels;
        for (const BeliefRow& row : drawing.network().rows(node)) {
            labels << labelOfRow(row, node, words);
        }
        heights.push_back(cardHead + cardRow * static_cast<double>(labels.size()) + 5);
        drawing.m_names.append(words.name(node));
        drawing.m_labels.append(labels);
    }
    drawing.m_goal = words.goal();
    const auto cardsAt = [&](const Positions& positions) {
        std::vector<QPointF> centres;
        std::ranges::transform(drawing.m_sketch.nodes(), std::back_inserter(centres),
                               [&](const SketchNode& node) { return positions.at(node.id); });
        return cardsApart(centres, heights, space);
    };
    std::vector<NodeBox> cards = cardsAt(positionsFor(project, space));
    if (constexpr double leastLegibleZoom = 0.7; zoomOfCards(cards, space) < leastLegibleZoom) {
        std::vector<NodeBox> grid =
            cardsAt(packed(drawing.m_sketch, {space.width() * 1.2, space.height()}));
        if (zoomOfCards(grid, space) > 1.2 * zoomOfCards(cards, space)) {
            cards = std::move(grid);
        }
    }
    drawing.m_geometry = geometryOf(drawing.m_sketch, std::move(cards));
    return drawing;
}

QRectF NetworkDrawing::rectOf(NetworkPlace place) const
{
    const QRectF card = m_geometry.boxes[indexOf(place.node)].rect;
    return {card.left() + 3, card.top() + cardHead + cardRow * static_cast<double>(place.row),
            cardWidth - 6, cardRow};
}

std::optional<NetworkPlace> NetworkDrawing::placeAt(QPointF point) const
{
    for (const NodeId node : network().model().graph().nodes()) {
        for (std::size_t row = 0; row < network().rows(node).size(); ++row) {
            if (rectOf({node, row}).contains(point)) {
                return NetworkPlace{node, row};
            }
        }
    }
    return std::nullopt;
}

Finding NetworkDrawing::findingAt(NetworkPlace place, Finding::Kind kind) const
{
    return {place.node, network().rows(place.node)[place.row].value, kind};
}

QString NetworkDrawing::inWords(const Finding& finding) const
{
    const std::vector<BeliefRow>& rows = network().rows(finding.node);
    const auto row = std::ranges::find_if(
        rows, [&](const BeliefRow& own) { return isSameNumber(own.value, finding.value); });
    return statement(m_names[finding.node], row->low == row->high
                                                ? m_labels[finding.node][row - rows.begin()]
                                                : number(finding.value, 3));
}

void NetworkDrawing::paintCard(QPainter& painter, NodeId node, const Beliefs& beliefs,
                               const Finding* finding, const Look& look) const
{
    const Colors& colors = look.colors;
    const NodeBox& box = m_geometry.boxes[indexOf(node)];
    const SketchNode& variable = m_sketch.nodes()[indexOf(node)];
    const bool isSet = finding != nullptr && finding->kind == Finding::Kind::Set;
    const Ink ink = finding == nullptr ? inkOf(variable.role, false)
                    : isSet            ? Ink::Danger
                                       : Ink::Accent;
    painter.setPen(QPen(colors.of(ink),
                        finding != nullptr || variable.role == CausalRole::Outcome ? 2.4 : 1.2,
                        variable.latent ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(finding != nullptr ? colors.tint(ink, 0.1) : colors.panel);
    painter.drawRoundedRect(box.rect, box.radius, box.radius);

    const auto write = [&](const QRectF& area, Qt::Alignment side, const QString& text) {
        painter.drawText(
            area, static_cast<int>(side | Qt::AlignVCenter),
            QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, area.width()));
    };
    const QRectF head(box.rect.left() + 8, box.rect.top() + 2, cardWidth - 16, cardHead - 3);
    painter.setFont(graphTypeface(12, QFont::DemiBold));
    painter.setPen(colors.text);
    write(head.adjusted(0, 0, finding != nullptr ? -32 : 0, 0), Qt::AlignLeft,
          capitalized(m_names[node]));
    painter.setFont(graphTypeface(11, QFont::Normal));
    if (finding != nullptr) {
        painter.setPen(colors.of(ink));
        write(head, Qt::AlignRight, isSet ? QObject::tr("set") : QObject::tr("seen"));
    }
    painter.setPen(colors.text);
    for (std::size_t row = 0; row < beliefs.chances[node].size(); ++row) {
        const QRectF line = rectOf({node, row});
        const QRectF track(line.left() + 76, line.top() + 3, 54, cardRow - 6);
        const double chance = beliefs.chances[node][row];
        painter.fillRect(track, colors.grid);
        painter.fillRect(QRectF(track.topLeft(), QSizeF(chance * track.width(), track.height())),
                         colors.tint(ink, 0.8));
        painter.fillRect(QRectF(track.left() + m_prior.chances[node][row] * track.width() - 0.5,
                                track.top() - 1.5, 1, track.height() + 3),
                         colors.text);
        write({line.left() + 5, line.top(), 69, cardRow}, Qt::AlignLeft,
              m_labels[node][static_cast<qsizetype>(row)]);
        write(line.adjusted(130, 0, -4, 0), Qt::AlignRight, percent(chance, 0));
    }
}

void NetworkDrawing::paint(QPainter& painter, const Beliefs& beliefs,
                           std::span<const Finding> findings, const Look& look) const
{
    const auto findingOf = [&](NodeId node) {
        const auto found = std::ranges::find(findings, node, &Finding::node);
        return found == findings.end() ? nullptr : &*found;
    };
    for (std::size_t at = 0; at < m_geometry.curves.size(); ++at) {
        const Finding* finding = findingOf(m_sketch.nodeOf(m_sketch.edges()[at].to));
        if (finding != nullptr && finding->kind == Finding::Kind::Set) {
            paintCutEdge(painter, m_geometry.curves[at], look);
        } else {
            paintEdge(painter, m_geometry.curves[at], EdgeType::Directed,
                      QPen(look.colors.muted, 1.3), look.colors);
        }
    }
    for (const NodeId node : network().model().graph().nodes()) {
        paintCard(painter, node, beliefs, findingOf(node), look);
    }
}

} // namespace icr::ui
