#include "core/study/Audit.h"
#include "tests/support/Studies.h"

using namespace icr;
using namespace icr::test;

namespace {

/// One person for each value of the variable. Their action costs their place in the list, from 1,
/// but the first has none within reach and the second needs none.
std::vector<Group> groupsOf(NodeId variable, const std::vector<double>& values, std::size_t bins)
{
    ProjectResults project{"Test", {}, must(buildModel(awkwardProject())), false, {{}}};
    auto& participants = project.runs[0].participants;
    for (const double value : values) {
        const std::size_t place = participants.size();
        Participant participant{{place, Values(3)}, {{.cost = static_cast<double>(place + 1)}}};
        participant.person.values[variable] = value;
        participant.advice[0].status = place == 0   ? Status::Unreachable
                                       : place == 1 ? Status::Already
                                                    : Status::Found;
        if (place > 1) {
            participant.advice[0].realised.emplace();
        }
        participants.push_back(std::make_shared<const Participant>(std::move(participant)));
    }
    return audit(project, variable, bins);
}

QString describeGroups(const std::vector<Group>& groups)
{
    QStringList parts;
    for (const Group& group : groups) {
        parts << QString::fromStdString(fmt::format("{}: {}", group.name, group.people));
    }
    return parts.join(", ");
}

} // namespace

class AuditTest : public QObject {
    Q_OBJECT

private slots:
    void givesEachLevelItsReachAndCosts()
    {
        const std::vector<Group> groups = groupsOf(nodeAt(1), {0, 1, 1, 1, 1, 1}, 4);
        QCOMPARE(describeGroups(groups), "@no: 1, +yes: 5");
        QCOMPARE(groups[0].arms[0].reachable, 0U);
        QVERIFY(!groups[0].arms[0].cost);
        const GroupOutcome& outcome = groups[1].arms[0];
        QCOMPARE(outcome.reachable, 5U);
        QCOMPARE(outcome.acted, 4U);
        QCOMPARE(outcome.cost->min, 3.0);
        QCOMPARE(outcome.cost->lowerQuartile, 3.75);
        QCOMPARE(outcome.cost->median, 4.5);
        QCOMPARE(outcome.cost->upperQuartile, 5.25);
        QCOMPARE(outcome.cost->max, 6.0);
    }

    void cutsNumbersIntoEvenGroups()
    {
        QCOMPARE(describeGroups(groupsOf(nodeAt(0), {8, 7, 6, 5, 4, 3, 2, 1}, 4)),
                 "1 to 2: 2, 3 to 4: 2, 5 to 6: 2, 7 to 8: 2");
        QCOMPARE(describeGroups(groupsOf(nodeAt(0), {0, 0, 0, 0, 0, 0, 1, 2, 3, 4}, 3)),
                 "0: 6, 1 to 2: 2, 3 to 4: 2");
        QCOMPARE(describeGroups(groupsOf(nodeAt(0), {1, 2, 2, 2, 2}, 4)), "1: 1, 2: 4");
        QCOMPARE(describeGroups(groupsOf(nodeAt(0), {1000.01, 1000.02}, 2)),
                 "1000.01: 1, 1000.02: 1");
        QVERIFY(groupsOf(nodeAt(0), {}, 4).empty());
    }
};

ICR_TEST(AuditTest)
#include "AuditTest.moc"
