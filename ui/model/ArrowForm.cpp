#include "ui/model/ArrowForm.h"

#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QPushButton>
#include <QSlider>

namespace icr::ui {
namespace {

/// The slider's steps for a strength of 1.
constexpr double strengthSteps = 10;
constexpr int strongestStep = 30;

} // namespace

ArrowForm::ArrowForm(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
    : m_editor(editor), m_canvas(canvas), m_signs(new QButtonGroup(this)),
      m_remark(paragraph({}, TextStyle::Muted)), m_job(services.jobs)
{
    auto* signs = new QWidget;
    auto* row = new QHBoxLayout(signs);
    row->setContentsMargins(0, 0, 0, 0);
    for (const bool lowers : {false, true}) {
        auto* button = new QPushButton(lowers ? tr("− Lowers") : tr("+ Raises"));
        button->setObjectName(lowers ? "lowers" : "raises");
        button->setCheckable(true);
        m_signs->addButton(button, lowers ? 1 : 0);
        row->addWidget(button);
    }
    add({"sign", tr("Sign"),
         tr("What more of the cause does to the effect. Lowering turns a U upside down.")},
        signs);
    connect(m_signs, &QButtonGroup::idClicked, this, [this](int lowers) {
        write({m_setting.shape, std::copysign(m_setting.strength, lowers == 1 ? -1 : 1)},
              Merge::Never);
    });
    m_strength = addSlider(
        {"strength", tr("Strength"), tr("From weak to strong. A new arrow stands at a third.")},
        [this](int step) {
            write({m_setting.shape, std::copysign(step / strengthSteps, m_setting.strength)},
                  Merge::WithinGesture);
        });
    const QSignalBlocker quiet(m_strength);
    m_strength->setRange(1, strongestStep);
    m_strength->setPageStep(5);
    connect(m_strength, &QSlider::sliderReleased, &editor, &ModelEditor::endGesture);
    m_shape = addChoice(
        {"shape", tr("Shape"), tr("How the effect follows the cause.")},
        {tr("Straight"), tr("Levelling off"), tr("Threshold"), tr("U")}, [this](int shape) {
            write({static_cast<ArrowShape>(shape), m_setting.strength}, Merge::Never);
        });
    addWide(m_remark);
}

void ArrowForm::showArrow(const SketchEdge& arrow)
{
    if (std::exchange(m_arrow, arrow) != arrow) {
        m_read.reset();
        // Until they show this arrow, the controls would write another's setting into it.
        setEnabled(false);
    }
    if (m_read != m_editor.snapshot()) {
        m_read = m_editor.snapshot();
        m_job.start(
            tr("Reading the arrow"),
            [project = m_read, arrow](JobControl&) { return readArrow(*project, arrow); },
            [this](const Result<ArrowReading>& reading) { present(reading); });
    }
}

void ArrowForm::present(const Result<ArrowReading>& reading)
{
    setEnabled(reading.has_value());
    m_remark->setText(!reading ? Vocabulary(*m_read).say(reading.error())
                      : reading->exact
                          ? QString()
                          : tr("Its term was typed. These controls show the nearest shape, and "
                               "replace the term."));
    m_remark->setVisible(!m_remark->text().isEmpty());
    if (!reading) {
        return;
    }
    m_setting = reading->setting;
    m_signs->button(m_setting.strength < 0 ? 1 : 0)->setChecked(true);
    if (!m_strength->isSliderDown()) {
        const QSignalBlocker quiet(m_strength);
        const int step = qRound(std::min(std::abs(m_setting.strength) * strengthSteps, 1e6));
        m_strength->setMaximum(std::max(strongestStep, step));
        m_strength->setValue(step);
    }
    m_shape->setCurrentIndex(static_cast<int>(m_setting.shape));
    for (int shape = 0; shape < m_shape->count(); ++shape) {
        const bool offered =
            std::ranges::count(reading->shapes, static_cast<ArrowShape>(shape)) > 0;
        setChoiceRefused(*m_shape, shape,
                         offered ? QString()
                                 : tr("The cause has too few values in order for this shape."));
    }
}

void ArrowForm::write(ArrowSetting setting, Merge merge)
{
    m_setting = setting;
    m_canvas.attempt(
        tr("Set arrow"),
        [arrow = m_arrow, setting](Project project) {
            return setArrow(std::move(project), arrow, setting);
        },
        merge);
}

} // namespace icr::ui
