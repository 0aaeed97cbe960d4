#include "ui/model/BaselineForm.h"

#include "core/base/Numbers.h"
#include "core/project/document/Variables.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"

#include <QDoubleSpinBox>
#include <QSlider>

namespace icr::ui {

BaselineForm::BaselineForm(const Services& services, ModelEditor& editor, ModelCanvas& canvas)
    : m_editor(editor), m_canvas(canvas),
      m_typical(
          addNumber({"typical", tr("Typical"), tr("Its value where all its causes are typical.")},
                    [this](double value) {
                        write({value, m_baseline.spread});
                    })),
      m_spread(addNumber(
          {"spread", tr("Spread"),
           tr("How far it varies by chance alone: the standard deviation of normal noise.")},
          [this](double value) {
              write({m_baseline.typical, value});
          })),
      m_count(addNumber({"levelCount", tr("Count"), tr("How many levels it has.")},
                        [this](double count) { setLevelCount(static_cast<std::size_t>(count)); })),
      m_remark(paragraph({}, TextStyle::Muted)), m_job(services.jobs)
{
    constexpr double largest = 1e12;
    const QSignalBlocker quietCount(m_count);
    m_typical->setRange(-largest, largest);
    m_spread->setMaximum(largest);
    m_count->setDecimals(0);
    m_count->setRange(2, mostControlledLevels);
    for (std::size_t level = 0; level < mostControlledLevels; ++level) {
        QSlider* slider = m_shares.emplace_back(
            addSlider({"share",
                       {},
                       tr("The share of people at this level, where all its causes are typical.")},
                      [this, level](int share) {
                          if (level < m_baseline.shares.size()) {
                              write({.shares = withShare(m_baseline.shares, level, share / 100.0)});
                          }
                      }));
        const QSignalBlocker quiet(slider);
        slider->setObjectName(QString("share%1").arg(level));
        slider->setRange(1, 99);
        connect(slider, &QSlider::sliderReleased, &editor, &ModelEditor::endGesture);
    }
    addWide(m_remark);
    for (const QDoubleSpinBox* box : {m_typical, m_spread, m_count}) {
        connect(box, &QDoubleSpinBox::editingFinished, &editor, &ModelEditor::endGesture);
    }
}

void BaselineForm::showVariable(const ProjectVariable& variable)
{
    const ValueShape shape = shapeOf(variable.definition);
    const bool typed = !variable.fitted && !variable.definition.computed &&
                       variable.definition.category.empty() &&
                       columnOf(m_editor.project(), variable) == nullptr &&
                       shape.levelCount <= mostControlledLevels;
    setVisible(typed);
    if (std::exchange(m_id, variable.id) != variable.id || !typed) {
        m_job.abandon();
        m_read.reset();
        // Until they show this variable, the controls would write another's values into it.
        setEnabled(false);
    }
    if (!typed) {
        return;
    }
    setShown(m_typical, shape.levelCount == 0);
    setShown(m_spread, shape.levelCount == 0);
    setShown(m_count, shape.levelCount > 0 && shape.kind != ValueKind::Binary);
    for (std::size_t level = 0; level < m_shares.size(); ++level) {
        setShown(m_shares[level],
                 level < shape.levelCount && (level > 0 || shape.kind != ValueKind::Binary));
    }
    if (m_read != m_editor.snapshot()) {
        m_read = m_editor.snapshot();
        m_job.start(
            tr("Reading the equation"),
            [project = m_read, id = m_id](JobControl&) { return readBaseline(*project, id); },
            [this](const Result<Baseline>& baseline) { present(baseline); });
    }
}

void BaselineForm::present(const Result<Baseline>& baseline)
{
    setEnabled(baseline.has_value());
    m_remark->setText(baseline
                          ? QString()
                          : tr("These controls cannot write this equation, but you can type it."));
    m_remark->setToolTip(baseline ? QString() : tip(sentence(baseline.error())));
    m_remark->setVisible(!baseline);
    if (!baseline || findVariable(*m_read, m_id) == nullptr) {
        return;
    }
    m_baseline = *baseline;
    const double step = roundStep(std::max(m_baseline.spread, 1e-6) / 5);
    const int decimals = std::max(1, 1 - static_cast<int>(std::floor(std::log10(step))));
    const auto show = [](QDoubleSpinBox* box, double value, int digits, double stride,
                         double least) {
        const QSignalBlocker quiet(box);
        box->setDecimals(digits);
        box->setMinimum(least);
        box->setSingleStep(stride);
        box->setValue(value);
    };
    show(m_typical, m_baseline.typical, decimals, step, m_typical->minimum());
    show(m_spread, m_baseline.spread, decimals, step, std::pow(10.0, -decimals));
    show(m_count, static_cast<double>(m_baseline.shares.size()), 0, 1, 2);
    const Vocabulary words(*m_read);
    for (std::size_t level = 0; level < std::min(m_baseline.shares.size(), m_shares.size());
         ++level) {
        const QSignalBlocker quiet(m_shares[level]);
        if (!m_shares[level]->isSliderDown()) {
            m_shares[level]->setValue(qRound(100 * m_baseline.shares[level]));
        }
        setCaption(m_shares[level],
                   tr("%1 are “%2”")
                       .arg(percent(m_baseline.shares[level], 0),
                            words.level(words.nodeOf(m_id), static_cast<double>(level))));
    }
}

void BaselineForm::write(Baseline baseline)
{
    m_baseline = baseline;
    m_canvas.attempt(
        tr("Set values"),
        [id = m_id, baseline = std::move(baseline)](Project project) {
            return setBaseline(std::move(project), id, baseline);
        },
        Merge::WithinGesture);
}

void BaselineForm::setLevelCount(std::size_t count)
{
    std::vector<double> shares = m_baseline.shares;
    shares.resize(count, 1 / static_cast<double>(count - 1));
    write({.shares = std::move(shares)});
}

} // namespace icr::ui
