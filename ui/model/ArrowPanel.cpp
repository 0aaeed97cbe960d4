#include "ui/model/ArrowPanel.h"

#include "core/checks/ArrowEffects.h"
#include "core/project/document/Invalidation.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Trends.h"
#include "ui/charts/FigureView.h"
#include "ui/model/ArrowFigure.h"
#include "ui/model/ArrowForm.h"
#include "ui/widgets/ArrowWords.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QComboBox>
#include <QLabel>

namespace icr::ui {

namespace {

struct MeasuredArrow {
    QString words;
    bool isSignUnsure = false;
};

Result<MeasuredArrow> measureArrow(const Project& project, SketchEdge arrow,
                                   const std::stop_token& stop)
{
    const auto model = buildModel(project);
    ICR_TRY(model);
    const auto nodeOf = [&](VariableId id) {
        return *model->graph().find(findVariable(project, id)->definition.name);
    };
    const auto effects = measureArrows(project, *model, nodeOf(arrow.to), stop);
    ICR_TRY(effects);
    const auto own =
        std::ranges::find(*effects, Edge{nodeOf(arrow.from), nodeOf(arrow.to)}, &ArrowEffect::edge);
    if (own == effects->end()) {
        return fail("the table cannot show this arrow's effect");
    }
    return MeasuredArrow{arrowEffectInWords(*own, Vocabulary(project)), own->isSignUnsure()};
}

} // namespace

ArrowPanel::ArrowPanel(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
    : m_editor(editor), m_canvas(canvas), m_title(paragraph({}, TextStyle::Lead)),
      m_typed(new ArrowForm(services, editor, canvas)), m_fitted(new Form),
      m_plot(new FigureView(services)), m_equation(paragraph({}, TextStyle::Muted)),
      m_effect(paragraph()), m_unsure(new Banner), m_remark(paragraph({}, TextStyle::Muted)),
      m_job(services.jobs)
{
    m_effect->setObjectName("arrowEffect");
    m_effect->setToolTip(tip(tr("The direct effect, on average over the table's people, with the "
                                "other causes left as they are.")));
    m_unsure->setObjectName("arrowUnsure");
    m_plot->setObjectName("arrowPlot");
    m_plot->setFixedHeight(200);
    m_plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_equation->setObjectName("arrowEquation");
    m_equation->setTextInteractionFlags(Qt::TextSelectableByMouse);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_title, m_typed, m_plot, m_fitted, m_equation}) {
        addWide(part);
    }
    connect(&canvas, &ModelCanvas::curvesChanged, this, &ArrowPanel::showCurve);

    m_fitted->addWide(m_effect);
    m_fitted->addWide(m_unsure);
    m_fitted->addHeading(tr("What you know"));
    m_trend = m_fitted->addChoice(
        {"trend", tr("Direction"),
         tr("The equation is fitted again, and keeps to this for every person.")},
        {tr("As the table says"), tr("Must rise"), tr("Must fall")},
        [this](int index) { require(static_cast<Trend>(index)); });
    m_fitted->addWide(m_remark);
}

bool ArrowPanel::refresh()
{
    const GraphSelection& selected = m_canvas.selection();
    const Project& project = m_editor.project();
    std::optional<SketchEdge> arrow;
    if (selected.variables.empty() && selected.edges.size() == 1 &&
        selected.edges.begin()->type == EdgeType::Directed) {
        arrow = *selected.edges.begin();
    }
    const ProjectVariable* cause = arrow ? findVariable(project, arrow->from) : nullptr;
    const ProjectVariable* effect = arrow ? findVariable(project, arrow->to) : nullptr;
    const bool shown = cause != nullptr && effect != nullptr &&
                       std::ranges::count(parentsOf(project, *effect), cause->id) > 0;
    if (std::exchange(m_arrow, arrow) != arrow || !shown) {
        m_job.abandon();
        m_measured.reset();
    }
    setVisible(shown);
    if (!shown) {
        m_arrow.reset();
        return false;
    }
    const bool typed = !effect->fitted && !effect->definition.computed;
    m_title->setText(shownName(*m_canvas.sketch().find(cause->id)) + " → " +
                     shownName(*m_canvas.sketch().find(effect->id)));
    m_equation->setText(qt(effect->definition.name + " = " + effect->definition.equation));
    m_typed->setVisible(typed);
    m_equation->setVisible(typed);
    m_fitted->setVisible(project.table && (!typed || columnOf(project, *effect) != nullptr));
    if (typed) {
        m_typed->showArrow(*arrow);
    }
    if (!m_fitted->isHidden()) {
        showFitted(*cause, *effect);
    }
    showCurve();
    return true;
}

void ArrowPanel::showFitted(const ProjectVariable& cause, const ProjectVariable& effect)
{
    const Vocabulary words(m_editor.project());
    const NodeId node = words.nodeOf(effect.id);
    const auto allowed = checkTrend(m_editor.project(), cause.id, effect.id);
    m_trend->setCurrentIndex(static_cast<int>(allowed ? trendOf(effect, cause.id) : Trend::Free));
    m_trend->setEnabled(allowed.has_value());
    m_remark->setText(allowed ? tr("This says whether %1 must rise or fall when %2 goes up.")
                                    .arg(shapeOf(effect.definition).kind == ValueKind::Binary
                                             ? tr("the chance of %1").arg(words.event(node, 1))
                                             : words.name(node),
                                         words.name(words.nodeOf(cause.id)))
                              : words.say(allowed.error()));
    measure();
}

void ArrowPanel::showCurve()
{
    const auto curve = m_arrow ? m_canvas.curves().find(*m_arrow) : m_canvas.curves().end();
    const Project& project = m_editor.project();
    if (curve != m_canvas.curves().end() && findVariable(project, m_arrow->from) != nullptr &&
        findVariable(project, m_arrow->to) != nullptr) {
        m_plot->setFigure(arrowFigure(project, *m_arrow, curve->second));
    } else {
        m_plot->setPlaceholder(tr("Its effect shows once every equation is valid."));
    }
}

void ArrowPanel::require(Trend trend)
{
    m_canvas.attempt(tr("Require a direction"), [arrow = m_arrow.value(), trend](Project project) {
        return requireTrend(std::move(project), arrow.from, arrow.to, trend);
    });
}

void ArrowPanel::measure()
{
    if (m_measured) {
        if (const Invalidation invalid = invalidatedBy(*m_measured, m_editor.project());
            !invalid.model && !invalid.words) {
            return;
        }
    }
    m_measured = m_editor.snapshot();
    m_effect->setText(tr("Working out its effect…"));
    m_unsure->clear();
    m_job.start(
        tr("Working out the arrow's effect"),
        [project = m_measured, arrow = m_arrow.value()](JobControl& control) {
            return measureArrow(*project, arrow, control.stop());
        },
        [this](const Result<MeasuredArrow>& measured) {
            m_effect->setText(measured ? measured->words : sentence(measured.error()));
            if (measured && measured->isSignUnsure) {
                m_unsure->say(Tone::Warning, tr("The table cannot tell which way this arrow works. "
                                                "If you know, say so below."));
            }
        });
}

} // namespace icr::ui
