#pragma once

#include <QTextBrowser>

namespace icr::ui {

/// Shows the manual's pages, which are compiled into the program, and follows their links.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    /// A file of docs/.
    void showPage(const QString& name);

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override;
    QVariant loadResource(int type, const QUrl& name) override;
    void changeEvent(QEvent* event) override;

private:
    void typeset();
    /// Qt gives the headings of Markdown no anchors.
    void scrollToHeading(const QString& fragment);
};

/// Opens the window's one manual window at a file of docs/.
void showManual(QWidget& window, const QString& page);

} // namespace icr::ui
