#pragma once

#include "ui/model/Fields.h"
#include "ui/services/Services.h"

class QCheckBox;

namespace icr::ui {

class FigureView;

/// The classifier's settings, and how well it does on the held-out half of the people.
class ClassifierPanel : public QWidget {
    Q_OBJECT

public:
    explicit ClassifierPanel(const Services& services);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addSettings();
    void addForest();
    QWidget* makeQuality();
    Result<void> change(const std::function<void(ClassifierSettings&)>& change);
    TextField* addCount(const Form::Row& row, std::size_t ForestSettings::*member);
    void showSettings();
    void showQuality();

    Document& m_document;
    Form* m_form;
    FigureView* m_scores;
    QComboBox* m_kind = nullptr;
    TextField* m_threshold = nullptr;
    TextField* m_penalty = nullptr;
    QComboBox* m_preset = nullptr;
    TextField* m_trees = nullptr;
    TextField* m_depth = nullptr;
    TextField* m_leaf = nullptr;
    QCheckBox* m_balanced = nullptr;
    QLabel* m_accuracy = nullptr;
    QLabel* m_auc = nullptr;
    QLabel* m_rejected = nullptr;
    QLabel* m_baseline = nullptr;
};

} // namespace icr::ui
