#pragma once

#include "core/base/Inquiry.h"
#include "ui/jobs/JobSlot.h"
#include "ui/services/Services.h"
#include <QDialog>

class QBoxLayout;
class QPushButton;

namespace icr::ui {

class Banner;
class Form;
class QuestionList;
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

    /// Settles the project's classifier before it is tried. It runs in the background.
    using Review = std::function<Result<Project>(Project, Inquiry&, const std::stop_token&)>;

    /// Call it after every change. The classifier cannot be used while a question is open.
    void tryOut();
    void refuse(const QString& reason);
    virtual Review review() const { return {}; }
    /// The user has answered some of the review's questions.
    virtual void answer(const std::vector<Answer>& /*answers*/) {}
    /// The review gets this answer from now on.
    void presume(Answer answer) { putAnswer(m_answers, std::move(answer)); }
    /// What the project gets for the settings that were tried.
    virtual ClassifierSettings kept(const ClassifierSettings& tried) const { return tried; }

private:
    struct Trial;

    void showTrial(const Result<Trial>& trial);
    void use();

    Services m_services;
    std::shared_ptr<const Project> m_project;
    ClassifierSettings m_settings;
    /// With the columns that are held. Null while the settings are not known to work.
    std::shared_ptr<const Project> m_ready;
    /// Whether the button was pressed during the trial that is running.
    bool m_isWanted = false;
    std::vector<Answer> m_answers;
    JobSlot m_job;
    QBoxLayout* m_column = nullptr;
    Form* m_form;
    TextField* m_threshold = nullptr;
    QuestionList* m_questions;
    Banner* m_verdict;
    QPushButton* m_use;
};

} // namespace icr::ui
