#include "core/study/Claims.h"
#include "core/io/reports/StudyPublished.h"
#include "tests/support/Studies.h"

using namespace icr;
using namespace icr::test;

namespace {

std::vector<ArmSummary> reproductionOf(const char* model)
{
    return publishedResults(shippedProject(model), Publication::Reproduction);
}

/// A letter for each claim: + holds, - does not, ? is not judged.
std::string verdictsOf(const std::vector<ArmSummary>& arms)
{
    std::string letters;
    for (const Claim claim : allClaims) {
        letters += "+-?"[static_cast<std::size_t>(judge(claim, arms).verdict())];
    }
    return letters;
}

void setMean(std::vector<ArmSummary>& arms, Method method, Measure measure, double mean)
{
    (*std::ranges::find(arms, Arm::of(method, claimTarget), &ArmSummary::arm))[measure] = {mean};
}

} // namespace

class ClaimsTest : public QObject {
    Q_OBJECT

private slots:
    void judgesThePublishedFigures()
    {
        QCOMPARE(verdictsOf(reproductionOf("5var-skill")), "+++++");
        const Judgement judgement = judge(Claim::IcrSurvivesRefits, reproductionOf("7var-covid"));
        CHECK_NEAR(judgement.conditions[1].value.value(), 0.881 - 0.886, 1e-12);
        CHECK_NEAR(judgement.conditions[1].limit.value(), (0.313 + 0.28 + 0.276) / 3, 1e-12);
        // h accepts only 0.607 after icr-sub.
        QCOMPARE(verdictsOf(reproductionOf("5var-nonlinear")), "+-+++");
    }

    void failsEachClaimOnOneFigure()
    {
        const auto with = [](Method method, Measure measure, double mean) {
            std::vector<ArmSummary> arms = reproductionOf("5var-skill");
            setMean(arms, method, measure, mean);
            return verdictsOf(arms);
        };
        QCOMPARE(with(Method::IcrIndividual, Measure::Improved, 0.87), "+++++");
        QCOMPARE(with(Method::IcrIndividual, Measure::Improved, 0.869), "-++++");
        QCOMPARE(with(Method::CrSubpopulation, Measure::Improved, 0.77), "-++++");
        QCOMPARE(with(Method::Ce, Measure::Accepted, 0.74), "+-+++");
        QCOMPARE(with(Method::IcrSubpopulation, Measure::AcceptedRefit, 0.91), "++-++");
        QCOMPARE(with(Method::CrSubpopulation, Measure::Cost, 10.508), "+++-+");
        QCOMPARE(with(Method::Ce, Measure::Cost, 10.55), "++++-");
    }

    void needsRivalsThatLoseMoreToRefits()
    {
        std::vector<ArmSummary> arms = reproductionOf("5var-skill");
        for (const Method method : {Method::Ce, Method::CrIndividual, Method::CrSubpopulation}) {
            setMean(arms, method, Measure::AcceptedRefit, 1);
        }
        QCOMPARE(verdictsOf(arms), "++-++");
    }

    void leavesOpenWhatTheStudyDidNotRun()
    {
        std::vector<ArmSummary> arms = reproductionOf("5var-skill");
        std::erase_if(arms, [](const ArmSummary& row) { return row.arm.method == Method::Ce; });
        QCOMPARE(verdictsOf(arms), "???+?");
        setMean(arms, Method::CrIndividual, Measure::Accepted, 0.5);
        QCOMPARE(verdictsOf(arms), "?-?+?");
        std::erase_if(arms, [](const ArmSummary& row) { return row.arm.target == claimTarget; });
        QCOMPARE(verdictsOf(arms), "?????");
    }
};

ICR_TEST(ClaimsTest)
#include "ClaimsTest.moc"
