#include "ui/export/ExportDialog.h"

#include "ui/export/Saving.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPainter>
#include <QSettings>
#include <QSpinBox>

namespace icr::ui {
namespace {

constexpr const char* resolutionKey = "export/resolution";
constexpr const char* sizeKey = "export/size";

class ArtworkPreview : public QWidget {
public:
    explicit ArtworkPreview(const Artwork& artwork) : m_artwork(artwork)
    {
        setMinimumSize(360, 260);
    }

    QSize sizeHint() const override { return {650, 440}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QRectF page(QPointF(), m_artwork.size.scaled(size() - QSize(2, 2), Qt::KeepAspectRatio));
        page.moveCenter(QRectF(rect()).center());
        const double zoom = page.width() / m_artwork.size.width() * devicePixelRatioF();
        QImage image = renderImage(m_artwork, zoom * pixelsPerInch);
        image.setDevicePixelRatio(devicePixelRatioF());
        QPainter painter(this);
        painter.drawImage(page.topLeft().toPoint(), image);
        painter.setPen(palette().color(QPalette::Mid));
        painter.drawRect(page.toRect().adjusted(-1, -1, 0, 0));
    }

private:
    const Artwork& m_artwork;
};

QSpinBox* measureBox(const char* name, int least, int most, const QString& unit)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setSuffix(' ' + unit);
    box->setSingleStep(5);
    return box;
}

} // namespace

ExportDialog::ExportDialog(const Services& services, Artwork artwork, FileFormat format,
                           QWidget& window)
    : QDialog(&window), m_services(services), m_artwork(std::move(artwork)),
      m_sizes{(m_artwork.size / pixelsPerMillimetre).toSize(), {85, 85}, {180, 100}, {240, 135}},
      m_preview(new ArtworkPreview(m_artwork)), m_format(new QComboBox), m_preset(new QComboBox),
      m_width(measureBox("width", leastMillimetres, mostMillimetres, tr("mm"))),
      m_height(measureBox("height", leastMillimetres, mostMillimetres, tr("mm"))),
      m_resolution(measureBox("resolution", leastDotsPerInch, mostDotsPerInch, tr("dpi"))),
      m_summary(paragraph({}, TextStyle::Muted)), m_copy(new QPushButton(tr("&Copy"))),
      m_save(primaryButton(tr("&Save…")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export a figure"));
    m_format->addItems({tr("PNG image"), tr("SVG vectors"), tr("PDF vectors")});
    m_format->setCurrentIndex(static_cast<int>(format));
    m_preset->addItems(
        {tr("Standard"), tr("One column"), tr("Two columns"), tr("Slide"), tr("Custom")});
    m_resolution->setSingleStep(50);
    m_resolution->setValue(services.settings.value(resolutionKey, defaultDotsPerInch).toInt());
    m_save->setObjectName("save");
    m_save->setDefault(true);
    m_copy->setToolTip(tr("Copy it to the clipboard as an image"));

    auto* cancel = new QPushButton(tr("Cancel"));
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {m_copy, cancel, m_save}) {
        buttons->addWidget(button);
    }
    auto* side = new QVBoxLayout;
    side->addLayout(makeForm());
    side->addWidget(m_summary);
    side->addStretch();
    side->addLayout(buttons);
    auto* row = new QHBoxLayout(this);
    row->setSpacing(14);
    row->addWidget(m_preview, 1);
    row->addLayout(side);

    takeSize(std::clamp(services.settings.value(sizeKey, 0).toInt(), 0,
                        static_cast<int>(m_sizes.size()) - 1));
    connect(m_preset, &QComboBox::activated, this, &ExportDialog::takeSize);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::follow);
    for (QSpinBox* box : {m_width, m_height, m_resolution}) {
        connect(box, &QSpinBox::valueChanged, this, &ExportDialog::follow);
    }
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &ExportDialog::save);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        copyImage(m_services, m_artwork, m_resolution->value());
        accept();
    });
}

QLayout* ExportDialog::makeForm()
{
    auto* form = new QFormLayout;
    form->setSpacing(8);
    auto* title = new QLineEdit(m_artwork.title);
    title->setObjectName("title");
    title->setPlaceholderText(tr("none"));
    title->setCursorPosition(0);
    title->setMinimumWidth(230);
    connect(title, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_artwork.title = text.trimmed();
        m_preview->update();
    });
    form->addRow(tr("&Title"), title);
    form->addRow(tr("&Format"), m_format);
    form->addRow(tr("Si&ze"), m_preset);
    form->addRow(tr("&Width"), m_width);
    form->addRow(tr("&Height"), m_height);
    form->addRow(tr("&Resolution"), m_resolution);
    m_resolution->setToolTip(tr("Dots per inch, for a PNG and the clipboard"));
    return form;
}

FileFormat ExportDialog::format() const
{
    return static_cast<FileFormat>(m_format->currentIndex());
}

void ExportDialog::takeSize(int preset)
{
    if (const auto at = static_cast<std::size_t>(preset); at < m_sizes.size()) {
        m_width->setValue(m_sizes[at].width());
        m_height->setValue(m_sizes[at].height());
    }
    follow();
}

void ExportDialog::follow()
{
    const QSize millimetres(m_width->value(), m_height->value());
    m_artwork.size = QSizeF(millimetres) * pixelsPerMillimetre;
    m_preset->setCurrentIndex(
        static_cast<int>(std::ranges::find(m_sizes, millimetres) - m_sizes.begin()));

    const bool image = format() == FileFormat::Png;
    const auto allowed = checkImageSize(m_artwork.size, m_resolution->value());
    const QSize pixels = pixelSize(m_artwork.size, m_resolution->value());
    m_copy->setEnabled(allowed.has_value());
    m_save->setEnabled(allowed || !image);
    m_summary->setText(!image    ? tr("Lines and text stay sharp at any size.")
                       : allowed ? tr("%1 × %2 pixels").arg(pixels.width()).arg(pixels.height())
                                 : sentence(allowed.error()));
    restyle(*m_summary, "style", m_save->isEnabled() ? "muted" : "error");
    m_preview->update();
}

void ExportDialog::save()
{
    m_services.settings.setValue(resolutionKey, m_resolution->value());
    if (std::cmp_less(m_preset->currentIndex(), m_sizes.size())) {
        m_services.settings.setValue(sizeKey, m_preset->currentIndex());
    }
    askForFile(m_services, *this, m_artwork.title.isEmpty() ? tr("figure") : m_artwork.title,
               suffixOf(format()), [this](const QString& path) {
                   saveInBackground(m_services, *parentWidget(), path,
                                    renderFile(m_artwork, format(), m_resolution->value()));
                   accept();
               });
}

} // namespace icr::ui
