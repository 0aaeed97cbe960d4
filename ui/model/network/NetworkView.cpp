#include "ui/model/network/NetworkView.h"

#include "ui/graph/GraphPainting.h"
#include "ui/widgets/FittedLabel.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QMouseEvent>
#include <QPainter>
#include <QRadioButton>
#include <QTimer>

namespace icr::ui {

namespace {

struct Inference {
    Beliefs beliefs;
    QString words;
};

/// The sentence sets observing the latest finding against setting it.
Result<Inference> inferenceOf(const NetworkDrawing& drawing, std::vector<Finding> findings)
{
    const auto beliefs = drawing.network().given(findings);
    ICR_TRY(beliefs);
    const NodeId outcome = drawing.network().model().outcome();
    if (findings.empty() || std::ranges::count(findings, outcome, &Finding::node) > 0) {
        return Inference{
            *beliefs,
            findings.empty()
                ? NetworkView::tr("Click a value, and see how the others follow. Then "
                                  "switch between observing it and setting it. The wheel zooms.")
                : NetworkView::tr("What is observed tells about its causes too. What "
                                  "is set changes only its effects.")};
    }
    Finding& latest = findings.back();
    const bool observed = latest.kind == Finding::Kind::Observed;
    latest.kind = observed ? Finding::Kind::Set : Finding::Kind::Observed;
    const auto other = drawing.network().given(findings);
    const auto chanceIn = [&](const Result<Beliefs>& own) {
        return own ? percent(own->chances[outcome][1]) : NetworkView::tr("undefined");
    };
    QString words =
        NetworkView::tr("Among those seen with %1, the chance of %2 is %3. If it is set so for "
                        "everyone, that is %4.")
            .arg(drawing.inWords(latest), drawing.goal(), chanceIn(observed ? beliefs : other),
                 chanceIn(observed ? other : beliefs));
    if (findings.size() > 1) {
        words += ' ' + NetworkView::tr("Both hold your other choices fixed.");
    }
    if (beliefs->effectiveDraws) {
        words += ' ' +
                 (beliefs->isRough()
                      ? NetworkView::tr("So few simulated people fit that these figures are rough.")
                      : NetworkView::tr("The figures are simulated."));
    }
    return Inference{*beliefs, words};
}

} // namespace

NetworkView::NetworkView(const Services& services, ModelEditor& editor)
    : Spoken(*this, QAccessible::Graphic), m_theme(services.theme), m_editor(editor),
      m_building(services.jobs), m_inferring(services.jobs)
{
    setObjectName("network");
    setAccessibleName(tr("Distributions"));
    setToolTip(tip(tr("The stroke on a bar is the chance before any choice. The wheel zooms, and "
                      "dragging pans.")));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    connect(&editor, &ModelEditor::changed, this, &NetworkView::followEditor);
    connect(&services.document, &Document::replaced, this, [this] {
        m_building.abandon();
        m_inferring.abandon();
        m_drawn.reset();
        m_drawing.reset();
        m_wanted.clear();
        m_moved = {};
    });
}

void NetworkView::showEvent(QShowEvent* /*event*/)
{
    m_moved = {};
    // Once the panels beside it have gone, and it has its size.
    QTimer::singleShot(0, this, &NetworkView::followEditor);
}

void NetworkView::say(const QString& text)
{
    setSpokenValue(text);
    emit explained(text);
    update();
}

void NetworkView::followEditor()
{
    if (!isVisible() || std::exchange(m_drawn, m_editor.snapshot()) == m_editor.snapshot()) {
        return;
    }
    m_building.start(
        tr("Working out the distributions"),
        [project = m_drawn, space = QSizeF(size())](JobControl&) {
            return NetworkDrawing::of(*project, space);
        },
        [this](Result<NetworkDrawing> drawing) {
            m_inferring.abandon();
            m_cursor.reset();
            m_findings.clear();
            const QString problem = drawing ? QString() : sentence(drawing.error());
            const auto before = std::exchange(
                m_drawing,
                drawing ? std::make_shared<const NetworkDrawing>(*std::move(drawing)) : nullptr);
            if (!m_drawing) {
                return say(problem);
            }
            // An edit of an equation keeps the findings whose values are still there.
            const BeliefNetwork& now = m_drawing->network();
            std::erase_if(m_wanted, [&](const Finding& own) {
                return !before || indexOf(own.node) >= now.model().size() ||
                       now.model().name(own.node) != before->network().model().name(own.node) ||
                       std::ranges::count(now.rows(own.node), own.value, &BeliefRow::value) == 0;
            });
            m_beliefs = m_drawing->prior();
            infer(m_wanted);
        });
}

void NetworkView::infer(std::vector<Finding> findings)
{
    m_wanted = std::move(findings);
    if (!m_drawing) {
        return;
    }
    m_inferring.start(
        tr("Working out the distributions"),
        [drawing = m_drawing, wanted = m_wanted](JobControl&) {
            return inferenceOf(*drawing, wanted);
        },
        [this](Result<Inference> inference) {
            if (!inference) {
                m_wanted = m_findings;
                return say(sentence(inference.error()));
            }
            m_findings = m_wanted;
            m_beliefs = std::move(inference->beliefs);
            say(inference->words);
        });
}

void NetworkView::setKind(Finding::Kind kind)
{
    m_kind = kind;
    if (!m_wanted.empty()) {
        m_wanted.back().kind = kind;
        infer(m_wanted);
    }
}

void NetworkView::clear()
{
    infer({});
}

void NetworkView::toggle(NetworkPlace place)
{
    const Finding finding = m_drawing->findingAt(place, m_kind);
    std::vector<Finding> findings = m_wanted;
    const bool isThere = std::ranges::count(findings, finding) > 0;
    std::erase_if(findings, [&](const Finding& own) { return own.node == place.node; });
    if (!isThere) {
        findings.push_back(finding);
    }
    infer(std::move(findings));
}

QTransform NetworkView::transform() const
{
    return fitting(m_drawing->bounds(), QRectF(rect()).adjusted(6, 2, -6, -6),
                   1.4 * m_theme.look().scale) *
           m_moved;
}

QPoint NetworkView::middleOf(NetworkPlace place) const
{
    return transform().map(m_drawing->rectOf(place).center()).toPoint();
}

void NetworkView::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_drawing) {
        return;
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(transform());
    m_drawing->paint(painter, m_beliefs, m_findings, m_theme.look());
    if (m_cursor) {
        painter.setPen(m_theme.colors().accent);
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(m_drawing->rectOf(*m_cursor), 3, 3);
    }
}

void NetworkView::mousePressEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    m_cursor = m_drawing ? m_drawing->placeAt(transform().inverted().map(m_pointer)) : std::nullopt;
    if (m_cursor && event->button() == Qt::LeftButton) {
        toggle(*m_cursor);
    }
}

void NetworkView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF by = event->position() - std::exchange(m_pointer, event->position());
    if (event->buttons() != Qt::NoButton && !m_cursor) {
        m_moved *= QTransform::fromTranslate(by.x(), by.y());
        update();
    } else if (const auto place = m_drawing
                                      ? m_drawing->placeAt(transform().inverted().map(m_pointer))
                                      : std::nullopt;
               place != m_cursor && event->buttons() == Qt::NoButton) {
        m_cursor = place;
        update();
    }
}

void NetworkView::wheelEvent(QWheelEvent* event)
{
    const double scale =
        std::clamp(m_moved.m11() * std::pow(1.0015, event->angleDelta().y()), 1.0, 8.0) /
        m_moved.m11();
    const QPointF fixed = event->position() * (1 - scale);
    m_moved *= QTransform(scale, 0, 0, scale, fixed.x(), fixed.y());
    if (m_moved.m11() < 1.001) {
        m_moved = {};
    }
    update();
}

void NetworkView::keyPressEvent(QKeyEvent* event)
{
    const int across = event->key() == Qt::Key_Right ? 1 : event->key() == Qt::Key_Left ? -1 : 0;
    const int down = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
    if (m_drawing && m_cursor && event->key() == Qt::Key_Space) {
        return toggle(*m_cursor);
    }
    if (!m_drawing || (across == 0 && down == 0)) {
        return QWidget::keyPressEvent(event);
    }
    const auto stepped = [](std::size_t from, int by, std::size_t count) {
        return (from + count - 1 + static_cast<std::size_t>(by + 1)) % count;
    };
    const NetworkPlace from = m_cursor.value_or(NetworkPlace());
    const NodeId node =
        nodeAt(stepped(indexOf(from.node), across, m_drawing->network().model().size()));
    m_cursor = {node, stepped(from.row, down, m_drawing->network().rows(node).size())};
    setSpokenValue(m_drawing->inWords(m_drawing->findingAt(*m_cursor, m_kind)) + ": " +
                   percent(m_beliefs.chances[node][m_cursor->row]));
    update();
}

QWidget* networkPane(const Services& services, ModelEditor& editor)
{
    auto* view = new NetworkView(services, editor);
    auto* observe = new QRadioButton(NetworkView::tr("Observe"));
    auto* set = new QRadioButton(NetworkView::tr("Set"));
    QPushButton* clear = linkButton("clearFindings", NetworkView::tr("Clear"));
    auto* words = new FittedLabel(services.theme, {.pixels = 13, .lines = 2});
    observe->setObjectName("observeValues");
    observe->setToolTip(tip(NetworkView::tr("Look only at the people who have this value")));
    observe->setChecked(true);
    set->setObjectName("setValues");
    set->setToolTip(tip(NetworkView::tr("Give everyone this value, whatever its causes")));
    words->setObjectName("findingsInWords");
    words->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    QObject::connect(set, &QRadioButton::toggled, view, [view](bool on) {
        view->setKind(on ? Finding::Kind::Set : Finding::Kind::Observed);
    });
    QObject::connect(clear, &QPushButton::clicked, view, &NetworkView::clear);
    QObject::connect(view, &NetworkView::explained, words,
                     [words](const QString& text) { words->say(text); });
    QBoxLayout* row = hbox({observe, set, clear, Spacing{8}, {words, 1}});
    row->setContentsMargins(12, 6, 8, 0);
    row->setSpacing(10);
    return vboxWidget({row, {view, 1}});
}

} // namespace icr::ui
