#pragma once

#include "ui/services/Services.h"
#include "ui/study/ChosenProjects.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace icr::ui {

class ProjectChoices;
class SearchFields;

/// The form that sets a study up. It starts with the quick preset on the five study models.
class StudyPanel : public QWidget {
    Q_OBJECT

public:
    explicit StudyPanel(const Services& services);

    /// Refuses targets or a seed that cannot be read, and settings that no study can have.
    [[nodiscard]] Result<StudyChoice> choice() const;
    void setChoice(const StudyChoice& choice);

signals:
    /// By the user.
    void edited();

private:
    enum class Preset { Quick, Published, Custom };

    QLayout* makeMethods();
    QFormLayout* makeProtocol();
    QFormLayout* makeModelling();
    QWidget* makeCustomSearch();
    QSpinBox* addCount(QFormLayout& form, const QString& name, const QString& explanation,
                       std::size_t least, std::size_t most);
    Result<void> readGoal(StudySettings& settings) const;
    void takePreset(Preset preset);
    void follow();
    void onEdit();

    QComboBox* m_preset;
    ProjectChoices* m_projects;
    std::array<QCheckBox*, allMethods.size()> m_methods{};
    QComboBox* m_goal = nullptr;
    /// The targets, or the one number of another goal.
    QLineEdit* m_targets = nullptr;
    QLabel* m_targetsCaption = nullptr;
    QSpinBox* m_people = nullptr;
    QSpinBox* m_runs = nullptr;
    QSpinBox* m_refits = nullptr;
    QSpinBox* m_rounds = nullptr;
    QLineEdit* m_seed = nullptr;
    QComboBox* m_classifier = nullptr;
    QComboBox* m_search = nullptr;
    QWidget* m_custom = nullptr;
    SearchFields* m_customSearch = nullptr;
    bool m_filling = false;
};

} // namespace icr::ui
