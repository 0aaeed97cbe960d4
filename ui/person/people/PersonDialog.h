#pragma once

#include "ui/person/session/PersonCase.h"

#include <QDialog>

class QLabel;

namespace icr::ui {

/// A form for a person's features, starting from someone's. It closes only on a person who is
/// possible under the model.
class PersonDialog : public QDialog {
    Q_OBJECT

public:
    PersonDialog(std::shared_ptr<const PersonCase> start, QWidget* parent);

    void accept() override;

signals:
    void typed(const icr::Values& values);

private:
    Result<Values> read() const;

    std::shared_ptr<const PersonCase> m_start;
    /// One for each feature.
    std::vector<std::function<Result<double>()>> m_readers;
    QLabel* m_error;
};

} // namespace icr::ui
