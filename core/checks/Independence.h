#pragma once

#include "core/base/DiagnosticWords.h"
#include "core/project/document/Project.h"
#include "core/project/fitting/FitControl.h"

namespace icr {

/// The chance of rejecting any independence of a graph that is right.
inline constexpr double independenceLevel = 0.05;

/// That `second` is independent of `first`, given the parents of `second`.
struct IndependenceTest {
    NodeId first{};
    NodeId second{};
    std::vector<NodeId> given;
    /// The size of the dependence: the largest partial correlation among those tested.
    double correlation = 0;
    double pValue = 1;
    /// By Holm's method, over all the tests.
    double adjustedP = 1;
    /// Of a rejected one: an arrow whose reversal would also make the test pass, if there is one.
    std::optional<Edge> reversal;

    bool rejected() const { return adjustedP < independenceLevel; }
};

struct IndependenceReport {
    /// By rising p-value.
    std::vector<IndependenceTest> tests;
    std::size_t rows = 0;

    std::size_t rejectedCount() const;
};

/// One test for each pair of variables without an edge, on at most 5,000 complete rows. Both are
/// regressed on splines of the conditioning variables, or on their combinations of levels, and the
/// test asks whether what is left covaries, in a line or a U (a generalised covariance measure). A
/// pair that the rows leave no room to test is skipped. Fails if it is cancelled.
[[nodiscard]] Result<IndependenceReport>
testIndependences(const Project& project, const Model& model, const FitControl& control = {});

/// Such as: "a" and "b" are independent given "c".
std::string claimOf(const IndependenceTest& test, const Model& model,
                    const VariableNames& names = {});

/// What would mend a rejected one. Such as: add an arrow between "a" and "b", or reverse the one
/// from "c" to "b".
std::string remedyFor(const IndependenceTest& test, const Model& model,
                      const VariableNames& names = {});

/// How many were rejected, in a sentence that never calls the graph correct.
std::string verdictOf(const IndependenceReport& report);

} // namespace icr
