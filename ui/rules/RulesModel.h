#pragma once

#include "ui/services/Services.h"

#include <QAbstractTableModel>

namespace icr::ui {

/// A row for each feature of the document's project, with its action rule. Each edit is an undo
/// step.
class RulesModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Section {
        Name,
        MayChange,
        Lowest,
        Highest,
        Smallest,
        Largest,
        RuledOut,
        Step,
        Cost,
        PricedBy,
        SectionCount
    };

    RulesModel(const Services& services, QObject* parent);

    VariableId variableIn(int row) const { return m_ids[static_cast<std::size_t>(row)]; }
    /// Whether the cell means anything for its variable as it is.
    bool applies(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// Why the last edit was refused, or nothing if it was made.
    void answered(const QString& refusal);

private:
    void follow();
    const ProjectVariable& variableAt(const QModelIndex& index) const;
    QStringList choicesAt(const QModelIndex& index) const;
    int choiceAt(const QModelIndex& index) const;
    QString textAt(const QModelIndex& index) const;
    Result<void> choose(const QModelIndex& index, int choice);
    Result<void> type(const QModelIndex& index, const QString& text);

    Services m_services;
    std::shared_ptr<const Project> m_project;
    std::vector<VariableId> m_ids;
};

} // namespace icr::ui
