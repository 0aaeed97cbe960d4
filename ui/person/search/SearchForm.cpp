#include "ui/person/search/SearchForm.h"

#include "ui/widgets/NumberBox.h"
#include "ui/widgets/SearchFields.h"
#include "ui/widgets/Words.h"

#include <QComboBox>
#include <QFormLayout>

namespace icr::ui {

SearchForm::SearchForm(Document& document) : m_document(document), m_form(new QFormLayout(this))
{
    m_form->setContentsMargins(10, 8, 6, 6);
    addPresets();
    auto* fields = new SearchFields(*this, [this](const QString& caption, QWidget* field) {
        caption.isEmpty() ? m_form->addRow(field) : m_form->addRow(caption, field);
    });
    follow(this, [fields](const Project& project) { fields->setOptions(project.search); });
    connect(fields, &SearchFields::edited, this, [this, fields](const QString& caption) {
        m_document.set(tr("change %1").arg(caption.toLower()), &Project::search, fields->options(),
                       Merge::WithinGesture);
    });
    connect(fields, &SearchFields::editingFinished, &m_document, &Document::endGesture);
    addMostChanges();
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
            if (preset.options == project.search) {
                box->setCurrentIndex(box->count() - 1);
            }
        }
    });
    connect(box, &QComboBox::activated, this, [this](int index) {
        m_document.edit(tr("choose a search preset"), [index](Project& project) {
            project.search = presetsOf(project)[static_cast<std::size_t>(index)].options;
        });
    });
}

void SearchForm::addMostChanges()
{
    auto* box = new CountBox;
    box->setObjectName("maxChanges");
    box->setToolTip(tip(tr("How many variables one plan may change")));
    box->setKeyboardTracking(false);
    box->setRange(0, maxVariables);
    box->setSpecialValueText(tr("any number"));
    m_form->addRow(tr("Most changes"), box);
    follow(box, [box](const Project& project) {
        box->setValue(static_cast<int>(project.maxChanges.value_or(0)));
    });
    connect(box, &QSpinBox::valueChanged, this, [this](int most) {
        m_document.set(tr("change most changes"), &Project::maxChanges,
                       most == 0 ? std::nullopt : std::optional<std::size_t>(most),
                       Merge::WithinGesture);
    });
    connect(box, &QSpinBox::editingFinished, &m_document, &Document::endGesture);
}

} // namespace icr::ui
