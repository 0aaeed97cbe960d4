#pragma once

#include "ui/services/Services.h"
#include "ui/widgets/Fields.h"

#include <QDialog>

class QLabel;

namespace icr::ui {

/// Asks for one step of the table, and fits the project again with it. A refusal is shown here, and
/// keeps what was typed.
class StepDialog : public QDialog {
    Q_OBJECT

public:
    /// The step gives the kind and the first values. It is new unless it has a place.
    StepDialog(const Services& services, const TableStep& step, std::optional<std::size_t> place,
               QWidget* parent);

    static QString titleOf(const TableStep& step);

    void accept() override;

private:
    void ask(const MarkMissing& step);
    void ask(const MergeLevels& step);
    void ask(const KeepRows& step);
    void ask(const AddColumn& step);
    void ask(const WeighRows& step);
    void ask(const ClusterRows& step);
    void ask(const SetHorizon& step);
    QComboBox* addColumnChoice(const std::string& chosen,
                               const std::function<bool(const Column&)>& suits);
    QLineEdit* addLine(const Form::Row& row, const QString& text);

    Services m_services;
    std::optional<std::size_t> m_place;
    /// Whose columns are offered.
    std::shared_ptr<const Table> m_table;
    Form* m_form;
    QLabel* m_error;
    std::function<TableStep()> m_read;
    JobSlot m_fitting;
};

} // namespace icr::ui
