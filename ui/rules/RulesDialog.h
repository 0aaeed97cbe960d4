#pragma once

#include "ui/services/Services.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QTableView;

namespace icr::ui {

class Banner;
class RulesModel;
class TextField;

/// Asks what people can change: every variable's rule in one table, and what each plan must meet.
/// It edits the document as the user goes, so the plan behind it follows.
class RulesDialog : public QDialog {
    Q_OBJECT

public:
    RulesDialog(const Services& services, QWidget* parent);

private:
    void setUpTable();
    QWidget* makeForm();
    void openCell(const QModelIndex& index);
    void refresh();

    Services m_services;
    RulesModel* m_model;
    QTableView* m_view;
    Banner* m_links;
    QLabel* m_refusal;
    TextField* m_constraints = nullptr;
    QCheckBox* m_provenSteps;
    QCheckBox* m_staysInData;
};

} // namespace icr::ui
