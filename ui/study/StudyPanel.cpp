#include "ui/study/StudyPanel.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/classifier/Classifier.h"
#include "ui/study/ProjectChoices.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/SearchFields.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QFormLayout>
#include <QLineEdit>
#include <QRegularExpression>

namespace icr::ui {
namespace {

/// "0.75, 0.9", "0,75; 0,9" and "75% 90%" all say the same.
Result<std::vector<double>> readNumbers(QString text)
{
    static const QRegularExpression decimalComma(R"((?<![\d.])0,(?=\d))");
    static const QRegularExpression separators(R"([\s,;]+)");
    std::vector<double> targets;
    text.replace(decimalComma, "0.").replace(" %", "%");
    for (const QString& word : text.split(separators, Qt::SkipEmptyParts)) {
        const bool percentage = word.endsWith('%');
        const auto value = parseNumber(word.chopped(percentage ? 1 : 0).toStdString());
        if (!value) {
            return fail("{} is not a number such as 0.9", quote(word.toStdString()));
        }
        targets.push_back(percentage ? roundToDigits(*value / 100, 12) : *value);
    }
    return targets;
}

Result<std::optional<Seed>> readSeed(const QString& text)
{
    if (text.trimmed().isEmpty()) {
        return std::nullopt;
    }
    bool whole = false;
    const Seed seed{text.toULongLong(&whole)};
    if (!whole) {
        return fail("the seed {} is not a whole number from 0", quote(text.toStdString()));
    }
    return seed;
}

/// Scrolling past a field must not change it.
class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() != QEvent::Wheel) {
            return false;
        }
        event->ignore();
        return true;
    }
};

QFormLayout* settingsForm()
{
    auto* form = new QFormLayout;
    form->setContentsMargins(0, 0, 0, 0);
    form->setVerticalSpacing(4);
    return form;
}

void addSetting(QFormLayout& form, const QString& name, const QString& explanation, QWidget* field)
{
    QLabel* caption = label(name);
    caption->setMinimumWidth(76);
    caption->setBuddy(field);
    if (!explanation.isEmpty()) {
        field->setToolTip(tip(explanation));
    }
    caption->setToolTip(field->toolTip());
    field->setObjectName(name);
    field->setAccessibleName(name);
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    field->setFocusPolicy(Qt::StrongFocus);
    field->installEventFilter(new WheelGuard(field));
    form.addRow(caption, field);
}

std::size_t countShownBy(const QSpinBox* box)
{
    return static_cast<std::size_t>(box->value());
}

} // namespace

StudyPanel::StudyPanel(const Services& services)
    : m_preset(new QComboBox), m_projects(new ProjectChoices(services))
{
    m_preset->addItems({tr("Quick"), tr("Full protocol"), tr("Custom")});
    QFormLayout* top = settingsForm();
    addSetting(
        *top, tr("Preset"),
        tr("Quick is small enough for a classroom. The full published protocol has five models, "
           "five methods, four targets and 10 runs of 200 people."),
        m_preset);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 10, 10, 10);
    column->setSpacing(5);
    column->addLayout(top);
    const auto section = [column](const QString& heading) {
        column->addSpacing(3);
        column->addWidget(label(heading, TextStyle::Section));
    };
    section(tr("PROJECTS"));
    column->addWidget(m_projects);
    section(tr("METHODS"));
    column->addLayout(makeMethods());
    section(tr("PROTOCOL"));
    column->addLayout(makeProtocol());
    section(tr("CLASSIFIER AND SEARCH"));
    column->addLayout(makeModelling());
    column->addWidget(m_custom = makeCustomSearch());
    column->addStretch();

    connect(m_projects, &ProjectChoices::edited, this, &StudyPanel::onEdit);
    connect(m_preset, &QComboBox::activated, this,
            [this](int at) { takePreset(static_cast<Preset>(at)); });
    setChoice(quickChoice());
}

QLayout* StudyPanel::makeMethods()
{
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(3);
    for (std::size_t at = 0; at < allMethods.size(); ++at) {
        const Method method = allMethods[at];
        QCheckBox* box = m_methods[at] = new QCheckBox(shortName(method));
        box->setObjectName(shortName(method));
        box->setToolTip(tip(longName(method) + ". " + explanation(method)));
        grid->addWidget(box, isForSubpopulation(method) ? 1 : 0, static_cast<int>(at + 1) / 2);
        connect(box, &QCheckBox::clicked, this, &StudyPanel::onEdit);
    }
    return grid;
}

QSpinBox* StudyPanel::addCount(QFormLayout& form, const QString& name, const QString& explanation,
                               std::size_t least, std::size_t most)
{
    auto* box = new CountBox;
    box->setRange(static_cast<int>(least), static_cast<int>(most));
    addSetting(form, name, explanation, box);
    connect(box, &QSpinBox::valueChanged, this, &StudyPanel::onEdit);
    return box;
}

QFormLayout* StudyPanel::makeProtocol()
{
    QFormLayout* form = settingsForm();
    addSetting(*form, tr("Goal"), tr("What every plan aims at, in place of each project's own"),
               m_goal = new QComboBox);
    m_goal->addItems({tr("Reach targets"), tr("Spend a budget"), tr("Cut the risk")});
    connect(m_goal, &QComboBox::activated, this, [this](int goal) {
        m_targets->setText(
            std::array{"0.75, 0.85, 0.9, 0.95", "1", "0.5"}[static_cast<std::size_t>(goal)]);
        onEdit();
    });
    addSetting(*form, tr("Targets"),
               tr("The confidences to reach, the most that a plan may cost, or the share of the "
                  "risk to cut. The claims are judged at the target 0.9."),
               m_targets = new QLineEdit);
    m_targetsCaption = qobject_cast<QLabel*>(form->labelForField(m_targets));
    m_people = addCount(*form, tr("People"),
                        tr("Rejected people in each run, and new applicants in each round of "
                           "retraining"),
                        1, maxStudyIndividuals);
    m_runs = addCount(*form, tr("Runs"), tr("Each run has a sample and a classifier of its own"), 1,
                      maxStudyRuns);
    m_refits = addCount(*form, tr("Refits"),
                        tr("Classifiers fitted again on bootstrap samples of the training rows"), 0,
                        maxStudyRefits);
    m_rounds = addCount(*form, tr("Retraining"),
                        tr("How often the classifier is retrained on the people who acted"), 0,
                        maxStudyRounds);
    m_rounds->setSpecialValueText(tr("None"));
    m_rounds->setPrefix(tr("Rounds: "));
    addSetting(*form, tr("Seed"), tr("The same settings and seed give the same results"),
               m_seed = new QLineEdit);
    m_seed->setPlaceholderText(tr("Project's own"));
    for (QLineEdit* field : {m_targets, m_seed}) {
        connect(field, &QLineEdit::textChanged, this, &StudyPanel::onEdit);
    }
    return form;
}

QFormLayout* StudyPanel::makeModelling()
{
    QFormLayout* form = settingsForm();
    addSetting(*form, tr("Classifier"),
               tr("The reproduction's forest has 5 trees of depth 3. The original paper's has 50 "
                  "of depth 30, and takes much longer."),
               m_classifier = new QComboBox);
    m_classifier->addItems(
        {tr("Project's own"), tr("Logistic"), tr("Forest, 5 trees"), tr("Forest, 50 trees")});
    addSetting(*form, tr("NSGA-II"),
               tr("The built-in projects use the default search, which stops early. The published "
                  "sizes run up to 1,000 generations of 500 actions, and take much longer."),
               m_search = new QComboBox);
    m_search->addItems({tr("Project's own"), tr("Published sizes"), tr("Custom")});
    for (QComboBox* box : {m_classifier, m_search}) {
        connect(box, &QComboBox::currentIndexChanged, this, &StudyPanel::onEdit);
    }
    return form;
}

QWidget* StudyPanel::makeCustomSearch()
{
    QFormLayout* form = settingsForm();
    m_customSearch = new SearchFields(*this, [form](const QString& caption, QWidget* field) {
        caption.isEmpty() ? form->addRow(field) : addSetting(*form, caption, {}, field);
    });
    connect(m_customSearch, &SearchFields::edited, this, &StudyPanel::onEdit);
    auto* widget = new QWidget;
    widget->setLayout(form);
    return widget;
}

Result<void> StudyPanel::readGoal(StudySettings& settings) const
{
    const auto numbers = readNumbers(m_targets->text());
    ICR_TRY(numbers);
    if (m_goal->currentIndex() == 0) {
        settings.targets = *numbers;
        for (const double target : *numbers) {
            ICR_TRY(validateTarget(target));
        }
        return {};
    }
    if (numbers->size() != 1) {
        return fail("this goal takes one number, such as 0.5");
    }
    settings.aim = Aim{static_cast<Aim::Kind>(m_goal->currentIndex() - 1), numbers->front()};
    return validate(*settings.aim);
}

Result<StudyChoice> StudyPanel::choice() const
{
    const auto seed = readSeed(m_seed->text());
    ICR_TRY(seed);
    StudyChoice choice{.settings = {.methods = {},
                                    .individuals = countShownBy(m_people),
                                    .runs = countShownBy(m_runs),
                                    .refits = countShownBy(m_refits),
                                    .rounds = countShownBy(m_rounds)},
                       .seed = *seed,
                       .classifier = static_cast<ClassifierChoice>(m_classifier->currentIndex()),
                       .search = static_cast<SearchChoice>(m_search->currentIndex())};
    ICR_TRY(readGoal(choice.settings));
    m_projects->readInto(choice);
    for (std::size_t at = 0; at < allMethods.size(); ++at) {
        if (m_methods[at]->isChecked()) {
            choice.settings.methods.push_back(allMethods[at]);
        }
    }
    choice.settings = normalized(choice.settings);
    if (choice.search == SearchChoice::Custom) {
        choice.customSearch = m_customSearch->options();
    }
    ICR_TRY(validate(choice.settings, choice.projects.size() + (choice.openProject ? 1 : 0)));
    return choice;
}

void StudyPanel::setChoice(const StudyChoice& choice)
{
    m_filling = true;
    const StudySettings& settings = choice.settings;
    m_projects->tick(choice);
    for (std::size_t at = 0; at < allMethods.size(); ++at) {
        m_methods[at]->setChecked(std::ranges::count(settings.methods, allMethods[at]) > 0);
    }
    QStringList targets;
    for (const double target : settings.aim ? std::vector{settings.aim->value} : settings.targets) {
        targets << qt(formatExact(target));
    }
    m_goal->setCurrentIndex(settings.aim ? 1 + static_cast<int>(settings.aim->kind) : 0);
    m_targets->setText(targets.join(", "));
    m_targets->setCursorPosition(0);
    for (const auto& [box, count] :
         {std::pair(m_people, settings.individuals), std::pair(m_runs, settings.runs),
          std::pair(m_refits, settings.refits), std::pair(m_rounds, settings.rounds)}) {
        box->setValue(static_cast<int>(count));
    }
    m_seed->setText(choice.seed ? QString::number(static_cast<quint64>(*choice.seed)) : "");
    m_classifier->setCurrentIndex(static_cast<int>(choice.classifier));
    m_search->setCurrentIndex(static_cast<int>(choice.search));
    m_customSearch->setOptions(choice.customSearch);
    m_filling = false;
    follow();
}

void StudyPanel::takePreset(Preset preset)
{
    if (preset == Preset::Custom) {
        return;
    }
    StudyChoice next = publishedChoice();
    if (preset == Preset::Quick) {
        next.settings = quickStudy();
        m_projects->readInto(next);
    }
    next.seed = readSeed(m_seed->text()).value_or(std::nullopt);
    setChoice(next);
    emit edited();
}

void StudyPanel::follow()
{
    m_custom->setVisible(m_search->currentIndex() == static_cast<int>(SearchChoice::Custom));
    m_targetsCaption->setText(
        QStringList{tr("Targets"), tr("Budget"), tr("Share")}[m_goal->currentIndex()]);
    StudySettings read;
    restyle(*m_targets, "invalid", readGoal(read) ? "false" : "true");
    restyle(*m_seed, "invalid", readSeed(m_seed->text()) ? "false" : "true");
    StudyChoice now = choice().value_or(StudyChoice());
    now.seed.reset();
    const bool quick = now == StudyChoice{now.openProject, now.projects, quickStudy()};
    m_preset->setCurrentIndex(static_cast<int>(quick                      ? Preset::Quick
                                               : now == publishedChoice() ? Preset::Published
                                                                          : Preset::Custom));
}

void StudyPanel::onEdit()
{
    if (!m_filling) {
        follow();
        emit edited();
    }
}

} // namespace icr::ui
