#pragma once

#include "ui/services/Services.h"
#include "ui/widgets/Fields.h"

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
    QWidget* makeQuality();

    void showQuality();

    Document& m_document;
    Form* m_form;
    FigureView* m_scores;

    QLabel* m_accuracy = nullptr;
    QLabel* m_auc = nullptr;
    QLabel* m_rejected = nullptr;
    QLabel* m_baseline = nullptr;
};

} // namespace icr::ui
