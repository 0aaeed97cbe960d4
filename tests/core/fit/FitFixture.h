#pragma once

#include "core/fit/MechanismFit.h"
#include "core/fit/RowPredictor.h"
#include "core/model/Sampling.h"
#include "tests/support/Checks.h"

namespace icr::test::fixture {

inline constexpr NodeId v = nodeAt(0);
inline constexpr NodeId x = nodeAt(1);
inline constexpr NodeId z = nodeAt(2);

/// "v" may depend on the numbers x and z, and on the unordered g.
inline Model modelWith(VariableDefinition definition)
{
    definition.name = std::string("v");
    return must(Model::build({std::move(definition),
                              {"x", "uniform(-2, 2)"},
                              {"z", "0.5*x + normal(0, 1)"},
                              {"g", "categorical(0.3, 0.5, 0.2)", false},
                              {"y", "bernoulli(0.5)"}},
                             "y"));
}

inline std::vector<Column> sampleColumns(const Model& model, std::size_t rows, Seed seed = Seed{1})
{
    std::vector<Column> columns;
    const std::vector<Values> people = must(sample(model, rows, seed));
    for (const NodeId node : model.graph().nodes()) {
        Column& column =
            columns.emplace_back(Column{model.name(node), model.kind(node), model.levels(node)});
        for (const Values& person : people) {
            column.values.push_back(person[node]);
        }
    }
    return columns;
}

inline FittedMechanism fitFirst(const std::vector<Column>& columns,
                                const MechanismOptions& options = {})
{
    return must(
        fitMechanism(columns[0], std::array{&columns[1], &columns[2], &columns[3]}, options));
}

/// The chance of each level of "v", or its mean, where the other variables have these values.
inline std::vector<double> expectedAt(const Model& model, const std::vector<double>& others)
{
    std::vector<Column> row(model.size());
    PerNode<const Column*> columns;
    for (std::size_t at = 0; at < row.size(); ++at) {
        row[at].values = {at == 0 || at > others.size() ? 0 : others[at - 1]};
        columns.append(&row[at]);
    }
    return must(RowPredictor(model, v, columns, std::array{std::size_t{0}}).expected()).release();
}

/// The mean absolute difference in what the two expect of "v".
inline double distance(const Model& truth, const VariableDefinition& fitted)
{
    const Model model = modelWith(fitted);
    double sum = 0;
    for (const Values& person : must(sample(truth, 500, Seed{99}))) {
        const std::vector<double> others{person[x], person[z], person[nodeAt(3)]};
        const std::vector<double> expected = expectedAt(truth, others);
        const std::vector<double> found = expectedAt(model, others);
        for (std::size_t at = 0; at < expected.size(); ++at) {
            sum += std::abs(expected[at] - found[at]) / static_cast<double>(expected.size());
        }
    }
    return sum / 500;
}

} // namespace icr::test::fixture
