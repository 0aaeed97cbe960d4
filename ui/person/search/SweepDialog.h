#pragma once

#include "ui/person/session/PersonSession.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace icr::ui {

class Banner;
class FigureView;

/// Runs NSGA-II over the values of one setting and over seeds. It deletes itself when closed.
class SweepDialog : public QDialog {
    Q_OBJECT
public:
    /// The question must have a person.
    SweepDialog(const Services& services, Question question, QWidget& parent);

private:
    void proposeValues();
    void run();

    Question m_question;
    QComboBox* m_setting;
    QLineEdit* m_values;
    QSpinBox* m_seeds;
    Banner* m_state;
    std::array<FigureView*, 2> m_charts;
    JobSlot m_job;
};

} // namespace icr::ui
