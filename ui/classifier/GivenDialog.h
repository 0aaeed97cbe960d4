#pragma once

#include "ui/jobs/JobSlot.h"
#include "ui/services/Services.h"
#include <QDialog>

class QBoxLayout;
class QPushButton;

namespace icr::ui {

class Banner;
class Form;
class TextField;

/// Brings in a classifier that is not trained here. It tries each state on the project's people, so
/// that a mistake shows before anything is changed.
class GivenDialog : public QDialog {
    Q_OBJECT

protected:
    struct Heading {
        QString title;
        QString purpose;
        QString button;
    };

    GivenDialog(const Services& services, QWidget& parent, const Heading& heading);

    const Services& services() const { return m_services; }
    const Project& project() const { return *m_project; }
    /// They start as the project's.
    ClassifierSettings& settings() { return m_settings; }

    /// Above the form, with all the room that is left.
    void addBody(QWidget* body);
    Form& form() { return *m_form; }
    void addThreshold();

    /// Call it after every change.
    void tryOut();
    void refuse(const QString& reason);
    /// What the project gets, where that differs from what was tried.
    virtual ClassifierSettings kept() const { return m_settings; }
    const ClassifierSettings& tried() const { return m_settings; }

private:
    struct Trial;

    void showTrial(const Result<Trial>& trial);

    Services m_services;
    std::shared_ptr<const Project> m_project;
    ClassifierSettings m_settings;
    /// With the columns that are held. Null while the settings are not known to work.
    std::shared_ptr<const Project> m_ready;
    JobSlot m_job;
    QBoxLayout* m_column;
    Form* m_form;
    TextField* m_threshold = nullptr;
    Banner* m_verdict;
    QPushButton* m_use;
};

} // namespace icr::ui
