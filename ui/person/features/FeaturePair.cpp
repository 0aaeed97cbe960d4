#include "ui/person/features/FeaturePair.h"

#include "ui/widgets/Parts.h"

#include <QBoxLayout>
#include <QComboBox>

namespace icr::ui {

FeaturePair::FeaturePair()
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    for (std::size_t at = 0; at < m_boxes.size(); ++at) {
        QComboBox* box = m_boxes[at] = new QComboBox;
        box->setObjectName(at == 0 ? "across" : "up");
        box->setAccessibleName(at == 0 ? tr("Across") : tr("Up"));
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(6);
        box->setMaximumWidth(220);
        row->addWidget(label(box->accessibleName(), TextStyle::Muted));
        row->addWidget(box, 10);
        connect(box, &QComboBox::activated, this, [this, at](int index) {
            if (QComboBox* other = m_boxes[1 - at]; other->currentIndex() == index) {
                other->setCurrentIndex((index + 1) % other->count());
            }
            m_byUser = true;
            emit changed();
        });
    }
    row->addStretch(1);
}

void FeaturePair::offer(const PersonCase& person, std::vector<NodeId> suggested)
{
    m_features = person.model().features();
    QStringList names;
    for (const NodeId node : m_features) {
        names << person.words().heading(node);
    }
    if (names != m_names) {
        m_names = names;
        m_byUser = false;
        for (QComboBox* box : m_boxes) {
            box->clear();
            box->addItems(names);
        }
    }
    if (m_byUser || m_features.empty()) {
        return;
    }
    suggested.insert(suggested.end(), m_features.begin(), m_features.end());
    const auto other =
        std::ranges::find_if(suggested, [&](NodeId node) { return node != suggested.front(); });
    const auto placeOf = [&](NodeId node) {
        return static_cast<int>(std::ranges::find(m_features, node) - m_features.begin());
    };
    m_boxes[0]->setCurrentIndex(placeOf(suggested.front()));
    m_boxes[1]->setCurrentIndex(placeOf(other == suggested.end() ? suggested.front() : *other));
}

NodeId FeaturePair::chosen(std::size_t box) const
{
    return m_features[static_cast<std::size_t>(m_boxes[box]->currentIndex())];
}

FigureAxis axisFor(const PersonCase& person, NodeId node)
{
    return {.title = person.words().headingWithUnit(node),
            .categories = person.words().levels(node),
            .whole = person.model().kind(node) == ValueKind::Whole};
}

} // namespace icr::ui
