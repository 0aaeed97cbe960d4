#include "ui/person/search/SearchForm.h"

#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace icr::ui {

SearchForm::SearchForm(Document& document) : m_document(document), m_form(new QFormLayout(this))
{
    m_form->setContentsMargins(10, 8, 6, 6);
    addPresets();
    addNumbers();
    addSeed();
    addLocalSearch();
}

void SearchForm::follow(QWidget* field, const std::function<void(const Project&)>& show)
{
    const auto refresh = [this, field, show] {
        const QSignalBlocker quiet(field);
        show(m_document.project());
    };
    connect(&m_document, &Document::changed, field, refresh);
    refresh();
}

template <class Box, class Value>
Box* SearchForm::add(const Setting<Value>& setting, Value least, Value most,
                     const QString& leastMeans)
{
    auto* box = new TypedBox<Box, Value>;
    box->setObjectName(setting.name);
    box->setToolTip(tip(setting.purpose));
    box->setKeyboardTracking(false);
    if constexpr (std::is_same_v<Value, double>) {
        box->setSingleStep(0.01);
    }
    box->setRange(least, most);
    box->setSpecialValueText(leastMeans);
    m_form->addRow(setting.caption, box);
    follow(box, [box, setting](const Project& project) { box->setValue(setting.read(project)); });
    connect(box, &Box::valueChanged, this, [this, setting](Value value) {
        m_document.edit(
            tr("change %1").arg(setting.caption.toLower()),
            [&](Project& project) { setting.write(project, value); }, Merge::WithinGesture);
    });
    connect(box, &Box::editingFinished, &m_document, &Document::endGesture);
    return box;
}

void SearchForm::addPresets()
{
    auto* box = new QComboBox;
    box->setObjectName("preset");
    box->setPlaceholderText(tr("custom"));
    box->setToolTip(tip(
        tr("The default stops early. A study model also has the settings that were published.")));
    m_form->addRow(tr("Preset"), box);
    follow(box, [box](const Project& project) {
        box->clear();
        for (const SearchPreset& preset : presetsOf(project)) {
            box->addItem(qt(preset.name));
            if (preset.options == project.search && project.localSearch) {
                box->setCurrentIndex(box->count() - 1);
            }
        }
    });
    connect(box, &QComboBox::activated, this, [this](int index) {
        m_document.edit(tr("choose a search preset"), [index](Project& project) {
            project.search = presetsOf(project)[static_cast<std::size_t>(index)].options;
            // Every preset counts on it.
            project.localSearch = true;
        });
    });
}

void SearchForm::addNumbers()
{
    const auto count = [](const char* name, const QString& caption, const QString& purpose,
                          std::size_t SearchOptions::*member) {
        return Setting<int>{
            name, caption, purpose,
            [member](const Project& project) { return static_cast<int>(project.search.*member); },
            [member](Project& project, int value) {
                project.search.*member = static_cast<std::size_t>(value);
            }};
    };
    add<QSpinBox, int>(count("population", tr("Population"),
                             tr("How many actions each generation keeps"),
                             &SearchOptions::populationSize),
                       minPopulation, maxPopulation);
    add<QSpinBox, int>(count("generations", tr("Generations"),
                             tr("The most generations that a search runs"),
                             &SearchOptions::generations),
                       1, maxGenerations);
    add<QSpinBox, int>(
        count("patience", tr("Patience"),
              tr("Stop once this many generations in a row have not improved the front"),
              &SearchOptions::patience),
        0, maxGenerations, tr("never stop"));
    add<QDoubleSpinBox, double>(
        {"crossover", tr("Crossover"), tr("The probability that two parent actions are mixed"),
         [](const Project& project) { return project.search.crossoverProbability; },
         [](Project& project, double value) { project.search.crossoverProbability = value; }},
        0, 1);
    constexpr double automatic = -0.01;
    add<QDoubleSpinBox, double>(
        {"mutation", tr("Mutation"),
         tr("The probability that each variable of a new action is changed at random. Just below 0 "
            "lies automatic: one over the number of variables."),
         [=](const Project& project) {
             return project.search.mutationProbability.value_or(automatic);
         },
         [](Project& project, double value) {
             project.search.mutationProbability = value < 0 ? std::nullopt : std::optional(value);
         }},
        automatic, 1, tr("automatic"));
    add<QSpinBox, int>(
        {"maxChanges", tr("Most changes"), tr("How many variables one plan may change"),
         [](const Project& project) { return static_cast<int>(project.maxChanges.value_or(0)); },
         [](Project& project, int value) {
             project.maxChanges = value == 0 ? std::nullopt : std::optional<std::size_t>(value);
         }},
        0, maxVariables, tr("any number"));
}

void SearchForm::addSeed()
{
    auto* field = new QLineEdit;
    field->setObjectName("seed");
    field->setToolTip(tip(tr("All chance in the project follows from this number: the search, and "
                             "also the people and the classifier.")));
    m_form->addRow(tr("Seed"), field);
    follow(field, [field](const Project& project) {
        field->setText(QString::number(static_cast<quint64>(project.seed)));
    });
    connect(field, &QLineEdit::editingFinished, this, [this, field] {
        bool isWhole = false;
        const Seed seed{field->text().toULongLong(&isWhole)};
        if (!isWhole) {
            return field->setText(QString::number(static_cast<quint64>(m_document.project().seed)));
        }
        m_document.edit(tr("change the seed"), [seed](Project& project) { project.seed = seed; });
    });
}

void SearchForm::addLocalSearch()
{
    auto* box = new QCheckBox(tr("Finish with a local search"));
    box->setObjectName("localSearch");
    box->setToolTip(tip(tr("After NSGA-II, try the neighbouring steps around the target, and then "
                           "seek a proof. Without it, plans may be dearer and none is proven.")));
    m_form->addRow(box);
    follow(box, [box](const Project& project) { box->setChecked(project.localSearch); });
    connect(box, &QCheckBox::toggled, this, [this](bool on) {
        m_document.edit(tr("switch the local search"),
                        [on](Project& project) { project.localSearch = on; });
    });
}

} // namespace icr::ui
