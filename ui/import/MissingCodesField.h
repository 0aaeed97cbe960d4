#pragma once

#include "ui/import/ImportSession.h"

#include <QWidget>

class QLineEdit;

namespace icr::ui {

/// The values of the selected column that stand for a gap.
class MissingCodesField : public QWidget {
    Q_OBJECT

public:
    explicit MissingCodesField(ImportSession& session);

    void setColumn(std::optional<std::size_t> column);

private:
    void refresh();

    ImportSession& m_session;
    std::optional<std::size_t> m_column;
    QLineEdit* m_codes;
};

} // namespace icr::ui
