#pragma once

#include "ui/classifier/GivenDialog.h"

class QComboBox;

namespace icr::ui {

class InputsModel;

/// Whether a file becomes the classifier, or another version of it.
enum class ModelRole : std::uint8_t { Classifier, Version };

/// Matches a model file's inputs with variables, and asks for its favourable class and threshold.
class ModelFileDialog : public GivenDialog {
    Q_OBJECT

public:
    ModelFileDialog(const Services& services, QWidget& parent, const ImportedModel& imported,
                    ModelRole role);

protected:
    ClassifierSettings kept() const override;

private:
    void addNames();
    void follow();

    ModelRole m_role;
    InputsModel* m_inputs;
    QComboBox* m_favourable = nullptr;
    QComboBox* m_codes = nullptr;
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
