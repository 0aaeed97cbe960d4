#pragma once

#include "core/base/Diagnostic.h"

#include <QFrame>

class QLabel;
class QPushButton;
class QScrollArea;

namespace icr::ui {

/// The questions about a file, with a button for each answer. An answered one stays, so that the
/// answer can be changed. Hidden while there are none.
class QuestionList : public QFrame {
    Q_OBJECT

public:
    explicit QuestionList(QWidget* parent = nullptr);

    /// Notes and warnings among them are passed over.
    void setQuestions(std::vector<Diagnostic> diagnostics);

signals:
    void answered(const std::vector<icr::Answer>& answers);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QLayout* makeRow(const Diagnostic& question);
    void fitHeight();

    std::vector<Diagnostic> m_questions;
    QLabel* m_title;
    QPushButton* m_assume;
    QScrollArea* m_area;
};

} // namespace icr::ui
