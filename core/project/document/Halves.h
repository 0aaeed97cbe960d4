#pragma once

#include "core/project/document/Scenario.h"

namespace icr {

/// People in two halves, of which the first trains the classifier.
struct Halves {
    std::vector<Person> people;
    std::size_t firstCount = 0;
    /// Of those people, in their order.
    Weighting weighting;
};

/// Splits the people at random. They stand in these rows of the table, which have a value in these
/// columns. A cluster stays together, and a counted row may be in both halves, with some of its
/// people in each. With weights or clusters, the order of the table has no part in it.
Halves splitInHalves(std::vector<Person> people, std::vector<std::size_t> rows,
                     std::span<const Column* const> columns, const Weighting& weighting, Seed seed);

} // namespace icr
