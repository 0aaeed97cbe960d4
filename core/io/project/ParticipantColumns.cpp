#include "core/io/project/ParticipantColumns.h"

namespace icr {
namespace {

/// The sum of those that hold stands for a realised outcome, and 0 for none.
enum OutcomeFlag : unsigned {
    Acted = 1,
    Improved = 2,
    Accepted = 4,
    JudgedIndividually = 8,
    AcceptedIndividually = 16,
    JudgedByRefits = 32,
    FlagsEnd = 64,
};

unsigned flagsOf(const RealisedOutcome& realised)
{
    const auto flag = [](bool holds, OutcomeFlag value) { return holds ? value : 0U; };
    return Acted | flag(realised.improved, Improved) | flag(realised.accepted, Accepted) |
           flag(realised.acceptedIndividually.has_value(), JudgedIndividually) |
           flag(realised.acceptedIndividually.value_or(false), AcceptedIndividually) |
           flag(realised.acceptedByRefits.has_value(), JudgedByRefits);
}

void addRealisedOutcome(const std::optional<RealisedOutcome>& realised,
                        std::vector<unsigned>& flags, std::vector<double>& refits)
{
    flags.push_back(realised ? flagsOf(*realised) : 0);
    if (realised && realised->acceptedByRefits) {
        refits.push_back(*realised->acceptedByRefits);
    }
}

class ParticipantReader {
public:
    ParticipantReader(json::Fields& fields, const Model& model) : m_fields(fields), m_model(model)
    {
    }

    Participant next(std::size_t arms)
    {
        Participant participant{{.row = m_rows.nextBelow(maxRows), .score = m_scores.nextShare()}};
        for (const NodeId node : m_model.graph().nodes()) {
            participant.person.values.append(node != m_model.outcome() && m_values.takeGap()
                                                 ? gap
                                                 : checked(node, m_values.next()));
        }
        while (participant.advice.size() < arms) {
            participant.advice.push_back(nextArmResult());
        }
        if (!m_idle.isAtEnd()) {
            participant.idle = nextRealisedOutcome(m_idle, m_idleRefits);
        }
        if (!m_yardsticks.isAtEnd() && arms > 0 && participant.advice.back().realised) {
            participant.yardstick = {nextOrGap(m_yardsticks), nextOrGap(m_yardsticks),
                                     m_yardsticks.nextBelow(2) == 1,
                                     m_yardsticks.nextBelow(2) == 1};
        }
        return participant;
    }

    void finish()
    {
        for (NumberList* list :
             {&m_rows, &m_scores, &m_values, &m_status, &m_costs, &m_confidences, &m_improvements,
              &m_actions, &m_outcomes, &m_refits, &m_idle, &m_idleRefits, &m_yardsticks}) {
            list->finish();
        }
    }

private:
    static double nextOrGap(NumberList& list) { return list.takeGap() ? gap : list.next(); }

    double checked(NodeId node, double value)
    {
        if (const auto valid = m_model.checkValue(node, value); !valid) {
            m_fields.refuse(valid.error().message);
        }
        return value;
    }

    ArmResult nextArmResult()
    {
        ArmResult advice{.cost = m_costs.next(),
                         .confidence = nextOrGap(m_confidences),
                         .improvement = m_improvements.nextShare()};
        if (const std::size_t status = m_status.nextBelow(4); status > 0) {
            advice.status = static_cast<Status>(status - 1);
        }
        advice.action.resize(m_actions.nextBelow(m_model.size()));
        for (Change& change : advice.action) {
            change.node = nodeAt(m_actions.nextBelow(m_model.size()));
            change.value = checked(change.node, m_actions.next());
        }
        advice.realised = nextRealisedOutcome(m_outcomes, m_refits);
        return advice;
    }

    static std::optional<RealisedOutcome> nextRealisedOutcome(NumberList& allFlags,
                                                              NumberList& refits)
    {
        const std::size_t flags = allFlags.nextBelow(FlagsEnd);
        const auto has = [flags](OutcomeFlag flag) { return (flags & flag) != 0; };
        if (flags == 0) {
            return std::nullopt;
        }
        return RealisedOutcome{
            has(Improved), has(Accepted),
            has(JudgedIndividually) ? std::optional(has(AcceptedIndividually)) : std::nullopt,
            has(JudgedByRefits) ? std::optional(refits.nextShare()) : std::nullopt};
    }

    json::Fields& m_fields;
    const Model& m_model;
    NumberList m_rows{m_fields, "row"};
    NumberList m_scores{m_fields, "score"};
    NumberList m_values{m_fields, "values"};
    NumberList m_status{m_fields, "status"};
    NumberList m_costs{m_fields, "cost"};
    NumberList m_confidences{m_fields, "confidence"};
    NumberList m_improvements{m_fields, "improvement"};
    NumberList m_actions{m_fields, "action"};
    NumberList m_outcomes{m_fields, "aftermath"};
    NumberList m_refits{m_fields, "acceptedByRefits"};
    NumberList m_idle{m_fields, "doingNothing"};
    NumberList m_idleRefits{m_fields, "doingNothingByRefits"};
    NumberList m_yardsticks{m_fields, "besideTheCheapest"};
};

class ParticipantWriter {
public:
    void add(const Participant& participant)
    {
        m_rows.push_back(participant.person.row);
        m_scores.push_back(participant.person.score);
        m_values.insert(m_values.end(), participant.person.values.begin(),
                        participant.person.values.end());
        for (const ArmResult& advice : participant.advice) {
            m_status.push_back(advice.status ? static_cast<unsigned>(*advice.status) + 1 : 0);
            m_costs.push_back(advice.cost);
            m_confidences.push_back(advice.confidence);
            m_improvements.push_back(advice.improvement);
            m_actions.push_back(static_cast<double>(advice.action.size()));
            for (const Change& change : advice.action) {
                m_actions.insert(m_actions.end(),
                                 {static_cast<double>(indexOf(change.node)), change.value});
            }
            addRealisedOutcome(advice.realised, m_outcomes, m_refits);
        }
        addRealisedOutcome(participant.idle, m_idle, m_idleRefits);
        if (const std::optional<Yardstick>& own = participant.yardstick) {
            m_yardsticks.insert(m_yardsticks.end(),
                                {own->forImprovement, own->forAcceptance, own->isProven ? 1.0 : 0,
                                 own->breaksRules ? 1.0 : 0});
        }
    }

    void writeTo(json::Object& object) const
    {
        object.add("row", m_rows)
            .add("score", m_scores)
            .add("values", m_values)
            .add("status", m_status)
            .add("cost", m_costs)
            .add("confidence", m_confidences)
            .add("improvement", m_improvements)
            .add("action", m_actions)
            .add("aftermath", m_outcomes)
            .add("acceptedByRefits", m_refits)
            .add("doingNothing", m_idle)
            .add("doingNothingByRefits", m_idleRefits)
            .addUnless("besideTheCheapest", m_yardsticks);
    }

private:
    std::vector<std::size_t> m_rows;
    std::vector<double> m_scores;
    std::vector<double> m_values;
    std::vector<unsigned> m_status;
    std::vector<double> m_costs;
    std::vector<double> m_confidences;
    std::vector<double> m_improvements;
    std::vector<double> m_actions;
    std::vector<unsigned> m_outcomes;
    std::vector<double> m_refits;
    std::vector<unsigned> m_idle;
    std::vector<double> m_idleRefits;
    std::vector<double> m_yardsticks;
};

} // namespace

double NumberList::refuse(std::string_view reason)
{
    if (!m_fields.hasFailed()) {
        m_fields.refuse(fmt::format("\"{}\" {}", m_key, reason));
    }
    m_rest = {};
    return 0;
}

double NumberList::next()
{
    if (isAtEnd() || !m_rest.front().is_number()) {
        return refuse(isAtEnd() ? "has too few numbers" : "must be a list of numbers");
    }
    return std::exchange(m_rest, m_rest.subspan(1)).front().get<double>();
}

bool NumberList::takeGap()
{
    const bool isNull = !isAtEnd() && m_rest.front().is_null();
    m_rest = m_rest.subspan(isNull ? 1 : 0);
    return isNull;
}

double NumberList::nextShare()
{
    const double value = next();
    return value >= 0 && value <= 1 ? value
                                    : refuse(fmt::format("must be from 0 to 1, not {}", value));
}

std::size_t NumberList::nextBelow(std::size_t limit)
{
    const double value = next();
    const bool fits =
        value >= 0 && value < static_cast<double>(limit) && value == std::floor(value);
    return static_cast<std::size_t>(
        fits ? value
             : refuse(fmt::format("has {} where a whole number below {} belongs", value, limit)));
}

void NumberList::finish()
{
    if (!isAtEnd()) {
        refuse("has too many numbers");
    }
}

void readParticipants(json::Fields& fields, std::size_t arms, ProjectResults& studied)
{
    ParticipantReader reader(fields, studied.model);
    for (RunResults& run : studied.runs) {
        for (std::size_t at = 0; at < run.participants.size() && !fields.hasFailed(); ++at) {
            run.participants[at] = std::make_shared<const Participant>(reader.next(arms));
        }
    }
    reader.finish();
}

void addParticipants(json::Object& object, const ProjectResults& studied)
{
    ParticipantWriter writer;
    for (const RunResults& run : studied.runs) {
        for (const auto& participant : run.participants) {
            writer.add(*participant);
        }
    }
    writer.writeTo(object);
}

} // namespace icr
