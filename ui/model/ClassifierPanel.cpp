#include "ui/model/ClassifierPanel.h"

#include "ui/charts/FigureView.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QGridLayout>

namespace icr::ui {
namespace {

constexpr std::array forestPresets{ForestSettings(), originalPaperForest};

/// The held-out people by score, those whose outcome is favourable stacked on the others.
Figure scoresOf(const Scenario& scenario)
{
    constexpr std::size_t bins = 20;
    std::array<std::array<double, bins>, 2> shares{};
    for (const Person& person : scenario.heldOut) {
        const std::size_t bin = std::min(static_cast<std::size_t>(person.score * bins), bins - 1);
        shares[person.values[scenario.context.model.outcome()] == 1 ? 1 : 0][bin] +=
            1 / static_cast<double>(scenario.heldOut.size());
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
    : m_document(services.document), m_form(new Form), m_scores(new FigureView(services))
{
    addSettings();
    addForest();
    m_form->addHeading(tr("On the held-out half"));
    m_form->addWide(makeQuality());
    m_scores->setMinimumHeight(150);
    m_scores->setMaximumHeight(300);
    m_scores->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 8, 12, 8);
    column->addWidget(m_form);
    column->addWidget(m_scores, 100);
    column->addStretch(1);
    connect(&m_document, &Document::replaced, m_form, &Form::revert);
    connect(&m_document, &Document::changed, this, &ClassifierPanel::showSettings);
    connect(&m_document, &Document::scenarioChanged, this, &ClassifierPanel::showQuality);
    showSettings();
}

void ClassifierPanel::addSettings()
{
    m_form->addWide(paragraph(tr("It decides who is accepted, from every variable but the outcome. "
                                 "It learns from half of the people."),
                              TextStyle::Muted));
    m_kind = m_form->addChoice(
        {"classifierKind", tr("Kind"),
         tr("A logistic regression weighs each variable once. A forest averages decision trees.")},
        {tr("Logistic regression"), tr("Random forest")}, [this](int index) {
            change([index](ClassifierSettings& settings) {
                settings.kind = static_cast<ClassifierKind>(index);
            });
        });
    m_threshold = m_form->addText(
        {"threshold", tr("Threshold"),
         tr("A score from here up is accepted. If this is empty, it is set to reject as many "
            "people as have the unfavourable outcome.")},
        [this](const QString& text) -> Result<void> {
            const auto value = optionalNumberIn(text);
            ICR_TRY(value);
            return change([&](ClassifierSettings& settings) { settings.threshold = *value; });
        });
    m_penalty = m_form->addText(
        {"penalty", tr("C"),
         tr("The inverse strength of the L2 penalty: a smaller C keeps the weights smaller.")},
        [this](const QString& text) -> Result<void> {
            const auto value = optionalNumberIn(text);
            ICR_TRY(value);
            return change(
                [&](ClassifierSettings& settings) { settings.logistic.inversePenalty = *value; });
        });
    m_penalty->setPlaceholderText(tr("no penalty"));
}

void ClassifierPanel::addForest()
{
    m_preset = m_form->addChoice(
        {"forestPreset", tr("As in"), tr("The forests that the two published studies used.")},
        {tr("The reproduction study"), tr("The original paper")}, [this](int index) {
            change([index](ClassifierSettings& settings) {
                settings.forest = forestPresets[static_cast<std::size_t>(index)];
            });
        });
    m_preset->setPlaceholderText(tr("Neither study"));
    m_trees = addCount({"trees", tr("Trees"), tr("How many trees are averaged.")},
                       &ForestSettings::trees);
    m_depth =
        addCount({"depth", tr("Depth"), tr("The most questions that a tree may ask in a row.")},
                 &ForestSettings::depth);
    m_leaf = addCount({"leaf", tr("Leaf size"), tr("The fewest people that a leaf may hold.")},
                      &ForestSettings::smallestLeaf);
    m_balanced = new QCheckBox(tr("Weigh outcomes equally"));
    m_form->add({"balanced", tr("Balanced"),
                 tr("Gives the rarer outcome as much weight in all as the commoner one.")},
                m_balanced);
    connect(m_balanced, &QCheckBox::clicked, this, [this](bool on) {
        change([on](ClassifierSettings& settings) { settings.forest.balanced = on; });
    });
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

Result<void> ClassifierPanel::change(const std::function<void(ClassifierSettings&)>& change)
{
    const ClassifierSettings before = m_document.project().classifier;
    ClassifierSettings settings = before;
    change(settings);
    if (validate(before)) {
        ICR_TRY(validate(settings));
    }
    m_document.edit(tr("Change classifier"),
                    [&](Project& project) { project.classifier = settings; });
    return {};
}

TextField* ClassifierPanel::addCount(const Form::Row& row, std::size_t ForestSettings::*member)
{
    return m_form->addText(row, [this, member](const QString& text) -> Result<void> {
        const auto count = countIn(text);
        ICR_TRY(count);
        return change([&](ClassifierSettings& settings) { settings.forest.*member = *count; });
    });
}

void ClassifierPanel::showSettings()
{
    const ClassifierSettings& settings = m_document.project().classifier;
    const bool forest = settings.kind == ClassifierKind::Forest;
    const auto* preset = std::ranges::find(forestPresets, settings.forest);
    m_kind->setCurrentIndex(static_cast<int>(settings.kind));
    m_threshold->showNumber(settings.threshold);
    m_penalty->showNumber(settings.logistic.inversePenalty);
    m_preset->setCurrentIndex(
        preset == forestPresets.end() ? -1 : static_cast<int>(preset - forestPresets.begin()));
    m_trees->showValue(QString::number(settings.forest.trees));
    m_depth->showValue(QString::number(settings.forest.depth));
    m_leaf->showValue(QString::number(settings.forest.smallestLeaf));
    m_balanced->setChecked(settings.forest.balanced);
    m_form->setShown(m_penalty, !forest);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_preset, m_trees, m_depth, m_leaf, m_balanced}) {
        m_form->setShown(part, forest);
    }
}

void ClassifierPanel::showQuality()
{
    if (!isVisible()) {
        return;
    }
    const std::shared_ptr<const Scenario> scenario = m_document.scenario();
    m_threshold->setPlaceholderText(
        scenario && !m_document.project().classifier.threshold
            ? tr("automatic: %1").arg(number(scenario->context.threshold, 3))
            : tr("automatic"));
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
