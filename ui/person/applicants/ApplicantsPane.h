#pragma once

#include "ui/import/PeopleSource.h"
#include "ui/person/applicants/Applicants.h"
#include "ui/person/session/PersonSession.h"
#include "ui/widgets/Grid.h"
#include "ui/widgets/Pane.h"

class QComboBox;
class QPushButton;
class QSortFilterProxyModel;

namespace icr::ui {

class Banner;

/// The people of a file, whose plans fill in as they are found.
class ApplicantsPane : public Pane {
    Q_OBJECT

public:
    explicit ApplicantsPane(PersonSession& session);

    PeopleSource& source() { return *m_source; }

signals:
    void personOpened();

protected:
    void refresh() override;

private:
    struct Results {
        std::shared_ptr<const Applicants> applicants;
        /// For each row. Null until it is done.
        std::vector<std::shared_ptr<const Applicant>> rows;
        Grid grid;
    };

    QLayout* makeControls();
    void startOver();
    void advise(const std::shared_ptr<const PeopleFile>& file);
    void take(Results results);
    void open(const QModelIndex& index);
    void writeLetters();

    PersonSession& m_session;
    PeopleSource* m_source;
    Banner* m_banner;
    GridModel* m_model;
    QSortFilterProxyModel* m_sorted;
    QTableView* m_table;
    QComboBox* m_ids;
    QPushButton* m_letters;
    QWidget* m_exports = nullptr;
    /// On how the file was read.
    QStringList m_notes;
    Results m_results;
    JobSlot m_job;
};

} // namespace icr::ui
