#include "ui/model/ClassifierPanel.h"

#include "ui/charts/FigureView.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include "ui/classifier/ClassifierForm.h"
#include "ui/widgets/Layouts.h"
#include <QGridLayout>

namespace icr::ui {
namespace {

/// The held-out people by score, those whose outcome is favourable stacked on the others.
Figure scoresOf(const Scenario& scenario)
{
    constexpr std::size_t bins = 20;
    std::array<std::array<double, bins>, 2> shares{};
    const auto people = static_cast<double>(scenario.heldOutCount());
    for (const Person& person : scenario.heldOut) {
        const std::size_t bin = std::min(static_cast<std::size_t>(person.score * bins), bins - 1);
        shares[person.values[scenario.context.model.outcome()] == 1 ? 1 : 0][bin] +=
            person.weight / people;
    }
    Figure figure{
        .x = {.title = ClassifierPanel::tr("Score; threshold dashed"), .min = 0, .max = 1},
        .y = {.min = 0, .percent = true},
        .series = {{.name = ClassifierPanel::tr("Unfavourable"), .ink = Ink::Warning},
                   {.name = ClassifierPanel::tr("Favourable"), .ink = Ink::Accent}},
        .guides = {{Qt::Vertical, scenario.context.threshold}}};
    for (std::size_t outcome = 0; outcome < 2; ++outcome) {
        Series& bars = figure.series[outcome];
        bars.marker = Marker::Bar;
        bars.barWidth = 0.9 / bins;
        for (std::size_t bin = 0; bin < bins; ++bin) {
            const double base = outcome == 1 ? shares[0][bin] : 0;
            bars.points.push_back({.x = (static_cast<double>(bin) + 0.5) / bins,
                                   .y = base + shares[outcome][bin],
                                   .base = base,
                                   .tip = bars.name + ": " + percent(shares[outcome][bin])});
        }
    }
    return figure;
}

} // namespace

ClassifierPanel::ClassifierPanel(const Services& services)
    : m_document(services.document), m_form(new ClassifierForm(services)),
      m_scores(new FigureView(services))
{

    m_form->addHeading(tr("On the held-out half"));
    m_form->addWide(makeQuality());
    m_scores->setMinimumHeight(150);
    m_scores->setMaximumHeight(300);
    m_scores->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    vbox(this, {m_form, {m_scores, 100}, Stretch{1}}, {.margins = {12, 8, 12, 8}});

    connect(&m_document, &Document::scenarioChanged, this, &ClassifierPanel::showQuality);
}

QWidget* ClassifierPanel::makeQuality()
{
    auto* box = new QWidget;
    auto* grid = new QGridLayout(box);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(0);
    int column = 0;
    const auto addFigure = [&](const Form::Row& words) {
        QLabel* value = label({}, TextStyle::Title);
        value->setObjectName(words.id);
        int row = 0;
        for (QLabel* part : {value, label(words.caption, TextStyle::Muted)}) {
            part->setToolTip(tip(words.purpose));
            grid->addWidget(part, row++, column);
        }
        ++column;
        return value;
    };
    m_accuracy = addFigure({"accuracy", tr("Accuracy"),
                            tr("The share of people whose real outcome matches the decision.")});
    m_auc = addFigure({"auc", tr("AUC"),
                       tr("The chance that a person with the favourable outcome scores higher "
                          "than one without. Guessing gives 0.5.")});
    m_rejected = addFigure({"rejected", tr("Rejected"),
                            tr("The people who score below the threshold, and need recourse.")});
    m_baseline = paragraph({}, TextStyle::Muted);
    m_baseline->setContentsMargins(0, 6, 0, 0);
    grid->addWidget(m_baseline, 2, 0, 1, column);
    return box;
}

void ClassifierPanel::showQuality()
{
    if (!isVisible()) {
        return;
    }
    const std::shared_ptr<const Scenario> scenario = m_document.scenario();

    if (!scenario) {
        for (QLabel* figure : {m_accuracy, m_auc, m_rejected}) {
            figure->setText("–");
        }
        m_baseline->clear();
        m_scores->setPlaceholder(m_document.isPreparing() ? tr("Training…")
                                                          : tr("The model does not run yet."));
        return;
    }
    const auto& people = scenario->heldOut;
    const auto shareOf = [&](const auto& holds) {
        return static_cast<double>(std::ranges::count_if(people, holds)) /
               static_cast<double>(people.size());
    };
    const double favourable = shareOf([&](const Person& person) {
        return person.values[scenario->context.model.outcome()] == 1;
    });
    const std::optional<double> auc = scenario->quality.auc;
    m_accuracy->setText(percent(scenario->quality.accuracy));
    m_auc->setText(auc ? QString::number(*auc, 'f', 3) : "–");
    m_rejected->setText(
        percent(shareOf([&](const Person& person) { return scenario->rejects(person); })));
    m_baseline->setText(tr("Of %L1 people. Always guessing the commoner outcome is right for %2.")
                            .arg(people.size())
                            .arg(percent(std::max(favourable, 1 - favourable))));
    m_scores->setFigure(scoresOf(*scenario));
}

void ClassifierPanel::showEvent(QShowEvent* /*event*/)
{
    showQuality();
}

} // namespace icr::ui
