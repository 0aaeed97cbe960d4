#pragma once

#include "core/study/StudySummary.h"

namespace icr {

/// The published claims. The fourth is judged against CR and against CE apart.
enum class Claim : std::uint8_t {
    OnlyIcrImproves,
    AllAreAccepted,
    IcrSurvivesRefits,
    IcrCostsMoreThanCr,
    IcrCostsMoreThanCe,
};

inline constexpr std::array allClaims{Claim::OnlyIcrImproves, Claim::AllAreAccepted,
                                      Claim::IcrSurvivesRefits, Claim::IcrCostsMoreThanCr,
                                      Claim::IcrCostsMoreThanCe};

/// "1" to "3", "4a" and "4b".
std::string_view numberOf(Claim claim);
std::string_view statementOf(Claim claim);

enum class Verdict : std::uint8_t {
    Holds,
    DoesNotHold,
    NotJudged,
    /// The project lacks what the claim is about.
    DoesNotApply,
    /// Too few reached the target for their figures to stand for the method.
    TooFew
};

std::string_view nameOf(Verdict verdict);

enum class Relation : std::uint8_t { AtLeast, Above, Below };

std::string_view nameOf(Relation relation);

/// One comparison that a claim rests on.
struct Condition {
    /// What the value is, in words.
    std::string subject;
    /// None if the study lacks a method, the target or the refits that it takes.
    std::optional<double> value;
    Relation relation = Relation::AtLeast;
    std::optional<double> limit;
    /// What the limit is, in words. Empty for a constant.
    std::string limitName;
    /// The methods whose figures it compares.
    std::vector<Method> methods;
    /// Given in place of the comparison's own verdict.
    std::optional<Verdict> withheld;

    Verdict verdict() const;
    /// By how much the value is on the right side of the limit. Negative on the wrong side.
    std::optional<double> margin() const;
};

struct Judgement {
    Claim claim;
    std::vector<Condition> conditions;
    /// Why a verdict was withheld, as a sentence. Otherwise empty.
    std::string reason;

    /// One failed condition refutes a claim, even if others could not be judged.
    Verdict verdict() const;
};

/// From one project's means at `claimTarget`.
Judgement judge(Claim claim, const std::vector<ArmSummary>& arms);

/// The same, but it withholds the first claim where nothing can be gamed, and any comparison with a
/// method that under a fifth of the rejected, or under ten people, could follow.
Judgement judge(Claim claim, const ProjectResults& project, const ProjectSummary& summary);

} // namespace icr
