#pragma once

#include "core/base/Diagnostic.h"
#include "core/project/document/Scenario.h"
#include "core/project/fitting/FitControl.h"
#include "core/recourse/actions/Plan.h"

namespace icr {

inline constexpr std::size_t defaultAuditedPeople = 200;

/// Whether a classifier can be gamed, from the plans of rejected people of the held-out half. The
/// cheapest way to acceptance is that of individualized CR, and honest advice that of
/// individualized ICR, both with the project's criterion and budget. A way must make acceptance as
/// likely as the project's target. So must honest advice, beside meeting the project's goal, unless
/// the project asks for another chance or the person needs no advice.
struct GamingAudit {
    struct Case {
        Values person;
        /// Whether a way to acceptance was found.
        bool hasWay = false;
        /// If none was: whether it is proven that there is none.
        bool provenStuck = false;
    };

    /// A feature that the cheapest ways change.
    struct Route {
        NodeId feature;
        std::size_t plans = 0;
        /// Those that bring no real improvement.
        std::size_t gaming = 0;
    };

    /// One kind of advice, over the people who get both.
    struct Advice {
        double medianCost = 0;
        /// Means.
        double improvement = 0;
        double acceptance = 0;
        /// By the other versions of a given classifier, if it has any.
        std::optional<double> acceptanceByVersions;
        /// For the choice of people, and not for the fit.
        Interval costInterval;
        Interval improvementInterval;
        Interval acceptanceInterval;
    };

    /// Classifiers trained here on the training half, which reject as many as the audited one.
    struct StandIns {
        ClassifierKind kind = ClassifierKind::Logistic;
        ClassifierQuality onAll;
        ClassifierQuality onCauses;
    };

    /// The classifier's accuracy is measured on these.
    std::size_t heldOut = 0;
    /// The same, or those of a separate file.
    std::size_t people = 0;
    std::size_t rejected = 0;
    /// A random choice among the rejected.
    std::vector<Case> cases;
    std::size_t withWay = 0;
    /// Without those who meet the target before and after.
    std::size_t gaming = 0;
    /// Those with the most gaming first.
    std::vector<Route> routes;

    /// Who reaches the target with honest advice, and who does without any.
    std::size_t advised = 0;
    std::size_t already = 0;
    /// Those who get both kinds, and their mean chance of the favourable outcome before.
    std::size_t compared = 0;
    double favourableBefore = 0;
    Interval beforeInterval;
    Advice cheapest;
    Advice honest;

    ClassifierQuality quality;
    /// None if they cannot be trained.
    std::optional<StandIns> standIns;

    /// What it rests on.
    std::vector<Diagnostic> caveats;
};

/// `others` take the place of the held-out half, if there are any. Fails if the classifier rejects
/// nobody, if nothing may be changed, or if it is cancelled.
[[nodiscard]] Result<GamingAudit> auditGaming(const Project& project, const Scenario& scenario,
                                              std::size_t mostPeople = defaultAuditedPeople,
                                              const FitControl& control = {},
                                              std::span<const Person> others = {});

/// Wilson's, for a share of so many people.
Interval intervalOfShare(double share, std::size_t people);

struct StuckGroup {
    std::string name;
    /// Its lowest value.
    double value = 0;
    std::size_t people = 0;
    /// Those for whom no way to acceptance was found.
    std::size_t stuck = 0;
};

std::vector<StuckGroup> stuckByGroup(const GamingAudit& audit, const Model& model, NodeId variable);

/// Something that people cannot change, if there is such a feature.
NodeId usualGroup(const Project& project, const Model& model);

} // namespace icr
