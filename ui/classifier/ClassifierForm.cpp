#include "ui/classifier/ClassifierForm.h"
#include "core/classifier/external/ScoreGraph.h"
#include "core/project/document/Variables.h"
#include "ui/classifier/ModelFileDialog.h"
#include "ui/classifier/TypedDialogs.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Vocabulary.h"
#include "ui/widgets/Words.h"
#include <QCheckBox>
#include <QMenu>

namespace icr::ui {
namespace {

constexpr std::array forestPresets{ForestSettings(), originalPaperForest};

std::size_t& treesOf(ClassifierSettings& settings)
{
    return settings.kind == ClassifierKind::Boosted ? settings.boosting.trees
                                                    : settings.forest.trees;
}

std::size_t& depthOf(ClassifierSettings& settings)
{
    return settings.kind == ClassifierKind::Boosted ? settings.boosting.depth
                                                    : settings.forest.depth;
}

QString aboutClassifier(const ClassifierSettings& settings)
{
    if (isTrained(settings.kind)) {
        return ClassifierForm::tr(
            "It decides who is accepted, and learns from half of the people.");
    }
    const QString what =
        settings.kind == ClassifierKind::Imported && settings.imported
            ? QString("%1 (%2)").arg(qt(settings.imported->file->name),
                                     qt(settings.imported->file->graph->description()))
        : settings.kind == ClassifierKind::Scorecard
            ? ClassifierForm::tr("Your scorecard, whose cut-off is a score of 0.5,")
            : ClassifierForm::tr("Your formula");
    return ClassifierForm::tr("%1 decides who is accepted. It cannot be trained again here.")
        .arg(what);
}

QPushButton* menuButton(const std::function<void(QMenu&)>& fill)
{
    auto* button = new QPushButton;
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, button, [menu, fill] {
        menu->clear();
        fill(*menu);
    });
    return button;
}

} // namespace

ClassifierForm::ClassifierForm(const Services& services)
    : m_services(services), m_document(services.document),
      m_loader(new ModelLoader(services, *this))
{
    addSettings();
    addTrees();
    addFeatures();
    addGiven();
    connect(&m_document, &Document::replaced, this, &Form::revert);
    connect(&m_document, &Document::changed, this, &ClassifierForm::showSettings);
    connect(&m_document, &Document::scenarioChanged, this, &ClassifierForm::showThreshold);
    showSettings();
}

void ClassifierForm::addSettings()
{
    m_about = paragraph({}, TextStyle::Muted);
    addWide(m_about);
    m_kind = addChoice(
        {"classifierKind", tr("Kind"),
         tr("A logistic regression weighs each variable once. A forest averages decision trees, "
            "and boosting adds them up. Or bring the classifier that really decides.")},
        {tr("Logistic regression"), tr("Random forest"), tr("Boosted trees"),
         tr("Your model file…"), tr("A formula…"), tr("A scorecard…")},
        [this](int index) { chooseKind(static_cast<ClassifierKind>(index)); });
    m_threshold = addText(
        {"threshold", tr("Threshold"),
         tr("A score from here up is accepted. If this is empty, it is set to reject as many "
            "people as have the unfavourable outcome.")},
        [this](const QString& text) -> Result<void> {
            const auto value = optionalNumberIn(text);
            ICR_TRY(value);
            return changeChecked(
                [&](ClassifierSettings& settings) { settings.threshold = *value; });
        });
    m_penalty =
        addText({"penalty", tr("C"),
                 tr("The inverse strength of the L2 penalty: a smaller C keeps the weights "
                    "smaller. For an imported table, they are measured per standard deviation.")},
                [this](const QString& text) -> Result<void> {
                    const auto value = optionalNumberIn(text);
                    ICR_TRY(value);
                    return changeChecked([&](ClassifierSettings& settings) {
                        settings.logistic.inversePenalty = *value;
                    });
                });
    m_penalty->setPlaceholderText(tr("no penalty"));
}

void ClassifierForm::addTrees()
{
    m_preset = addChoice(
        {"forestPreset", tr("As in"), tr("The forests that the two published studies used.")},
        {tr("The reproduction study"), tr("The original paper")}, [this](int index) {
            change([index](ClassifierSettings& settings) {
                settings.forest = forestPresets[static_cast<std::size_t>(index)];
            });
        });
    m_preset->setPlaceholderText(tr("Neither study"));
    m_trees = addCount({"trees", tr("Trees"), tr("How many trees there are.")}, treesOf);
    m_depth = addCount(
        {"depth", tr("Depth"), tr("The most questions that a tree may ask in a row.")}, depthOf);
    m_leaf = addCount(
        {"leaf", tr("Leaf size"), tr("The fewest people that a leaf may hold.")},
        [](ClassifierSettings& settings) -> std::size_t& { return settings.forest.smallestLeaf; });
    m_rate = addText(
        {"rate", tr("Learning rate"), tr("The share of each tree's correction that is taken.")},
        [this](const QString& text) {
            return numberIn(text).and_then([this](double rate) {
                return changeChecked(
                    [rate](ClassifierSettings& settings) { settings.boosting.rate = rate; });
            });
        });
    m_balanced = new QCheckBox(tr("Weigh outcomes equally"));
    add({"balanced", tr("Balanced"),
         tr("Gives the rarer outcome as much weight in all as the commoner one.")},
        m_balanced);
    connect(m_balanced, &QCheckBox::clicked, this, [this](bool on) {
        change([on](ClassifierSettings& settings) { settings.forest.balanced = on; });
    });
}

Result<void> ClassifierForm::changeChecked(const std::function<void(ClassifierSettings&)>& change)
{
    const ClassifierSettings before = m_document.project().classifier;
    ClassifierSettings settings = before;
    change(settings);
    if (validate(before)) {
        ICR_TRY(validate(settings));
    }
    this->change([&](ClassifierSettings& own) { own = settings; });
    return {};
}

void ClassifierForm::change(const std::function<void(ClassifierSettings&)>& change)
{
    m_document.edit(tr("Change classifier"), [&](Project& project) { change(project.classifier); });
}

void ClassifierForm::addFeatures()
{
    m_features = menuButton([this](QMenu& menu) { fillFeatures(menu); });
    m_features->setObjectName("classifierFeatures");
    m_causesOnly = new QCheckBox(tr("Causes only"));
    m_causesOnly->setObjectName("causesOnly");
    m_reads = new QWidget;
    hbox(m_reads, {{m_features, 1}, m_causesOnly}, {.margins = noMargins});
    add({"reads", tr("Reads"),
         tr("The variables that it learns from. On causes only, it cannot be fooled by changing a "
            "symptom.")},
        m_reads);
    connect(m_causesOnly, &QCheckBox::clicked, this, [this](bool on) {
        change([on](ClassifierSettings& settings) { settings.causesOnly = on; });
    });
}

void ClassifierForm::fillFeatures(QMenu& menu)
{
    const Project& project = m_document.project();
    for (std::size_t at = 0; at < project.variables.size(); ++at) {
        const std::string& name = project.variables[at].definition.name;
        if (name == project.outcome) {
            continue;
        }
        QAction* action = menu.addAction(
            withoutMnemonic(Vocabulary(project).heading(nodeAt(at))), this,
            [this, name](bool read) {
                change([&](ClassifierSettings& settings) {
                    std::erase(settings.ignored, name);
                    settings.ignored.resize(settings.ignored.size() + (read ? 0 : 1), name);
                });
            });
        const auto scenario = m_document.scenario();
        const bool leftOut = project.classifier.causesOnly && scenario &&
                             scenario->context.model.role(nodeAt(at)) != CausalRole::Cause;
        action->setCheckable(true);
        action->setChecked(!leftOut && std::ranges::count(project.classifier.ignored, name) == 0);
        action->setEnabled(!leftOut);
    }
}

void ClassifierForm::addGiven()
{
    m_edit = new QPushButton;
    add({"editClassifier", tr("Change"), tr("Opens it again, and shows how well it does.")},
        m_edit);
    connect(m_edit, &QPushButton::clicked, this,
            [this] { editGiven(m_document.project().classifier.kind); });
    m_versions = menuButton([this](QMenu& menu) { fillVersions(menu); });
    add({"versions", tr("Versions"),
         tr("Other versions of the model take the place of refits, and show whether advice "
            "survives an update.")},
        m_versions);
}

void ClassifierForm::fillVersions(QMenu& menu)
{
    menu.addAction(tr("Add a version…"), this, [this] { m_loader->load({}, ModelRole::Version); });
    for (const ImportedModel& version : m_document.project().classifier.versions) {
        menu.addAction(withoutMnemonic(tr("Remove %1").arg(qt(version.file->name))), this,
                       [this, version] {
                           change([&](ClassifierSettings& settings) {
                               std::erase(settings.versions, version);
                           });
                       });
    }
}

void ClassifierForm::chooseKind(ClassifierKind kind)
{
    if (isTrained(kind)) {
        change([kind](ClassifierSettings& settings) {
            // The threshold of a given model says nothing about the scores of a trained one.
            settings.threshold = isTrained(settings.kind) ? settings.threshold : std::nullopt;
            settings.kind = kind;
        });
        return;
    }
    showSettings();
    const ClassifierSettings& settings = m_document.project().classifier;
    // A file that the project still holds comes back first.
    kind == ClassifierKind::Imported&& settings.kind == kind
        ? m_loader->load({}, ModelRole::Classifier)
        : editGiven(kind);
}

void ClassifierForm::editGiven(ClassifierKind kind)
{
    const Project& project = m_document.project();
    if (findVariable(project, project.outcome) == nullptr ||
        (kind == ClassifierKind::Imported && !project.classifier.imported)) {
        m_loader->load({}, ModelRole::Classifier);
    } else if (kind == ClassifierKind::Imported) {
        (new ModelFileDialog(m_services, *this, *project.classifier.imported,
                             ModelRole::Classifier))
            ->open();
    } else if (kind == ClassifierKind::Formula) {
        (new FormulaDialog(m_services, *this))->open();
    } else {
        (new ScorecardDialog(m_services, *this))->open();
    }
}

TextField* ClassifierForm::addCount(const Row& row,
                                    const std::function<std::size_t&(ClassifierSettings&)>& member)
{
    return addText(row, [this, member](const QString& text) -> Result<void> {
        const auto count = countIn(text);
        ICR_TRY(count);
        return changeChecked([&](ClassifierSettings& settings) { member(settings) = *count; });
    });
}

void ClassifierForm::showSettings()
{
    using enum ClassifierKind;
    ClassifierSettings settings = m_document.project().classifier;
    const ClassifierKind kind = settings.kind;
    const auto* preset = std::ranges::find(forestPresets, settings.forest);
    m_about->setText(aboutClassifier(settings));
    m_kind->setCurrentIndex(static_cast<int>(kind));
    m_threshold->showNumber(settings.threshold);
    m_penalty->showNumber(settings.logistic.inversePenalty);
    m_preset->setCurrentIndex(
        preset == forestPresets.end() ? -1 : static_cast<int>(preset - forestPresets.begin()));
    m_trees->showValue(QString::number(treesOf(settings)));
    m_depth->showValue(QString::number(depthOf(settings)));
    m_leaf->showValue(QString::number(settings.forest.smallestLeaf));
    m_rate->showNumber(settings.boosting.rate);
    m_balanced->setChecked(settings.forest.balanced);
    m_features->setText(settings.ignored.empty() && !settings.causesOnly ? tr("All") : tr("Some"));
    m_causesOnly->setChecked(settings.causesOnly);
    m_edit->setText(kind == Imported  ? tr("Inputs and class…")
                    : kind == Formula ? tr("The formula…")
                                      : tr("Points and cut-off…"));
    m_versions->setText(settings.versions.empty() ? tr("No other")
                                                  : tr("%1 more").arg(settings.versions.size()));
    const std::initializer_list<std::pair<QWidget*, bool>> shown{
        {m_threshold, kind != Scorecard},
        {m_penalty, kind == Logistic},
        {m_preset, kind == Forest},
        {m_trees, kind == Forest || kind == Boosted},
        {m_depth, kind == Forest || kind == Boosted},
        {m_leaf, kind == Forest},
        {m_balanced, kind == Forest},
        {m_rate, kind == Boosted},
        {m_reads, isTrained(kind)},
        {m_edit, !isTrained(kind)},
        {m_versions, !isTrained(kind)}};
    for (const auto& [part, isShown] : shown) {
        setShown(part, isShown);
    }
}

void ClassifierForm::showThreshold()
{
    const std::shared_ptr<const Scenario> scenario = m_document.scenario();
    m_threshold->setPlaceholderText(
        scenario && !m_document.project().classifier.threshold
            ? tr("automatic: %1").arg(number(scenario->context.threshold, 3))
            : tr("automatic"));
}

} // namespace icr::ui
