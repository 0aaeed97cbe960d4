#pragma once

#include "core/io/reports/StudyCsv.h"

#include <QAbstractTableModel>

namespace icr::ui {

/// The people of one cell of the results.
struct ParticipantList {
    struct Entry {
        std::size_t run;
        /// Held by the report.
        const Participant* participant;
    };

    std::shared_ptr<const StudyReport> report;
    StudyCell cell;
    std::vector<Entry> entries;
};

struct ParticipantOrder {
    int column = 0;
    Qt::SortOrder direction = Qt::AscendingOrder;
};

/// Those who lack the column's figure come last. It sorts everyone, so it belongs in a job.
ParticipantList listParticipants(std::shared_ptr<const StudyReport> report, StudyCell cell,
                                 ParticipantOrder order);

/// Makes each cell's text only when it is shown.
class ParticipantsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int actionColumn = 2;
    static int columnOf(Measure measure);

    using QAbstractTableModel::QAbstractTableModel;

    void setList(ParticipantList list);
    const ParticipantList& list() const { return m_list; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString textOf(const ParticipantList::Entry& entry, int column) const;
    QString actionOf(const Participant& participant) const;

    ParticipantList m_list;
};

} // namespace icr::ui
