#pragma once

#include "ui/export/TypesetDocument.h"
#include "ui/services/Services.h"

#include <QTextBrowser>

class QPushButton;

namespace icr::ui {

struct Artwork;

/// A document on the screen, whose text can be selected.
class DocumentView : public QTextBrowser {
    Q_OBJECT

public:
    explicit DocumentView(const Theme& theme);
    ~DocumentView() override;

    /// With none it is empty.
    void setContent(std::optional<paper::Document> document);
    const std::optional<paper::Document>& content() const { return m_content; }

private:
    void typeset();

    const Theme& m_theme;
    std::optional<paper::Document> m_content;
    std::unique_ptr<TypesetDocument> m_typeset;
};

/// Its menu saves the artwork of a document as PDF, HTML, Markdown or LaTeX and, if wanted, its
/// data.
QPushButton* saveDocumentButton(const Services& services, const std::function<Artwork()>& current,
                                bool withCsv);

} // namespace icr::ui
