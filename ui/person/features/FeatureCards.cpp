#include "ui/person/features/FeatureCards.h"

#include "ui/person/features/FeatureCard.h"
#include "ui/person/features/ValueTrack.h"
#include "ui/widgets/Parts.h"

#include <QBoxLayout>

namespace icr::ui {

FeatureCards::FeatureCards(PersonSession& session)
    : m_session(session), m_column(new QVBoxLayout(this)),
      m_headings{label(tr("You change"), TextStyle::Section),
                 label(tr("Changes as a consequence"), TextStyle::Section),
                 label(tr("Unchanged"), TextStyle::Section)},
      m_counting(session.services().jobs)
{
    m_column->setContentsMargins(0, 0, 2, 0);
    m_column->setSpacing(5);
    m_column->addStretch();
    for (QLabel* heading : m_headings) {
        heading->setParent(this);
        heading->setContentsMargins(2, 3, 0, 0);
        heading->hide();
    }
    connect(&session, &PersonSession::planChanged, this, &FeatureCards::refresh);
    connect(&session.services().theme, &Theme::changed, this, [this] {
        m_described.reset();
        refresh();
    });
}

void FeatureCards::freezeOrder(bool still)
{
    if (std::exchange(m_orderFrozen, still) != still) {
        refresh();
    }
}

void FeatureCards::refresh()
{
    const std::optional<ShownPlan>& shown = m_session.shown();
    setVisible(shown.has_value());
    if (!shown) {
        return;
    }
    const PersonCase& person = *shown->person;
    if (person.scenario != m_scenario) {
        followScenario(person);
    }
    bool dragged = false;
    for (const NodeId node : person.model().features()) {
        FeatureCard& own = *m_cards.at(person.variable(node).id);
        if (shown->person != m_described) {
            own.describe(person, node);
        }
        own.present(*shown);
        dragged = dragged || own.track().isDragged();
    }
    m_described = shown->person;
    // A card must not move away from under the pointer.
    if (!dragged) {
        regroup(*shown);
    }
}

void FeatureCards::followScenario(const PersonCase& person)
{
    m_scenario = person.scenario;
    std::map<VariableId, NodeId> features;
    for (const NodeId node : person.model().features()) {
        const VariableId id = person.variable(node).id;
        features[id] = node;
        if (!m_cards.contains(id)) {
            m_cards[id] = new FeatureCard(m_session, id);
            m_cards[id]->setParent(this);
            connect(&m_cards[id]->track(), &ValueTrack::dragEnded, this, &FeatureCards::refresh);
        }
    }
    std::erase_if(m_cards, [&](const auto& entry) {
        if (features.contains(entry.first)) {
            return false;
        }
        std::erase(m_order, entry.second);
        delete entry.second;
        return true;
    });
    using Histograms = std::map<VariableId, Histogram>;
    m_counting.start(
        tr("Counting the people"),
        [features, scenario = m_scenario](JobControl& control) -> Result<Histograms> {
            Histograms histograms;
            for (const auto& [id, node] : features) {
                histograms[id] = control.stopped() ? Histogram() : histogramOf(*scenario, node, 60);
            }
            return histograms;
        },
        [this](const Result<Histograms>& histograms) {
            for (const auto& [id, histogram] : histograms.value_or(Histograms())) {
                m_cards.at(id)->track().setHistogram(histogram);
            }
        });
}

void FeatureCards::regroup(const ShownPlan& shown)
{
    std::array<std::vector<QWidget*>, 3> groups;
    std::vector<NodeId> features = shown.person->model().features();
    std::ranges::stable_sort(features, {}, [&](NodeId node) {
        return std::pair(shown.person->context().rules[node].change == Permission::Locked,
                         shown.person->model().role(node));
    });
    for (const NodeId node : features) {
        const bool set = std::ranges::count(shown.plan().action, node, &Change::node) > 0;
        const bool follows =
            std::ranges::count(shown.appraisal.consequences, node, &Consequence::node) > 0;
        groups[set || m_orderFrozen ? 0
               : follows            ? 1
                                    : 2]
            .push_back(m_cards.at(shown.person->variable(node).id));
    }
    std::vector<QWidget*> order;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        m_headings[group]->setVisible(!groups[group].empty() && !m_orderFrozen);
        order.push_back(m_headings[group]);
        order.insert(order.end(), groups[group].begin(), groups[group].end());
    }
    if (order == m_order) {
        return;
    }
    m_order = order;
    for (std::size_t at = 0; at < order.size(); ++at) {
        m_column->removeWidget(order[at]);
        m_column->insertWidget(static_cast<int>(at), order[at]);
    }
    for (const auto& [id, own] : m_cards) {
        own->show();
    }
    emit regrouped();
}

} // namespace icr::ui
