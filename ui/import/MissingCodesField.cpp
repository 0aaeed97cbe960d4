#include "ui/import/MissingCodesField.h"

#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QLabel>
#include <QLineEdit>
#include <QVBoxLayout>

namespace icr::ui {

MissingCodesField::MissingCodesField(ImportSession& session)
    : m_session(session), m_codes(new QLineEdit)
{
    m_codes->setObjectName("missingCodes");
    m_codes->setAccessibleName(tr("Codes for a missing value"));
    m_codes->setPlaceholderText(tr("such as -9; 999"));
    m_codes->setToolTip(
        tip(tr("Cells with these values are read as gaps. Put semicolons between them.")));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 2);
    column->setSpacing(3);
    column->addWidget(label(tr("Codes for a missing value"), TextStyle::Muted));
    column->addWidget(m_codes);
    connect(m_codes, &QLineEdit::textEdited, this, &MissingCodesField::apply);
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
    QStringList codes;
    for (const std::string& code :
         m_column ? m_session.draft().missingCodes(*m_column) : std::vector<std::string>()) {
        codes << qt(code);
    }
    m_codes->setText(codes.join("; "));
}

void MissingCodesField::apply()
{
    std::vector<std::string> codes;
    for (const QString& code : m_codes->text().split(';')) {
        if (!code.trimmed().isEmpty()) {
            codes.push_back(code.trimmed().toStdString());
        }
    }
    m_session.setMissingCodes(m_column.value(), codes);
}

} // namespace icr::ui
