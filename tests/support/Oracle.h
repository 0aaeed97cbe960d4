#pragma once

#include "core/recourse/actions/Context.h"
#include "tests/support/PlainModels.h"

namespace icr::test {

/// The confidence of any action, worked out the plain way from a model's C++ formulas. Of the
/// engine it uses only the fitted classifier's parameters.
class Oracle {
public:
    /// Both must outlive it.
    Oracle(const PlainModel& model, const Context& context);

    void setPerson(const Values& person);
    const PlainRow& person() const { return m_person; }

    /// q.
    double favourable() const;
    /// h.
    double score(const PlainRow& row) const;

    /// Levels are summed over, and numeric noise is averaged over Halton points. With a target, it
    /// stops drawing once it is clear on which side the confidence lies.
    double confidence(const Action& action, Method method,
                      std::optional<double> target = std::nullopt);

private:
    double posterior(const std::vector<bool>& unseen) const;
    double noiseOf(std::size_t at);
    double expectation(std::size_t at);
    double sumOverLevels(std::size_t at);

    const PlainModel& m_model;
    const Context& m_context;
    std::size_t m_outcome;
    /// For a logistic classifier: the log-odds at zero, and what each feature adds.
    double m_intercept = 0;
    std::vector<std::array<double, 4>> m_slopes;
    std::vector<std::vector<double>> m_noise;
    PlainRow m_person;

    // The action under way.
    Method m_method = Method::Ce;
    std::vector<bool> m_follows;
    PlainRow m_before;
    PlainRow m_after;
    std::size_t m_draw = 0;
    bool m_drew = false;
};

} // namespace icr::test
