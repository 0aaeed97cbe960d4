#pragma once

#include "core/advice/Survey.h"
#include "ui/services/Services.h"

#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace icr::ui {

class Banner;

/// Lists each change that ICR would advise under the document's rules, for the user to strike, and
/// says which aim most rejected people can reach.
class AdvisedChanges : public QWidget {
    Q_OBJECT

public:
    explicit AdvisedChanges(const Services& services);

private:
    void survey();
    void list();
    void showAim();
    void strikeChosen();

    Services m_services;
    QListWidget* m_list;
    QLabel* m_state;
    QPushButton* m_strike;
    Banner* m_aim;
    /// Of the document's scenario. None while that is worked out.
    std::optional<Survey> m_survey;
    JobSlot m_job;
};

} // namespace icr::ui
