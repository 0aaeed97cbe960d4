#include "ui/export/ExportDialog.h"

#include "ui/export/Saving.h"
#include "ui/export/StyleForm.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QComboBox>
#include <QFormLayout>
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

PageLayout lastLayout(const QSettings& settings)
{
    return static_cast<PageLayout>(
        std::clamp(settings.value(sizeKey, 0).toInt(), 0, static_cast<int>(PageLayout::Slide)));
}

} // namespace

ExportDialog::ExportDialog(const Services& services, Artwork artwork, FileFormat format,
                           QWidget& window, ExportAll all)
    : QDialog(&window), m_services(services), m_plain(std::move(artwork)), m_all(std::move(all)),
      m_preview(new ArtworkPreview(m_artwork)),
      m_style(new StyleForm(m_plain, m_all ? StyleForm::Scope::Many : StyleForm::Scope::One,
                            lastLayout(services.settings))),
      m_format(new QComboBox(this)),
      m_resolution(measureBox("resolution", leastDotsPerInch, mostDotsPerInch, tr("dpi"))),
      m_summary(paragraph({}, TextStyle::Muted)), m_copy(new QPushButton(tr("&Copy"), this)),
      m_save(primaryButton(m_all ? tr("Choose a &folder…") : tr("&Save…")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(m_all ? tr("Export the study") : tr("Export a figure"));
    m_format->setObjectName("format");
    m_format->addItems({tr("PNG image"), tr("SVG vectors"), tr("PDF vectors")});
    m_format->setCurrentIndex(static_cast<int>(format));
    m_resolution->setSingleStep(50);
    m_resolution->setValue(services.settings.value(resolutionKey, defaultDotsPerInch).toInt());
    m_resolution->setToolTip(tr("Dots per inch, for a PNG and the clipboard"));
    m_save->setObjectName("save");
    m_save->setDefault(true);
    m_copy->setToolTip(tr("Copy it to the clipboard as an image"));
    m_style->setFixedWidth(qRound(320 * services.theme.look().scale));
    m_copy->setVisible(!m_all);
    m_style->rows().addRow(tr("&Format"), m_format);
    m_style->rows().addRow(tr("&Resolution"), m_resolution);

    auto* cancel = new QPushButton(tr("Cancel"));
    QBoxLayout* buttons = hbox({m_copy, cancel, m_save});
    QBoxLayout* side = vbox({m_style, m_summary, Stretch{}, buttons});
    hbox(this, {{m_preview, 1}, side}, {.spacing = 14});
    follow();
    resize(sizeHint().boundedTo(window.size() - QSize(20, 20)));

    connect(m_style, &StyleForm::changed, this, &ExportDialog::follow);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::follow);
    connect(m_resolution, &QSpinBox::valueChanged, this, &ExportDialog::follow);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &ExportDialog::save);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        copyImage(m_services, m_artwork, m_resolution->value());
        accept();
    });
}

void ExportDialog::addOption(QWidget* control)
{
    m_style->rows().addRow(control);
}

FileFormat ExportDialog::format() const
{
    return static_cast<FileFormat>(m_format->currentIndex());
}

void ExportDialog::follow()
{
    m_artwork = styled(m_plain, m_style->chosen());
    const auto drawable = m_style->check().and_then([this] { return checkRoom(m_artwork); });
    const auto allowed =
        drawable.and_then([this] { return checkImageSize(m_artwork.size, m_resolution->value()); });
    const QSize pixels = pixelSize(m_artwork.size, m_resolution->value());
    m_copy->setEnabled(allowed.has_value());
    m_save->setEnabled(allowed || (drawable && format() != FileFormat::Png));
    m_summary->setText(!m_save->isEnabled() ? sentence(allowed.error())
                       : m_all ? tr("A new folder gets this figure, the tables and the settings.")
                       : format() != FileFormat::Png
                           ? tr("Lines and text stay sharp at any size.")
                           : tr("%1 × %2 pixels").arg(pixels.width()).arg(pixels.height()));
    restyle(*m_summary, "style", m_save->isEnabled() ? "muted" : "error");
    m_preview->update();
}

void ExportDialog::save()
{
    m_services.settings.setValue(resolutionKey, m_resolution->value());
    m_services.settings.setValue(sizeKey, static_cast<int>(m_style->chosen().layout));
    if (m_all) {
        return askForFolder(m_services, *this, tr("Choose where to put the new folder"),
                            [this](const QString& folder) {
                                m_all(folder, m_style->chosen(), m_resolution->value(), format());
                                accept();
                            });
    }
    askForFile(m_services, *this, m_artwork.title.isEmpty() ? m_plain.title : m_artwork.title,
               suffixOf(format()), [this](const QString& path) {
                   saveInBackground(m_services, *parentWidget(), path,
                                    renderFile(m_artwork, format(), m_resolution->value()));
                   accept();
               });
}

} // namespace icr::ui
