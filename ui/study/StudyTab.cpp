#include "ui/study/StudyTab.h"

#include "ui/widgets/Parts.h"

#include <QBoxLayout>
#include <QComboBox>

namespace icr::ui {

void StudyTab::setView(StudyView view)
{
    m_view = std::move(view);
    invalidate();
}

QBoxLayout* StudyTab::makeColumn()
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 8, 0, 0);
    column->setSpacing(8);
    return column;
}

QWidget* titledCard(QLabel* heading, const std::vector<QWidget*>& buttons, QWidget* content)
{
    heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    heading->setIndent(6);
    auto* row = new QHBoxLayout;
    row->addWidget(heading, 1);
    for (QWidget* button : buttons) {
        row->addWidget(button);
    }
    QFrame* frame = card();
    auto* column = new QVBoxLayout(frame);
    column->setContentsMargins(6, 4, 6, 6);
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(content, 1);
    return frame;
}

QComboBox* entryBox(const char* name, int characters)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(characters);
    return box;
}

void setEntries(QComboBox& box, const QStringList& entries)
{
    QStringList present;
    for (int at = 0; at < box.count(); ++at) {
        present << box.itemText(at);
    }
    if (present != entries) {
        const qsizetype kept = entries.indexOf(box.currentText());
        box.clear();
        box.addItems(entries);
        box.setCurrentIndex(static_cast<int>(std::max<qsizetype>(kept, 0)));
    }
}

} // namespace icr::ui
