#pragma once

#include "core/base/Parallel.h"
#include "core/project/document/Project.h"
#include "core/recourse/actions/Context.h"

#include <algorithm>
#include <stop_token>

namespace icr {

struct Person {
    /// In the table's file or the sample, from 0. The people of a counted row share it.
    std::size_t row = 0;
    /// With their gaps. The outcome is included, but recourse never looks at it.
    Values values;
    /// h.
    double score = 0;
    /// Whether their outcome was favourable, if that is known.
    std::optional<bool> observed;
    /// Whether the classifier was trained on them.
    bool trainedOn = false;
    /// How many of the table's people they stand for. Its mean is 1 unless the rows are counted.
    double weight = 1;
    /// Tells apart the people that a study takes from one row.
    std::size_t copy = 0;
};

void giveScores(std::span<Person> people, const Classifier& classifier);

/// A project made ready for recourse: its model, its people, and a classifier trained on half of
/// them. Threads may share one.
struct Scenario {
    Context context;
    /// Without anyone who has an extreme value.
    std::vector<Values> training;
    /// The other half, by row.
    std::vector<Person> heldOut;
    /// On the held-out half.
    ClassifierQuality quality;
    /// Rows of the table that lack a value in one of the model's columns.
    std::size_t rowsWithGaps = 0;
    /// Everyone else of a table, by row: the training half, and those without
    /// an outcome.
    std::vector<Person> others;
    /// Of the training rows.
    Weighting weighting;
    /// How many people of a table the chances rest on, and who is left out. Empty without a table.
    std::string basis;
    /// Null without a table. The context has it too if plans must stay within the data.
    std::shared_ptr<const Support> support;

    /// Held out or not. Null if there is nobody.
    const Person* inRow(std::size_t row) const;

    bool holdsOut(const Person& person) const
    {
        return std::ranges::binary_search(heldOut, person.row, {}, &Person::row);
    }
    /// One for each row, in order.
    std::vector<const Person*> everyone() const;

    bool rejects(const Person& person) const { return person.score < context.threshold; }
    /// Of the held-out half.
    std::vector<Person> rejected() const;
    /// How many people that half stands for, and its rejected ones, to the nearest whole number.
    std::size_t heldOutCount() const;
    std::size_t rejectedCount() const;
};

/// Samples the people, of whom the first half trains the classifier, or splits the table's rows at
/// random. A cluster stays in one half, and a counted row's people are split. Fails if it is
/// cancelled.
[[nodiscard]] Result<Scenario> prepare(const Project& project, const std::stop_token& stop = {},
                                       Threads threads = Threads::One);

/// What `prepare` samples a project's people with.
Seed sampleSeedOf(const Project& project);

/// Classifiers trained again on bootstrap samples of the training half. A logistic one has no
/// penalty. A sample with only one outcome is skipped. A given classifier has its other versions in
/// their place, if any.
std::vector<std::shared_ptr<const Classifier>> refit(const Scenario& scenario,
                                                     ClassifierSettings settings, std::size_t count,
                                                     const std::stop_token& stop = {});

} // namespace icr
