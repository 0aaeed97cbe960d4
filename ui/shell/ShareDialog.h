#pragma once

#include "core/notebook/SharedCopy.h"
#include "ui/services/FileChoice.h"

#include <QDialog>

class QCheckBox;
class QLabel;

namespace icr::ui {

/// Says what a copy for others would hold, and saves it. It deletes itself when closed.
class ShareDialog : public QDialog {
    Q_OBJECT

public:
    ShareDialog(const Services& services, SaveQuestion question, QWidget& window);

private:
    void makeCopy();
    void describe(const Result<SharedCopy>& copy);
    void save();

    Services m_services;
    SaveQuestion m_question;
    std::shared_ptr<const SharedCopy> m_copy;
    QLabel* m_holds;
    QLabel* m_leavesOutHeading;
    QLabel* m_leavesOut;
    QCheckBox* m_withRows;
    QCheckBox* m_withNotebook;
    QPushButton* m_save;
    JobSlot m_copying;
};

} // namespace icr::ui
