#include "ui/study/StudyTab.h"

#include "ui/widgets/Fields.h"
#include "ui/widgets/Parts.h"

#include <QBoxLayout>
#include <QComboBox>

namespace icr::ui {

void StudyTab::setView(StudyView view)
{
    m_view = std::move(view);
    invalidate();
}

void StudyTab::setParts(BoxItems parts)
{
    vbox(this, parts, {.margins = {0, 8, 0, 0}, .spacing = 8});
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
    vbox(frame, {row, {content, 1}}, {.margins = {6, 4, 6, 6}, .spacing = 0});
    return frame;
}

QComboBox* comboBox(const char* name, int characters)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(characters);
    return box;
}

void setItems(QComboBox& box, const QStringList& entries)
{
    if (itemsOf(box) != entries) {
        const qsizetype kept = entries.indexOf(box.currentText());
        box.clear();
        box.addItems(entries);
        box.setCurrentIndex(static_cast<int>(std::max<qsizetype>(kept, 0)));
    }
}

} // namespace icr::ui
