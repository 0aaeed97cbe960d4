#pragma once

#include "core/io/tables/PeopleFile.h"
#include "core/study/GamingAudit.h"
#include "ui/export/Artwork.h"
#include "ui/jobs/JobSlot.h"
#include "ui/services/Services.h"
#include "ui/services/Workspace.h"

class QComboBox;

namespace icr::ui {

class Banner;
class DocumentView;
class ModelLoader;
class PeopleSource;

/// One page that tells whether the classifier can be gamed. It is worked out while it is on show.
class AuditWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit AuditWorkspace(const Services& services);

    QList<QAction*> importActions() const override { return {m_load}; }
    QList<QAction*> exportActions() const override { return {m_savePdf}; }

    bool run() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeBar();
    void drop();
    void startIfDue();
    void start(std::shared_ptr<const PeopleFile> others);
    void showAudit();
    void showRefusal(const Error& error);
    void listGroups();
    NodeId group() const;
    Artwork artwork() const;

    Services m_services;
    ModelLoader* m_loader;
    JobSlot m_job;
    QAction* m_load;
    QAction* m_savePdf;
    QComboBox* m_group;
    QWidget* m_tools;
    Banner* m_banner;
    DocumentView* m_page;
    PeopleSource* m_people;
    /// Of the current project. It is null while there is no audit, done or under way.
    std::shared_ptr<const Scenario> m_scenario;
    std::optional<GamingAudit> m_audit;
    std::optional<VariableId> m_chosenGroup;
};

} // namespace icr::ui
