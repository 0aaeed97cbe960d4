#pragma once

#include "core/project/document/Project.h"
#include <QAbstractTableModel>
#include <set>

namespace icr::ui {

/// The inputs of a model file, each with the variable that it is fed.
class InputsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Section : std::uint8_t { Input, Variable, SectionCount };

    InputsModel(const Project& project, ImportedModel imported, QObject* parent);

    const ImportedModel& imported() const { return m_imported; }
    void setMatches(std::vector<InputMatch> matches);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString wordsFor(const InputMatch& match) const;

    ImportedModel m_imported;
    std::vector<bool> m_needed;
    std::vector<InputMatch> m_choices;
    QStringList m_choiceNames;
    std::set<std::string> m_variables;
};

} // namespace icr::ui
