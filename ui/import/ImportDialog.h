#pragma once

#include "ui/import/ImportSession.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;
class QTabWidget;

namespace icr::ui {

class Banner;
class QuestionList;

/// Makes a project from a table, a graph or both. The open project is replaced only once that has
/// succeeded, and until then the dialog keeps all that the user has set.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    enum class Part { Table, Graph };

    ImportDialog(const Services& services, QWidget* parent);

    ImportSession& session() { return m_session; }
    void showPart(Part part);

    /// Cancels the fit if one is running, and otherwise closes.
    void reject() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QLayout* makeFooter();
    void listOutcomes();
    void refresh();
    void showStatus();
    QString readyText() const;
    void fit();
    void offer(Project project);

    Services m_services;
    ImportSession m_session;
    QTabWidget* m_parts;
    QuestionList* m_questions;
    Banner* m_status;
    QWidget* m_outcomeRow = nullptr;
    QComboBox* m_outcome;
    QLabel* m_favourableLabel;
    QComboBox* m_favourable;
    QLineEdit* m_phrase = nullptr;
    QLabel* m_share;
    QProgressBar* m_progress;
    QPushButton* m_fit;
    /// Of the last fit, until something is changed.
    std::optional<Error> m_failure;
    JobSlot m_fitting;
};

} // namespace icr::ui
