#include "ui/export/DocumentView.h"

#include "ui/export/Saving.h"
#include "ui/theme/Theme.h"

#include <QMenu>
#include <QPushButton>
#include <QScrollBar>

namespace icr::ui {

DocumentView::DocumentView(const Theme& theme) : m_theme(theme)
{
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&theme, &Theme::changed, this, &DocumentView::typeset);
}

DocumentView::~DocumentView()
{
    setDocument(nullptr);
}

void DocumentView::setContent(std::optional<paper::Document> document)
{
    m_content = std::move(document);
    typeset();
}

void DocumentView::typeset()
{
    const int place = verticalScrollBar()->value();
    const auto& [colors, scale] = m_theme.look();
    auto next = std::make_unique<TypesetDocument>(m_content.value_or(paper::Document()),
                                                  Look{colors, std::max(scale, 1.1)},
                                                  150 / (scale * scale));
    next->text().setDocumentMargin(14);
    setDocument(&next->text());
    m_typeset = std::move(next);
    verticalScrollBar()->setValue(place);
}

QPushButton* saveDocumentButton(const Services& services, const std::function<Artwork()>& current,
                                bool withCsv)
{
    auto* button = new QPushButton(DocumentView::tr("Save as"));
    button->setObjectName("saveDocument");
    button->setMenu(new QMenu(button));
    for (const auto& [format, name] : {std::pair(FileFormat::Pdf, "PDF…"),
                                       {FileFormat::Html, "HTML…"},
                                       {FileFormat::Markdown, "Markdown…"},
                                       {FileFormat::Latex, "LaTeX…"},
                                       {FileFormat::Csv, "CSV…"}}) {
        if (format != FileFormat::Csv || withCsv) {
            button->menu()->addAction(name, button, [services, button, current, format = format] {
                const Artwork artwork = current();
                saveAs(services, *button, artwork.title, suffixOf(format),
                       renderFile(artwork, format));
            });
        }
    }
    return button;
}

} // namespace icr::ui
