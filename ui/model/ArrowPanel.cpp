#include "ui/model/ArrowPanel.h"

#include "core/project/document/Invalidation.h"
#include "core/project/document/Variables.h"
#include "core/project/editing/Trends.h"
#include "core/trust/ArrowEffects.h"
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
    return MeasuredArrow{qt(describe(*own, *model)), own->isSignUnsure()};
}

} // namespace

ArrowPanel::ArrowPanel(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
    : m_editor(editor), m_canvas(canvas), m_title(paragraph({}, TextStyle::Lead)),
      m_effect(paragraph()), m_unsure(new Banner), m_remark(paragraph({}, TextStyle::Muted)),
      m_job(services.jobs)
{
    m_effect->setObjectName("arrowEffect");
    m_effect->setToolTip(tip(tr("The direct effect, on average over the table's people, with the "
                                "other causes left as they are.")));
    m_unsure->setObjectName("arrowUnsure");
    addWide(m_title);
    addWide(m_effect);
    addWide(m_unsure);
    addHeading(tr("What you know"));
    m_trend = addChoice({"trend", tr("Direction"),
                         tr("The equation is fitted again, and keeps to this for every person.")},
                        {tr("As the table says"), tr("Must rise"), tr("Must fall")},
                        [this](int index) { require(static_cast<Trend>(index)); });
    addWide(m_remark);
}

bool ArrowPanel::refresh()
{
    const GraphSelection& selected = m_canvas.selection();
    const Project& project = m_editor.project();
    std::optional<SketchEdge> arrow;
    if (project.table && selected.variables.empty() && selected.edges.size() == 1 &&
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
        return false;
    }

    const auto inWords = [](const VariableDefinition& variable) {
        return shapeOf(variable).kind != ValueKind::Binary
                   ? qt(variable.name)
                   : tr("the chance that %1 is “%2”")
                         .arg(qt(variable.name),
                              variable.levels.size() == 2 ? qt(variable.levels[1]) : "1");
    };
    const auto allowed = checkTrend(project, cause->id, effect->id);
    m_title->setText(qt(cause->definition.name + " → " + effect->definition.name));
    m_trend->setCurrentIndex(static_cast<int>(allowed ? trendOf(*effect, cause->id) : Trend::Free));
    m_trend->setEnabled(allowed.has_value());
    m_remark->setText(allowed ? tr("This says whether %1 must rise or fall when %2 goes up.")
                                    .arg(inWords(effect->definition), qt(cause->definition.name))
                              : sentence(allowed.error()));
    measure();
    return true;
}

void ArrowPanel::require(Trend trend)
{
    m_canvas.attempt(tr("Require a direction"), [arrow = m_arrow.value(), trend](Project project) {
        return requireTrend(std::move(project), arrow.from, arrow.to, trend);
    });
}

void ArrowPanel::measure()
{
    if (m_measured && !invalidatedBy(*m_measured, m_editor.project()).model) {
        return;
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
