#include "ui/import/DesignRow.h"

#include "ui/widgets/Layouts.h"
#include "ui/widgets/NumberBox.h"
#include "ui/widgets/Parts.h"
#include "ui/widgets/Words.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace icr::ui {
namespace {

std::string columnChosenIn(const QComboBox& box)
{
    return box.currentData().toString().toStdString();
}

} // namespace

DesignRow::DesignRow(ImportSession& session)
    : m_session(session),
      m_id(makeChoice("ids", tr("A column that names each person, to be kept with the project"),
                      tr("No ids"), tr("Ids in %1"))),
      m_weight(makeChoice("weight", tr("A column that says how many people each row stands for"),
                          tr("No row weights"), tr("Weigh by %1"))),
      m_cluster(makeChoice("cluster", tr("A column that is the same in rows that belong together"),
                           tr("No clusters"), tr("Cluster by %1"))),
      m_time(makeChoice("followUp", tr("A column that says how long each person was followed"),
                        tr("No follow-up time"), tr("Followed for %1"))),
      m_horizon(new QLineEdit)
{
    m_horizon->setObjectName("horizon");
    m_horizon->setAccessibleName(tr("Horizon"));
    m_horizon->setPlaceholderText(tr("Horizon"));
    m_horizon->setToolTip(tip(tr("The outcome becomes no event by this time")));
    m_horizon->setFixedWidth(90);
    hbox(this, {{m_id, 1}, {m_weight, 1}, {m_cluster, 1}, {m_time, 1}, m_horizon},
         {.margins = noMargins});

    connect(m_id, &QComboBox::activated, this,
            [this] { m_session.setIdColumn(columnChosenIn(*m_id)); });
    connect(m_weight, &QComboBox::activated, this,
            [this] { m_session.setWeight(columnChosenIn(*m_weight)); });
    connect(m_cluster, &QComboBox::activated, this, [this](int at) {
        m_session.answer({at == 0 ? Answer{Choice::IndependentRows}
                                  : Answer{Choice::Clustered, {}, {columnChosenIn(*m_cluster)}}});
    });
    connect(m_time, &QComboBox::activated, this, &DesignRow::applyFollowUp);
    connect(m_horizon, &QLineEdit::textEdited, this, &DesignRow::applyFollowUp);
    connect(&session, &ImportSession::changed, this, &DesignRow::refresh);
}

QComboBox* DesignRow::makeChoice(const char* id, const QString& purpose, const QString& none,
                                 const QString& pattern)
{
    auto* box = new QComboBox;
    box->setObjectName(id);
    box->setAccessibleName(purpose);
    box->setToolTip(tip(purpose));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    connect(&m_session, &ImportSession::tableReplaced, this, [this, box, none, pattern] {
        box->clear();
        box->addItem(none);
        if (const ImportedTable* table = m_session.draft().table()) {
            for (const std::string& name : table->table.names()) {
                box->addItem(pattern.arg(qt(name)), qt(name));
            }
        }
        refresh();
    });
    return box;
}

void DesignRow::applyFollowUp()
{
    const std::string horizon = withDecimalPoint(m_horizon->text()).toStdString();
    m_session.answer({m_time->currentIndex() == 0
                          ? Answer{Choice::Uncensored}
                          : Answer{Choice::Censored, {}, {columnChosenIn(*m_time), horizon}}});
}

void DesignRow::refresh()
{
    const ImportDraft& draft = m_session.draft();
    const auto valueOf = [&](Choice topic, std::size_t at) {
        const auto answer = draft.designAnswer(topic);
        return answer && at < answer->values.size() ? qt(answer->values[at]) : QString();
    };
    for (const auto& [box, name] : {std::pair(m_weight, qt(draft.weight())),
                                    {m_id, qt(draft.idColumn())},
                                    {m_cluster, valueOf(Choice::Clustered, 0)},
                                    {m_time, valueOf(Choice::Censored, 0)}}) {
        box->setCurrentIndex(std::max(0, box->findData(name)));
    }
    setHidden(draft.hasFixedDesign());
    m_horizon->setEnabled(m_time->currentIndex() > 0);
    if (!m_horizon->hasFocus()) {
        m_horizon->setText(valueOf(Choice::Censored, 1));
    }
}

} // namespace icr::ui
