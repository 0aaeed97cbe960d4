#include "ui/person/features/ValueTrack.h"

#include "ui/person/plan/PlanWords.h"
#include "ui/widgets/Words.h"

#include <QKeyEvent>
#include <QPainter>

namespace icr::ui {
namespace {

constexpr double trackInset = 8;

} // namespace

ValueTrack::ValueTrack(const Theme& theme) : Spoken(*this, QAccessible::Slider), m_theme(theme)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(&theme, &Theme::changed, this, &QWidget::updateGeometry);
}

QSize ValueTrack::sizeHint() const
{
    return QSize(200, 42) * m_theme.look().scale;
}

void ValueTrack::present(const ShownPlan& shown, NodeId node)
{
    const auto looks = [this] {
        return std::tuple(m_person, m_after, m_set, m_ink, m_low, m_high,
                          m_axis ? m_axis->node() : NodeId());
    };
    const auto before = looks();
    m_person = shown.person;
    m_axis.emplace(m_person->context(), m_person->values, node);
    if (!m_dragged) {
        m_after = shown.appraisal.valueAfter(node, m_person->values);
        m_set = std::ranges::count(shown.plan().action, node, &Change::node) > 0;
        fitRange();
    }
    m_ink = shown.isRecommended() ? inkOf(shown.method) : Ink::Accent;
    if (looks() == before) {
        return;
    }
    setFocusPolicy(isMovable() ? Qt::StrongFocus : Qt::NoFocus);
    setCursor(isMovable() ? Qt::SizeHorCursor : Qt::ArrowCursor);
    setAccessibleName(m_person->words().heading(node));
    setSpokenValue(m_person->words().withUnit(node, valueInWords(*m_person, node, m_after)));
    setToolTip(
        tip(tr("The bars show everyone's values, and the thick line the allowed range. The upright "
               "stroke "
               "is the value now, and the circle the value afterwards.") +
            '\n' +
            (isMovable()
                 ? tr("Drag it or use the arrow keys to try a what-if. Delete leaves it untouched.")
             : isGap(m_after) ? tr("No step starts from a missing value.")
                              : tr("The rules allow no change."))));
    update();
}

void ValueTrack::setHistogram(Histogram histogram)
{
    m_histogram = std::move(histogram);
    update();
}

void ValueTrack::fitRange()
{
    const NodeId node = m_axis->node();
    const Context& context = m_person->context();
    if (const std::size_t levels = context.model.levels(node).size(); levels > 0) {
        m_low = -0.5;
        m_high = static_cast<double>(levels) - 0.5;
        return;
    }
    const Summary& summary = context.summaries[node];
    const double tail = 0.2 * (summary.lastPercentile - summary.firstPercentile);
    const double now = m_person->values[node];
    // A gap is passed over, since it is less and more than nothing.
    m_low = std::min({std::max(summary.min, summary.firstPercentile - tail), now, m_after});
    m_high = std::max({std::min(summary.max, summary.lastPercentile + tail), now, m_after});
    // A bound that lies a little beyond everyone can be reached too.
    const ActionRule& rule = context.rules[node];
    const double reach = m_high - m_low;
    m_low = rule.min && *rule.min > m_low - reach ? std::min(m_low, *rule.min) : m_low;
    m_high = rule.max && *rule.max < m_high + reach ? std::max(m_high, *rule.max) : m_high;
    // Room to drag beyond the last value.
    const double room = std::max(0.06 * (m_high - m_low), context.step(node));
    m_low -= room;
    m_high += room;
}

double ValueTrack::placeOf(double value) const
{
    const double share = (value - m_low) / (m_high - m_low);
    return trackInset + (share > 0 ? std::min(share, 1.0) : 0) * (width() - 2 * trackInset);
}

void ValueTrack::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_axis) {
        return;
    }
    const Colors& colors = m_theme.colors();
    const double scale = m_theme.look().scale;
    const double base = 22 * scale;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool levels = !m_person->model().levels(m_axis->node()).empty();
    const double tallest = m_histogram.shares.empty() ? 1 : std::ranges::max(m_histogram.shares);
    for (std::size_t bin = 0; bin < m_histogram.shares.size(); ++bin) {
        const double half = m_histogram.width * (levels ? 0.2 : 0.44);
        const double top = base - (base - 3) * m_histogram.shares[bin] / tallest;
        painter.fillRect(QRectF(QPointF(placeOf(m_histogram.centre(bin) - half), top),
                                QPointF(placeOf(m_histogram.centre(bin) + half), base)),
                         colors.tint(Ink::Muted, 0.24));
    }
    const auto stretch = [&](double from, double to, const QColor& color, double thickness) {
        painter.setPen(QPen(color, thickness * scale, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(placeOf(from), base), QPointF(placeOf(to), base));
    };
    const double now = m_person->values[m_axis->node()];
    stretch(m_low, m_high, colors.border, 1);
    if (isGap(now)) {
        return paintLabels(painter, base + 6 * scale);
    }
    if (isMovable()) {
        // Someone who starts outside the bounds cannot stop on the way in.
        const ActionRule& rule = m_person->context().rules[m_axis->node()];
        stretch(std::max(m_axis->value(m_axis->lowest()), rule.min.value_or(m_low)),
                std::min(m_axis->value(m_axis->highest()), rule.max.value_or(m_high)),
                colors.tint(Ink::Muted, 0.6), 3);
    }
    const QColor ink = m_set || m_after != now ? colors.of(m_ink) : colors.muted;
    if (m_after != now) {
        stretch(now, m_after, m_set ? ink : colors.tint(m_ink, 0.5), 3);
    }
    painter.setPen(QPen(colors.text, 2 * scale, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(QPointF(placeOf(now), base - 12 * scale),
                     QPointF(placeOf(now), base + 3 * scale));
    const QPointF handle(placeOf(m_after), base);
    if (hasFocus()) {
        painter.setPen(QPen(colors.accent, 1));
        painter.drawEllipse(handle, 8 * scale, 8 * scale);
    }
    if (isMovable() || m_after != now) {
        painter.setPen(QPen(ink, 2 * scale));
        painter.setBrush(m_set ? ink : colors.panel);
        painter.drawEllipse(handle, 4.5 * scale, 4.5 * scale);
    }
    paintLabels(painter, base + 6 * scale);
}

/// Where the levels do not all fit, only the one that the person ends at is named.
std::vector<Tick> ValueTrack::labels(const QFontMetrics& metrics) const
{
    const NodeId node = m_axis->node();
    const Model& model = m_person->model();
    const QStringList levels = m_person->words().levels(node);
    std::vector<Tick> ticks = ticksOf(
        {.categories = levels, .whole = model.kind(node) == ValueKind::Whole}, {m_low, m_high}, 4);
    const double room =
        (width() - 2 * trackInset) / static_cast<double>(std::max<qsizetype>(levels.size(), 1)) - 4;
    const bool crowded = std::ranges::any_of(
        levels, [&](const QString& level) { return metrics.horizontalAdvance(level) > room; });
    std::erase_if(ticks, [&](const Tick& tick) {
        return crowded ? tick.value != m_after
                       : model.domain(node).nearest(tick.value) != tick.value;
    });
    return ticks;
}

void ValueTrack::paintLabels(QPainter& painter, double top) const
{
    painter.setFont(typeface(10 * m_theme.look().scale));
    painter.setPen(m_theme.colors().muted);
    for (const auto& [value, text] : labels(painter.fontMetrics())) {
        const double half = painter.fontMetrics().horizontalAdvance(text) / 2.0 + 1;
        const double centre = std::max(half, std::min(placeOf(value), width() - half));
        painter.drawText(QRectF(centre - half, top, 2 * half, height() - top), Qt::AlignCenter,
                         text);
    }
}

void ValueTrack::tryMove(Move move)
{
    m_after = m_axis->value(move);
    m_set = move != 0;
    update();
    emit valueTried(m_after);
}

void ValueTrack::mousePressEvent(QMouseEvent* event)
{
    m_dragged = event->button() == Qt::LeftButton && isMovable();
    mouseMoveEvent(event);
}

void ValueTrack::mouseMoveEvent(QMouseEvent* event)
{
    if (m_dragged) {
        const double x = event->position().x();
        const double share = std::clamp((x - trackInset) / (width() - 2 * trackInset), 0.0, 1.0);
        // Leaving a variable alone differs from nudging it, so its own value attracts.
        const bool home = std::abs(x - placeOf(m_axis->value(0))) < 3;
        tryMove(home ? 0 : m_axis->nearest(std::lerp(m_low, m_high, share)));
    }
}

void ValueTrack::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (std::exchange(m_dragged, false)) {
        emit dragEnded();
    }
}

void ValueTrack::keyPressEvent(QKeyEvent* event)
{
    const std::map<int, Move> steps{
        {Qt::Key_Right, 1}, {Qt::Key_Left, -1}, {Qt::Key_PageUp, 10}, {Qt::Key_PageDown, -10}};
    if (const auto step = steps.find(event->key()); step != steps.end() && isMovable()) {
        tryMove(std::clamp((m_set ? m_axis->nearest(m_after) : 0) + step->second, m_axis->lowest(),
                           m_axis->highest()));
    } else if ((event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) &&
               isMovable()) {
        tryMove(0);
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace icr::ui
