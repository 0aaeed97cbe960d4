#include "ui/study/MeasureWords.h"

#include "core/io/reports/StudyTypeset.h"
#include "ui/widgets/Words.h"

namespace icr::ui {

Heading headingOf(Measure measure)
{
    switch (measure) {
    case Measure::Recommended:
        return {QObject::tr("Acted"), QObject::tr("Got an action that reaches the target."), true};
    case Measure::Improved:
        return {QObject::tr("Improved"),
                QObject::tr("The real outcome is favourable after acting (γ_obs)."), true};
    case Measure::Accepted:
        return {QObject::tr("Accepted"),
                QObject::tr("The classifier accepts after acting (η_obs)."), true};
    case Measure::AcceptedIndividualized:
        return {
            QObject::tr("By predictor"),
            QObject::tr("Accepted by the individualized post-recourse predictor, which also "
                        "knows the person's earlier features and their action. For ICR-ind only."),
            true};
    case Measure::AcceptedRefit:
        return {QObject::tr("After refits"),
                QObject::tr("Accepted by classifiers fitted again on bootstrap samples, on average "
                            "(η_refit)."),
                true};
    case Measure::Cost:
        return {QObject::tr("Cost"),
                QObject::tr("Each change times its variable's cost for one unit, added up."), true};
    case Measure::Confidence:
        return {QObject::tr("Promised"),
                QObject::tr("The confidence that the method constrains: the chance of improvement "
                            "for ICR, of acceptance for CR, and the score for CE. A subpopulation "
                            "method promises it for a whole subgroup."),
                true};
    case Measure::ExpectedImprovement:
        break;
    }
    return {QObject::tr("Expected"),
            QObject::tr("The chance that this very person improves (γ^ind). It lies below a "
                        "subpopulation's promise, since only its rejected members act."),
            true};
}

QString spreadInWords(const Spread& spread, Measure measure)
{
    return measure == Measure::Cost
               ? qt(formatSpread(spread, measure))
               : percent(spread.mean) +
                     (spread.deviation ? " ± " + fixed(100 * *spread.deviation, 1) : "");
}

QString armName(const Arm& arm, const StudySettings& settings)
{
    return arm.method == Method::Given ? qt(settings.givenName)
           : arm.target
               ? QObject::tr("%1 at %2").arg(shortName(arm.method), roundPercent(*arm.target))
               : shortName(arm.method);
}

} // namespace icr::ui
