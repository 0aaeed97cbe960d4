#include "ui/person/search/SweepDialog.h"

#include "ui/charts/FigureView.h"
#include "ui/person/search/RunFigures.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include "ui/jobs/Counting.h"
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace icr::ui {

SweepDialog::SweepDialog(const Services& services, Question question, QWidget& parent)
    : QDialog(&parent), m_question(std::move(question)), m_setting(new QComboBox),
      m_values(new QLineEdit), m_seeds(new CountBox), m_state(new Banner),
      m_charts{new FigureView(services), new FigureView(services)}, m_job(services.jobs)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Sweep a setting"));
    for (const SearchSetting* setting : sweptSettings()) {
        m_setting->addItem(tr(setting->caption));
    }
    m_setting->setObjectName("sweptSetting");
    m_setting->setAccessibleName(tr("Setting"));
    m_values->setObjectName("sweptValues");
    m_values->setAccessibleName(tr("Values"));
    m_seeds->setObjectName("sweptSeeds");
    m_seeds->setAccessibleName(tr("Seeds"));
    m_seeds->setRange(1, mostSweepSeeds);
    m_seeds->setValue(static_cast<int>(SweepRequest().seeds));
    m_state->setObjectName("sweepState");
    m_charts[0]->setObjectName("sweepCost");
    m_charts[0]->setPlaceholder(tr("How dear each run's plan is"));
    m_charts[1]->setPlaceholder(tr("How much work each run takes"));
    QPushButton* start = primaryButton(tr("Run"), "play");
    start->setObjectName("runSweep");
    start->setDefault(true);
    vbox(this,
         {hbox({m_setting, label(tr("Values")), {m_values, 1}, label(tr("Seeds")), m_seeds, start}),
          m_state,
          {hbox({{card(m_charts[0]), 1}, {card(m_charts[1]), 1}}), 1}});
    resize(QSize(940, 480).boundedTo(parent.window()->size()));

    connect(m_setting, &QComboBox::activated, this, &SweepDialog::proposeValues);
    connect(start, &QPushButton::clicked, this, &SweepDialog::run);
    proposeValues();
}

void SweepDialog::proposeValues()
{
    const SearchSetting& setting =
        *sweptSettings()[static_cast<std::size_t>(m_setting->currentIndex())];
    QStringList values;
    for (const double share : {0.1, 0.25, 0.5, 1.0, 2.0}) {
        const double value = setting.is<SearchSetting::Count>()
                                 ? std::round(share * setting.valueIn({}).value_or(1))
                             : setting.is<SearchSetting::Switch>() ? std::floor(share)
                             : share < 2                           ? share
                                                                   : 0;
        values << number(std::clamp(value, setting.least, setting.most));
    }
    values.removeDuplicates();
    std::ranges::sort(values, {}, [](const QString& value) { return value.toDouble(); });
    m_values->setText(values.join(", "));
}

void SweepDialog::run()
{
    const SearchSetting* setting =
        sweptSettings()[static_cast<std::size_t>(m_setting->currentIndex())];
    const auto values = parseSweepValues(m_values->text().toStdString(), *setting);
    if (!values) {
        return m_state->say(Tone::Danger, sentence(values.error()));
    }
    m_state->say(Tone::Info, tr("Searching…"));
    m_state->offer(tr("Cancel"), [this] { m_job.cancel(); })->setAutoDefault(false);
    m_job.start(
        tr("Sweeping a setting"),
        [question = m_question,
         request = SweepRequest{setting, *values, static_cast<std::size_t>(m_seeds->value())}](
            JobControl& control) {
            return sweepSearch(question.person->context(), question.person->values,
                               question.request().search, request, countingInto(control));
        },
        [this](const Result<SearchSweep>& sweep) {
            if (!sweep) {
                return m_state->say(Tone::Warning, sentence(sweep.error()));
            }
            m_state->clear();
            const std::array<Figure, 2> figures = sweepFigures(*sweep, m_question.person->name);
            m_charts[0]->setFigure(figures[0]);
            m_charts[1]->setFigure(figures[1]);
        });
}

} // namespace icr::ui
