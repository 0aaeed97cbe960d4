#pragma once

#include "core/study/Cohort.h"

namespace icr {

/// What retraining does to advice. In every round, new applicants whom the original classifier
/// rejects follow the advice that it gives. The current classifier judges them. Then they join its
/// training rows, with their new features and true outcomes, and it is trained again.
class Retraining {
public:
    /// Samples the applicants from the model. The cohort must outlive it.
    [[nodiscard]] static Result<Retraining>
    recruit(const Cohort& cohort, const StudySettings& settings, const std::stop_token& stop);

    /// In all rounds together. Fewer than were asked for if hardly anyone is rejected.
    std::size_t applicantCount() const { return m_applicants.size(); }

    /// Lets one applicant follow each method. Threads may advise different applicants at once.
    void advise(std::size_t applicant, const std::stop_token& stop);

    /// Once all are advised: the rounds from 0, for the method at this place in the settings.
    [[nodiscard]] Result<std::vector<RoundResult>> play(std::size_t method,
                                                        const std::stop_token& stop) const;

private:
    struct Applicant {
        Seed noise;
        Values before;
        /// For each method, if it gave an action.
        std::vector<std::optional<Values>> after;
    };

    Retraining(const Cohort& cohort, StudySettings settings)
        : m_cohort(&cohort), m_settings(std::move(settings))
    {
    }

    const Cohort* m_cohort;
    StudySettings m_settings;
    std::vector<Applicant> m_applicants;
};

} // namespace icr
