#include "ui/person/features/FeatureCards.h"

#include "ui/person/features/FeatureCard.h"
#include "ui/person/features/ValueTrack.h"
#include "ui/theme/Icons.h"
#include "ui/widgets/Parts.h"

#include <QBoxLayout>
#include <QPushButton>
#include <ranges>

namespace icr::ui {

FeatureCards::FeatureCards(PersonSession& session)
    : m_session(session), m_column(new QVBoxLayout(this)),
      m_folds{linkButton("showConsequences", {}), linkButton("showUntouched", {})},
      m_more(new QPushButton), m_counting(session.services().jobs)
{
    m_column->setContentsMargins(0, 0, 2, 0);
    m_column->setSpacing(5);
    m_column->addWidget(m_more);
    m_column->addStretch();
    m_more->setObjectName("moreCards");
    for (QPushButton* own : m_folds) {
        own->setParent(this);
        own->setCheckable(true);
        own->setProperty("style", "fold");
        own->hide();
        connect(own, &QPushButton::clicked, this, [this] { fold(*m_described); });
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

void FeatureCards::setManner(Manner manner)
{
    if (std::exchange(m_manner, manner) != manner) {
        std::ranges::for_each(m_folds, [&](QPushButton* own) { own->setChecked(manner.unfolded); });
        m_described.reset();
        refresh();
    }
}

bool FeatureCards::isHeld() const
{
    return underMouse() || std::ranges::any_of(m_cards, [](const auto& entry) {
               return entry.second->track().isDragged();
           });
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
    const bool held = samePerson && isHeld();
    const Groups groups = groupsOf(*shown);
    if (!held && (groups != m_groups || !samePerson)) {
        regroup(person, groups);
    } else if (!held && groups.front().empty()) {
        fold(person);
    }
    for (const auto& [id, own] : m_cards) {
        if (shown->person != m_described) {
            own->describe(person, person.words().nodeOf(id));
        }
        own->holdRule(m_manner.holdsRules);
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
        groups[set || m_manner.frozen ? 0 : follows ? 1 : 2].push_back(node);
    }
    std::size_t left = m_mostCards;
    for (std::vector<NodeId>& group : groups) {
        // No step is ever left out.
        const bool areSteps = &group == groups.data() && !m_manner.frozen;
        group.resize(areSteps ? group.size() : std::min(group.size(), left));
        left -= areSteps ? 0 : group.size();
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
        if (group > 0) {
            order.push_back(m_folds[group - 1]);
        }
        for (const NodeId node : groups[group]) {
            order.push_back(m_cards.at(person.variable(node).id));
        }
    }
    if (order != m_order) {
        m_order = order;
        for (std::size_t at = 0; at < order.size(); ++at) {
            m_column->removeWidget(order[at]);
            m_column->insertWidget(static_cast<int>(at), order[at]);
        }
    }
    fold(person);
    emit regrouped();
}

void FeatureCards::fold(const PersonCase& person)
{
    const std::size_t hidden = person.model().features().size() - m_cards.size();
    const std::array names{tr("Follows from the steps (%1)"), tr("Left alone (%1)")};
    bool isOpen = true;
    for (std::size_t group = 0; group < m_groups.size(); ++group) {
        if (group > 0 && !m_manner.frozen) {
            // Without a step there would be nothing to drag.
            const bool isAlone = m_groups.front().empty() && m_session.shown() &&
                                 m_session.shown()->source != PlanSource::Pending;
            isOpen = m_folds[group - 1]->isChecked() || isAlone;
            m_folds[group - 1]->setIcon(icon(isOpen ? "unfolded" : "next"));
            m_folds[group - 1]->setText(
                names[group - 1].arg(m_groups[group].size() + (group == 2 ? hidden : 0)));
            m_folds[group - 1]->setVisible(
                !isAlone && (!m_groups[group].empty() || (group == 2 && hidden > 0)));
        } else if (group > 0) {
            m_folds[group - 1]->hide();
        }
        for (const NodeId node : m_groups[group]) {
            m_cards.at(person.variable(node).id)->setVisible(isOpen);
        }
    }
    m_more->setText(tr("Show more of the other %1").arg(hidden));
    m_more->setVisible(hidden > 0 && isOpen);
}

} // namespace icr::ui
