#include "ui/person/features/FeatureCards.h"

#include "ui/person/features/FeatureCard.h"
#include "ui/person/features/ValueTrack.h"
#include "ui/widgets/Parts.h"

#include <QBoxLayout>
#include <QPushButton>
#include <ranges>

namespace icr::ui {

FeatureCards::FeatureCards(PersonSession& session)
    : m_session(session), m_column(new QVBoxLayout(this)),
      m_headings{label({}, TextStyle::Section), label({}, TextStyle::Section),
                 label({}, TextStyle::Section)},
      m_more(new QPushButton), m_counting(session.services().jobs)
{
    m_column->setContentsMargins(0, 0, 2, 0);
    m_column->setSpacing(5);
    m_column->addWidget(m_more);
    m_column->addStretch();
    m_more->setObjectName("moreCards");
    for (QLabel* heading : m_headings) {
        heading->setParent(this);
        heading->setContentsMargins(2, 3, 0, 0);
        heading->hide();
    }
    const auto startOver = [this] {
        m_described.reset();
        refresh();
    };
    connect(&session, &PersonSession::planChanged, this, &FeatureCards::refresh);
    connect(&session.services().theme, &Theme::changed, this, startOver);
    connect(m_more, &QPushButton::clicked, this, [this, startOver] {
        m_mostCards += cardsAtOnce;
        startOver();
    });
    connect(&session.services().document, &Document::replaced, this, [this] {
        m_mostCards = cardsAtOnce;
        m_described.reset();
    });
}

void FeatureCards::freezeOrder(bool still)
{
    if (std::exchange(m_orderFrozen, still) != still) {
        m_described.reset();
        refresh();
    }
}

void FeatureCards::leaveEvent(QEvent* /*event*/)
{
    refresh();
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
        countPeople(person);
    }
    const bool samePerson =
        m_described && m_described->name == person.name &&
        std::ranges::equal(m_described->project->variables, person.project->variables, {},
                           &ProjectVariable::id, &ProjectVariable::id);
    const bool held =
        samePerson && (underMouse() || std::ranges::any_of(m_cards, [](const auto& entry) {
                           return entry.second->track().isDragged();
                       }));
    const Groups groups = groupsOf(*shown);
    if (!held && (groups != m_groups || !samePerson)) {
        regroup(person, groups);
    }
    // A heading that is out of date says nothing until the cards may move.
    const std::array names{tr("You change"), tr("Changes as a consequence"), tr("Unchanged")};
    for (std::size_t group = 0; group < names.size(); ++group) {
        m_headings[group]->setText(groups == m_groups ? names[group] : " ");
    }
    for (const auto& [id, own] : m_cards) {
        if (shown->person != m_described) {
            own->describe(person, person.words().nodeOf(id));
        }
        own->present(*shown);
    }
    m_described = shown->person;
}

void FeatureCards::countPeople(const PersonCase& person)
{
    using Histograms = std::map<VariableId, Histogram>;
    m_scenario = person.scenario;
    m_counting.start(
        tr("Counting the people"),
        [person](JobControl& control) -> Result<Histograms> {
            Histograms histograms;
            for (const NodeId node : person.model().features()) {
                histograms[person.variable(node).id] =
                    control.stopped() ? Histogram() : histogramOf(*person.scenario, node, 60);
            }
            return histograms;
        },
        [this](Result<Histograms> histograms) {
            m_histograms = std::move(histograms).value_or(Histograms());
            for (const auto& [id, own] : m_cards) {
                own->track().setHistogram(m_histograms[id]);
            }
        });
}

FeatureCards::Groups FeatureCards::groupsOf(const ShownPlan& shown) const
{
    std::vector<NodeId> features = shown.person->model().features();
    std::ranges::stable_sort(features, {}, [&](NodeId node) {
        return std::pair(shown.person->context().rules[node].change == Permission::Locked,
                         shown.person->model().role(node));
    });
    Groups groups;
    for (const NodeId node : features) {
        const bool set = std::ranges::count(shown.plan().action, node, &Change::node) > 0;
        const bool follows =
            std::ranges::count(shown.appraisal.consequences, node, &Consequence::node) > 0;
        groups[set || m_orderFrozen ? 0 : follows ? 1 : 2].push_back(node);
    }
    std::size_t left = m_mostCards;
    for (std::vector<NodeId>& group : groups) {
        group.resize(std::min(group.size(), left));
        left -= group.size();
    }
    return groups;
}

/// A feature keeps its card. New ones take those that others have left, since making one is slow.
void FeatureCards::dealCards(const PersonCase& person, const Groups& groups)
{
    std::map<VariableId, FeatureCard*> spare = std::exchange(m_cards, {});
    std::vector<NodeId> lacking;
    for (const NodeId node : groups | std::views::join) {
        if (!m_cards.insert(spare.extract(person.variable(node).id)).inserted) {
            lacking.push_back(node);
        }
    }
    for (const NodeId node : lacking) {
        FeatureCard*& own = m_cards[person.variable(node).id];
        if (spare.empty()) {
            own = new FeatureCard(m_session);
            own->setParent(this);
            connect(&own->track(), &ValueTrack::dragEnded, this, &FeatureCards::refresh);
        } else {
            own = spare.extract(spare.begin()).mapped();
        }
        own->describe(person, node);
        own->track().setHistogram(m_histograms[person.variable(node).id]);
    }
    for (const auto& [id, own] : spare) {
        std::erase(m_order, own);
        delete own;
    }
}

void FeatureCards::regroup(const PersonCase& person, const Groups& groups)
{
    m_groups = groups;
    dealCards(person, groups);
    std::vector<QWidget*> order;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        m_headings[group]->setVisible(!groups[group].empty() && !m_orderFrozen);
        order.push_back(m_headings[group]);
        for (const NodeId node : groups[group]) {
            order.push_back(m_cards.at(person.variable(node).id));
        }
    }
    const std::size_t hidden = person.model().features().size() - m_cards.size();
    m_more->setText(tr("Show more of the other %1").arg(hidden));
    m_more->setVisible(hidden > 0);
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
