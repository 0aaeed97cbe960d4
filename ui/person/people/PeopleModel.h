#pragma once

#include "core/project/document/PeopleFilter.h"
#include "ui/person/session/PersonCase.h"

#include <QAbstractTableModel>

namespace icr::ui {

enum class Decision { Rejected, Accepted, Any };

struct PeopleQuery {
    Decision decision = Decision::Rejected;
    PeopleFilter filter;
    /// A column of PeopleModel.
    int sortColumn = 0;
    Qt::SortOrder order = Qt::AscendingOrder;
    /// Whether to list those too who are not held out.
    bool wholeTable = false;
};

/// Some of a scenario's people, in some order.
struct PeopleList {
    std::shared_ptr<const Scenario> scenario;
    std::vector<const Person*> people;
    /// How many there are to choose from.
    std::size_t total = 0;
};

/// Takes a while for a large table. Any thread may call it.
PeopleList selectPeople(std::shared_ptr<const Scenario> scenario, const PeopleQuery& query);

/// The row, the score and every feature. The outcome is left out, as recourse never sees it.
class PeopleModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// The words are those of the person, who is of the same scenario.
    void setList(PeopleList list, std::shared_ptr<const PersonCase> person);
    void setWords(const std::shared_ptr<const PersonCase>& person);
    const PeopleList& list() const { return m_list; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    PeopleList m_list;
    std::shared_ptr<const PersonCase> m_person;
};

std::string listAsCsv(const PeopleList& list);

} // namespace icr::ui
