#pragma once

#include "core/checks/MechanismCheck.h"
#include "ui/services/Services.h"

#include <QWidget>

class QButtonGroup;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace icr::ui {

class ElidedLabel;

/// One variable's equation, which the user can fit in another form or type over.
class MechanismPanel : public QWidget {
    Q_OBJECT

public:
    explicit MechanismPanel(const Services& services);

    /// `check` gives the score of each form. It is null while there is none.
    void showVariable(std::optional<VariableId> id, const MechanismCheck* check);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const ProjectVariable* variable() const;
    void refresh();
    void showForms(const ProjectVariable& variable);
    void fitHeight();
    void refit(MechanismChoice choice);
    void applyTyped();

    Services m_services;
    std::optional<VariableId> m_id;
    std::optional<double> m_linearScore;
    std::optional<double> m_smoothScore;
    /// What the editor was last given, to tell the user's typing from it.
    QString m_shownEquation;
    QLabel* m_title;
    QButtonGroup* m_forms;
    QPlainTextEdit* m_equation;
    QPushButton* m_apply;
    ElidedLabel* m_codes;
    QLabel* m_error;
    JobSlot m_refit;
};

} // namespace icr::ui
