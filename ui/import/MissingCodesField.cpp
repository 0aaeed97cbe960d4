#include "ui/import/MissingCodesField.h"

#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QLabel>
#include <QLineEdit>

namespace icr::ui {

MissingCodesField::MissingCodesField(ImportSession& session)
    : m_session(session), m_codes(new QLineEdit)
{
    m_codes->setObjectName("missingCodes");
    m_codes->setAccessibleName(tr("Codes for a missing value"));
    m_codes->setPlaceholderText(tr("such as -9; 999"));
    m_codes->setToolTip(
        tip(tr("Cells with these values are read as gaps. Put semicolons between them.")));
    vbox(this, {label(tr("Codes for a missing value"), TextStyle::Muted), m_codes},
         {.margins = {4, 4, 4, 2}, .spacing = 3});
    connect(m_codes, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_session.setMissingCodes(m_column.value(), splitAtSemicolons(text));
    });
    connect(&session, &ImportSession::tableReplaced, this, [this] { setColumn({}); });
    connect(&session, &ImportSession::changed, this, [this] {
        if (!m_codes->hasFocus()) {
            refresh();
        }
    });
    refresh();
}

void MissingCodesField::setColumn(std::optional<std::size_t> column)
{
    m_column = column;
    refresh();
}

void MissingCodesField::refresh()
{
    setVisible(m_column.has_value());
    m_codes->setText(m_column ? qtList(m_session.draft().missingCodes(*m_column)).join("; ") : "");
}

} // namespace icr::ui
