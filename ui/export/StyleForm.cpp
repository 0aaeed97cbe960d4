#include "ui/export/StyleForm.h"

#include "ui/export/Rendering.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

namespace icr::ui {

QSpinBox* measureBox(const char* name, int least, int most, const QString& unit)
{
    auto* box = new CountBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setSuffix(' ' + unit);
    box->setSingleStep(5);
    return box;
}

StyleForm::StyleForm(Artwork artwork, Scope scope, PageLayout layout)
    : m_artwork(std::move(artwork)), m_scope(scope), m_rows(new QFormLayout(this)),
      m_layout(new QComboBox),
      m_width(measureBox("width", leastMillimetres, mostMillimetres, tr("mm"))),
      m_height(measureBox("height", leastMillimetres, mostMillimetres, tr("mm"))),
      m_type(new NumberBox), m_legend(new QCheckBox(tr("&Legend"))),
      m_plain(new QCheckBox(tr("Plain &black and white"), this))
{
    m_layout->setObjectName("layout");
    m_layout->addItems({tr("Standard"), tr("One column"), tr("Two columns"), tr("Slide")});
    m_layout->setCurrentIndex(static_cast<int>(layout));
    m_width->setAccessibleName(tr("Width"));
    m_height->setAccessibleName(tr("Height"));
    m_type->setObjectName("typeSize");
    m_type->setRange(leastTypePoints, mostTypePoints);
    m_type->setSingleStep(0.5);
    m_type->setSuffix(tr(" pt"));
    m_type->setToolTip(tip(tr("Of the labels, as printed. Lines and markers follow it.")));
    m_legend->setObjectName("legend");
    m_legend->setChecked(true);

    QBoxLayout* size = hbox({{m_width, 1}, label("×"), {m_height, 1}});
    m_rows->setContentsMargins(0, 0, 0, 0);
    m_rows->setSpacing(7);
    m_rows->addRow(tr("&Preset"), m_layout);
    m_rows->addRow(tr("Size"), size);
    m_rows->addRow(tr("T&ype size"), m_type);
    m_title = addWords("title", tr("&Title"), m_artwork.title);
    m_caption = addWords("caption", tr("C&aption"), m_artwork.caption);
    m_rows->addRow(m_legend);
    m_plain->setObjectName("plain");
    m_artwork.plain ? m_rows->addRow(m_plain) : m_plain->hide();
    connect(m_plain, &QCheckBox::toggled, m_legend, &QWidget::setDisabled);
    connect(m_plain, &QCheckBox::toggled, this, &StyleForm::changed);
    m_x = addRange("x", tr("Across"), scope == Scope::Many ? AxisKind::Fixed : m_artwork.xKind);
    m_y = addRange("y", scope == Scope::Many || m_artwork.hasPanels ? tr("Shares") : tr("Up"),
                   m_artwork.yKind);
    takeLayout();

    connect(m_layout, &QComboBox::activated, this, &StyleForm::takeLayout);
    connect(m_width, &QSpinBox::valueChanged, this, &StyleForm::changed);
    connect(m_height, &QSpinBox::valueChanged, this, &StyleForm::changed);
    connect(m_type, &QDoubleSpinBox::valueChanged, this, &StyleForm::changed);
    connect(m_legend, &QCheckBox::toggled, this, &StyleForm::changed);
}

StyleForm::Words StyleForm::addWords(const char* name, const QString& caption, const QString& text)
{
    Words words{new QCheckBox(caption)};
    words.shown->setObjectName(QString(name) + "Shown");
    words.shown->setChecked(true);
    connect(words.shown, &QCheckBox::toggled, this, &StyleForm::changed);
    if (m_scope == Scope::Many) {
        m_rows->addRow(words.shown);
        return words;
    }
    words.text = new QLineEdit(text);
    words.text->setObjectName(name);
    words.text->setAccessibleName(QString(caption).remove('&'));
    words.text->setPlaceholderText(tr("none"));
    words.text->setCursorPosition(0);
    connect(words.text, &QLineEdit::textChanged, this, &StyleForm::changed);
    connect(words.shown, &QCheckBox::toggled, words.text, &QWidget::setEnabled);
    m_rows->addRow(words.shown, words.text);
    return words;
}

StyleForm::Range StyleForm::addRange(const char* name, const QString& caption, AxisKind kind)
{
    if (kind == AxisKind::Fixed) {
        return {};
    }
    const Range range{kind, {new QLineEdit, new QLineEdit}};
    auto* row = new QHBoxLayout;
    for (QLineEdit* end : range.ends) {
        const bool low = end == range.ends.front();
        end->setObjectName(QString(name) + (low ? "Min" : "Max"));
        end->setAccessibleName((low ? tr("%1, from") : tr("%1, to")).arg(caption));
        end->setPlaceholderText(tr("automatic"));
        end->setToolTip(tip(tr("Where the axis starts and ends")));
        connect(end, &QLineEdit::textChanged, this, &StyleForm::changed);
        row->addWidget(end, 1);
        row->addWidget(label(low ? tr("to") : kind == AxisKind::Share ? "%" : ""));
    }
    m_rows->addRow(caption, row);
    return range;
}

Result<AxisRange> StyleForm::read(const Range& range)
{
    std::array<std::optional<double>, 2> ends;
    for (std::size_t at = 0; at < ends.size() && range.kind != AxisKind::Fixed; ++at) {
        const auto typed = optionalNumberIn(range.ends[at]->text().remove('%'));
        ICR_TRY(typed);
        ends[at] = *typed && range.kind == AxisKind::Share ? **typed / 100 : *typed;
    }
    if (ends[0] && ends[1] && *ends[0] >= *ends[1]) {
        return fail("an axis must end above where it starts");
    }
    return AxisRange{ends[0], ends[1]};
}

Result<void> StyleForm::check() const
{
    ICR_TRY(read(m_x));
    ICR_TRY(read(m_y));
    return {};
}

void StyleForm::takeLayout()
{
    const Artwork preset = styled(m_artwork, {static_cast<PageLayout>(m_layout->currentIndex())});
    m_width->setValue(qRound(preset.size.width() / pixelsPerMillimetre));
    m_height->setValue(qRound(preset.size.height() / pixelsPerMillimetre));
    m_type->setValue(typePointsOf(preset));
    emit changed();
}

ArtworkStyle StyleForm::chosen() const
{
    const auto textOf = [](const Words& words) -> std::optional<QString> {
        return !words.shown->isChecked() ? QString()
               : words.text != nullptr   ? std::optional(words.text->text().trimmed())
                                         : std::nullopt;
    };
    ArtworkStyle style{.layout = static_cast<PageLayout>(m_layout->currentIndex()),
                       .title = textOf(m_title),
                       .caption = textOf(m_caption),
                       .legend = m_legend->isChecked(),
                       .x = read(m_x).value_or(AxisRange()),
                       .y = read(m_y).value_or(AxisRange()),
                       .plain = m_plain->isChecked()};
    // What the user has left alone follows the preset, which may differ from figure to figure.
    const Artwork preset = styled(m_artwork, style);
    if (m_width->value() != qRound(preset.size.width() / pixelsPerMillimetre)) {
        style.width = m_width->value();
    }
    if (m_height->value() != qRound(preset.size.height() / pixelsPerMillimetre)) {
        style.height = m_height->value();
    }
    if (std::abs(m_type->value() - typePointsOf(styled(m_artwork, style))) > 0.01) {
        style.typePoints = m_type->value();
    }
    return style;
}

} // namespace icr::ui
