#pragma once

#include "core/base/Result.h"
#include "core/expression/Expression.h"
#include "core/model/Mechanism.h"

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace icr {

class Program;

/// A column or variable that a formula may name.
struct FormulaInput {
    std::string name;
    /// Empty for a number.
    std::vector<std::string> levels;
};

/// A number or a condition as a user types it: `weight / height^2`, or
/// `age >= 18 and job = "unskilled"`. It is an expression without noise, in which a level may be
/// named and a name may have spaces. A condition is 1 where it holds. Immutable, so threads share
/// it.
class Formula {
public:
    /// An error does not quote the formula.
    [[nodiscard]] static Result<Formula> parse(std::string_view text,
                                               std::span<const FormulaInput> inputs);

    /// Of an expression in which levels are codes.
    [[nodiscard]] static Result<Formula> of(Expression expression,
                                            std::span<const FormulaInput> inputs);

    const std::string& text() const { return m_text; }
    /// With the inputs' own names, and codes for levels.
    const Expression& expression() const { return m_expression; }
    /// Places among the inputs.
    const std::vector<NodeId>& named() const { return m_named; }
    /// Whether its outermost operation is a comparison, `and`, `or` or `not`.
    bool isCondition() const { return isComparison(m_expression.root().operation); }

    /// Its first output is the formula.
    const Program& program() const { return *m_program; }

    /// A gap if one of the named values is, or if the result is not a finite number.
    double at(const PerNode<double>& values) const;
    /// The same for each row. There is a column for each input.
    std::vector<double> over(std::span<const Column> columns) const;

private:
    std::string m_text;
    Expression m_expression;
    std::vector<NodeId> m_named;
    std::shared_ptr<const Program> m_program;
};

/// The words and quoted texts of a formula, which may be names or levels.
std::vector<std::string> wordsOfFormula(std::string_view text);
/// The formula after a column is renamed.
std::string formulaWithName(std::string_view text, std::string_view from, std::string_view to);
/// The formulas between the separators that no bracket or quote encloses, without empty ones.
std::vector<std::string> splitFormulas(std::string_view text, std::string_view separator = ";");

class Model;
/// Every variable of the model.
std::vector<FormulaInput> formulaInputsOf(const Model& model);

} // namespace icr
