#include "ui/widgets/SearchFields.h"

#include "core/search/SearchSettings.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>

namespace icr::ui {

SearchFields::SearchFields(QWidget& parent, const Place& place) : QObject(&parent)
{
    for (const SearchSetting& setting : searchSettings()) {
        const auto take = [this, &setting](double value) {
            setting.set(m_options, value);
            emit edited(tr(setting.caption));
        };
        QWidget* field = nullptr;
        std::function<void(double)> show;
        // Automatic lies one step below 0.
        constexpr double step = 0.01;
        if (setting.is<SearchSetting::Switch>()) {
            auto* box = new QCheckBox(tr(setting.caption));
            connect(box, &QCheckBox::toggled, this, take);
            connect(box, &QCheckBox::toggled, this, &SearchFields::editingFinished);
            show = [box](double value) { box->setChecked(value != 0); };
            field = box;
        } else {
            auto* box = new NumberBox;
            const bool whole = setting.is<SearchSetting::Count>();
            box->setDecimals(whole ? 0 : 2);
            box->setSingleStep(whole ? 1 : step);
            box->setRange(setting.is<SearchSetting::OptionalProbability>() ? -step : setting.least,
                          setting.most);
            box->setSpecialValueText(tr(setting.leastMeans));
            box->setKeyboardTracking(false);
            connect(box, &QDoubleSpinBox::valueChanged, this, take);
            connect(box, &QDoubleSpinBox::editingFinished, this, &SearchFields::editingFinished);
            show = [box](double value) { box->setValue(value); };
            field = box;
        }
        field->setObjectName(setting.key);
        field->setToolTip(tip(tr(setting.purpose)));
        place(setting.is<SearchSetting::Switch>() ? QString() : tr(setting.caption), field);
        m_showers.emplace_back([this, &setting, field, show] {
            const QSignalBlocker quiet(field);
            show(setting.valueIn(m_options).value_or(-step));
        });
    }
    setOptions({});
}

void SearchFields::setOptions(const SearchOptions& options)
{
    m_options = options;
    std::ranges::for_each(m_showers, [](const auto& show) { show(); });
}

} // namespace icr::ui
