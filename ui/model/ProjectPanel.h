#pragma once

#include "ui/services/Services.h"
#include "ui/widgets/Fields.h"

class QCheckBox;
class QPlainTextEdit;

namespace icr::ui {

/// What the project is called and says about itself, and how its people are drawn.
class ProjectPanel : public QWidget {
    Q_OBJECT

public:
    explicit ProjectPanel(const Services& services);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addNote(const Form::Row& row, std::string Project::*member);
    void addStory();
    void addNumbers();
    void refresh();

    Document& m_document;
    Form* m_form;
    TextField* m_title = nullptr;
    TextField* m_name = nullptr;
    TextField* m_decider = nullptr;
    TextField* m_stake = nullptr;
    TextField* m_rows = nullptr;
    TextField* m_seed = nullptr;
    TextField* m_maxChanges = nullptr;
    QCheckBox* m_provenSteps = nullptr;
    std::vector<std::pair<QPlainTextEdit*, std::string Project::*>> m_notes;
};

} // namespace icr::ui
