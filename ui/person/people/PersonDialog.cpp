#include "ui/person/people/PersonDialog.h"

#include "core/io/tables/People.h"
#include "core/model/Abduction.h"
#include "core/model/LinkedValues.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace icr::ui {

PersonDialog::PersonDialog(std::shared_ptr<const PersonCase> start, QWidget* parent)
    : QDialog(parent), m_start(std::move(start)), m_error(paragraph({}, TextStyle::Error))
{
    setWindowTitle(tr("Type a person in"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_error->setObjectName("error");
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    const Model* model = &m_start->model();
    for (const NodeId node : model->features()) {
        if (model->definition(node).computed) {
            m_readers.emplace_back([] { return gap; });
            continue;
        }
        QWidget* field = nullptr;
        const double start = m_start->values[node];
        if (model->levels(node).empty()) {
            auto* edit = new QLineEdit(isGap(start) ? QString() : number(start, 7));
            edit->setPlaceholderText(m_start->words().gapIn(node));
            m_readers.emplace_back([=] {
                return edit->text().trimmed().isEmpty()
                           ? gap
                           : parseValue(*model, node, edit->text().toStdString());
            });
            field = edit;
        } else {
            auto* box = new QComboBox;
            box->addItems(m_start->words().levels(node));
            box->addItem(m_start->words().gapIn(node));
            box->setCurrentIndex(isGap(start) ? box->count() - 1 : static_cast<int>(start));
            m_readers.emplace_back([box] {
                return box->currentIndex() + 1 == box->count() ? gap : box->currentIndex();
            });
            field = box;
        }
        const QString name = m_start->words().headingWithUnit(node);
        field->setObjectName(qt(model->name(node)));
        field->setAccessibleName(name);
        field->setToolTip(tip(qt(m_start->variable(node).label)));
        form->addRow(label(fontMetrics().elidedText(name, Qt::ElideRight, 300)), field);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &PersonDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &PersonDialog::reject);
    vbox(this, {{scrolling(fields), 1}, m_error, buttons});
    resize(520, std::min(600, fields->sizeHint().height() + 110));
}

Result<Values> PersonDialog::read() const
{
    const Model& model = m_start->model();
    Values values(model.size());
    for (std::size_t at = 0; at < m_readers.size(); ++at) {
        const auto value = m_readers[at]();
        ICR_TRY(value);
        values[model.features()[at]] = *value;
    }
    values = withComputed(model, std::move(values));
    ICR_TRY(Abduction::of(model, values));
    return values;
}

void PersonDialog::accept()
{
    const auto values = read();
    if (!values) {
        return m_error->setText(m_start->words().say(values.error()));
    }
    emit typed(*values);
    QDialog::accept();
}

} // namespace icr::ui
