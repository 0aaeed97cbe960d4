#pragma once

#include "ui/services/Workspace.h"

class QBoxLayout;
class QGridLayout;

class QPushButton;

namespace icr::ui {

class ProjectCard;
class ProjectFiles;
class Recovery;

/// A card for each built-in project, with New, Open, Import and the recent files.
class StartPage : public Workspace {
    Q_OBJECT

public:
    StartPage(const Services& services, ProjectFiles& files, Recovery& recovery);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeSide();
    QWidget* makeRecoveryOffer(Recovery& recovery);
    void listRecent();
    void loadCards();
    void arrangeCards();

    Services m_services;
    ProjectFiles& m_files;
    QBoxLayout* m_recent;
    struct Shelf {
        QGridLayout* grid = nullptr;
        std::vector<ProjectCard*> cards;
    };
    /// The suggestion, real data, and simulated models.
    std::array<Shelf, 3> m_shelves;
    /// In the order of the built-in projects.
    std::vector<ProjectCard*> m_cards;
    QPushButton* m_variants = nullptr;
    JobSlot m_loading;
};

} // namespace icr::ui
