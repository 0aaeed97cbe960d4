#pragma once

#include "ui/services/Services.h"
#include "ui/study/ChosenProjects.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace icr::ui {

class ProjectChoices;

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
    void takePreset(Preset preset);
    void follow();
    void onEdit();

    QComboBox* m_preset;
    ProjectChoices* m_projects;
    std::array<QCheckBox*, allMethods.size()> m_methods{};
    QLineEdit* m_targets = nullptr;
    QSpinBox* m_people = nullptr;
    QSpinBox* m_runs = nullptr;
    QSpinBox* m_refits = nullptr;
    QSpinBox* m_rounds = nullptr;
    QLineEdit* m_seed = nullptr;
    QComboBox* m_classifier = nullptr;
    QComboBox* m_search = nullptr;
    QWidget* m_custom = nullptr;
    QSpinBox* m_population = nullptr;
    QSpinBox* m_generations = nullptr;
    QDoubleSpinBox* m_crossover = nullptr;
    QDoubleSpinBox* m_mutation = nullptr;
    QSpinBox* m_patience = nullptr;
    QCheckBox* m_localSearch = nullptr;
    bool m_filling = false;
};

} // namespace icr::ui
