#pragma once

#include "ui/services/Services.h"

#include <QObject>

namespace icr::ui {

/// An import chooses the aim and shows what would be advised. For a table that came without a
/// graph, this does so once the outcome has causes.
class FirstRules : public QObject {
public:
    FirstRules(const Services& services, QObject* parent);

    /// To be called when the user turns from the model to its advice.
    void offer();

private:
    Services m_services;
    /// The project as it came, while the rules are still to be offered.
    std::shared_ptr<const Project> m_graphless;
    JobSlot m_job;
};

} // namespace icr::ui
