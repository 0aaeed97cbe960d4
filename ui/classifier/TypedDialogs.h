#pragma once

#include "ui/classifier/GivenDialog.h"

class QTableWidget;

namespace icr::ui {

class FormulaDialog : public GivenDialog {
    Q_OBJECT

public:
    FormulaDialog(const Services& services, QWidget& parent);
};

class ScorecardDialog : public GivenDialog {
    Q_OBJECT

public:
    ScorecardDialog(const Services& services, QWidget& parent);

private:
    void addRow(const QString& condition, const QString& points);
    void readRows();

    QTableWidget* m_rows;
};

} // namespace icr::ui
