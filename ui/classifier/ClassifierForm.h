#pragma once

#include "ui/services/Services.h"
#include "ui/widgets/Fields.h"

class QCheckBox;
class QMenu;
class QPushButton;

namespace icr::ui {

class ModelLoader;

/// Which classifier decides, and its settings.
class ClassifierForm : public Form {
    Q_OBJECT

public:
    explicit ClassifierForm(const Services& services);

private:
    void addSettings();
    void addTrees();
    void addFeatures();
    void addGiven();
    void chooseKind(ClassifierKind kind);
    void editGiven(ClassifierKind kind);
    void fillFeatures(QMenu& menu);
    void fillVersions(QMenu& menu);
    void change(const std::function<void(ClassifierSettings&)>& change);
    /// For a typed value, which may be refused.
    Result<void> changeChecked(const std::function<void(ClassifierSettings&)>& change);
    TextField* addCount(const Row& row,
                        const std::function<std::size_t&(ClassifierSettings&)>& member);
    void showSettings();
    void showThreshold();

    Services m_services;
    Document& m_document;
    ModelLoader* m_loader;
    QLabel* m_about = nullptr;
    QComboBox* m_kind = nullptr;
    TextField* m_threshold = nullptr;
    TextField* m_penalty = nullptr;
    QComboBox* m_preset = nullptr;
    TextField* m_trees = nullptr;
    TextField* m_depth = nullptr;
    TextField* m_leaf = nullptr;
    TextField* m_rate = nullptr;
    QCheckBox* m_balanced = nullptr;
    QWidget* m_reads = nullptr;
    QPushButton* m_features = nullptr;
    QCheckBox* m_causesOnly = nullptr;
    QPushButton* m_edit = nullptr;
    QPushButton* m_versions = nullptr;
};

} // namespace icr::ui
