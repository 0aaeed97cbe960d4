#pragma once

#include "ui/import/ImportSession.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QStackedWidget;

namespace icr::ui {

class Banner;
class GraphView;

/// The import's graph: its text, which may be pasted, a drawing, and how its nodes meet the
/// columns.
class GraphPage : public QWidget {
    Q_OBJECT

public:
    GraphPage(const Services& services, ImportSession& session);

private:
    QLayout* makeFileRow(const Services& services);
    void showGraph();

    ImportSession& m_session;
    QPlainTextEdit* m_text;
    QComboBox* m_format;
    QLabel* m_counts;
    QStackedWidget* m_drawing;
    GraphView* m_view;
    Banner* m_remarks;
    QWidget* m_matches;
};

} // namespace icr::ui
