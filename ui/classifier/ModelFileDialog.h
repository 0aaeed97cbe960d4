#pragma once

#include "core/project/editing/ModelReview.h"
#include "ui/classifier/GivenDialog.h"

class QComboBox;

namespace icr::ui {

class InputsModel;

/// Whether a file becomes the classifier, or another version of it.
enum class ModelRole : std::uint8_t { Classifier, Version };

/// Matches a model file's inputs with variables, and asks for its favourable class, its threshold
/// and what the file leaves open.
class ModelFileDialog : public GivenDialog {
    Q_OBJECT

public:
    ModelFileDialog(const Services& services, QWidget& parent, const ImportedModel& imported,
                    ModelRole role);

protected:
    Review review() const override;
    void answer(const std::vector<Answer>& answers) override;
    ClassifierSettings kept(const ClassifierSettings& tried) const override;

private:
    void addNames();
    /// The class on show is the user's own choice, and is not asked for again.
    void presumeClass();
    void addScores();
    void listScores(std::vector<OwnScores> columns);
    void readScores(const QString& path);
    void follow();

    ModelRole m_role;
    InputsModel* m_inputs;
    QComboBox* m_favourable = nullptr;
    /// Its choices are none, each of the columns, and a file.
    QComboBox* m_scores = nullptr;
    std::vector<OwnScores> m_scoreColumns;
    JobSlot m_reading;
};

/// Reads model files in the background, and opens their dialog.
class ModelLoader : public QObject {
    Q_OBJECT

public:
    ModelLoader(const Services& services, QWidget& parent);

    /// With no path, the user is to choose one.
    void load(const QString& path, ModelRole role);

private:
    Services m_services;
    QWidget& m_parent;
    JobSlot m_job;
};

} // namespace icr::ui
