#pragma once

#include <optional>
#include <string>
#include <vector>

namespace icr {

/// What an answer says. Each has one flag on the command line and one word in a project file.
enum class Choice {
    /// The value stands for a gap.
    Missing,
    /// The value is a value like any other.
    NotMissing,
    /// The first value, a cell such as "<1", counts as the second.
    CountsAs,
    /// The values are the column's levels, lowest first.
    LevelOrder,
    /// The column's values are categories without an order.
    Unordered,
    /// The column's numbers are amounts, and no codes for categories.
    Amounts,
    /// Beside 26%, a bare 20 is 20%.
    BarePercent,
    /// Beside 26%, a bare 0.2 is 20%.
    BareFraction,
    /// The value is the unit that may follow the column's numbers.
    Unit,
    DayFirst,
    MonthFirst,
    /// The value is the first of the hundred years that a year of two digits lies in.
    YearsFrom,
    /// The value says what the point in 1.151 marks: "thousands" or "decimals".
    Points,
    /// The value says what 1:30 is: "hours", "minutes" or, as a time after midnight, "night".
    Clock,
    /// The column's gaps are values that nobody knows.
    GapsUnknown,
    /// They mean that the column does not apply to the person.
    GapsDoNotApply,
    /// A row stands for so many people who were observed.
    CountWeights,
    /// Only the ratios of the weights matter.
    SamplingWeights,
    /// The value is the column that names each row's cluster.
    Clustered,
    IndependentRows,
    /// The values are the column of follow-up time and the horizon.
    Censored,
    /// The outcome is taken as it is, however long each person was followed.
    Uncensored,
    /// The values name the programs that may have written an adjacency matrix. They agree on it.
    MatrixWriter,
    /// A model was trained on levels that were numbered by the alphabet.
    AlphabeticalCodes,
    /// They were numbered in the project's order.
    OrderedCodes,
    /// They were numbered as the table's file declares.
    DeclaredCodes,
    /// They were numbered in the order in which the model predicts best.
    FittedCodes,
    /// A boosted model is cut at its best round.
    BestRound,
    AllRounds,
    /// The value is a model's favourable class.
    FavourableClass,
    /// A model was trained on 52.3 for 52.3%.
    FedPercent,
    /// It was trained on 0.523.
    FedFraction,
    /// A model was trained with gaps as gaps.
    FedGaps,
    /// It was trained with the codes that the table's file has for them.
    FedGapCodes,
    /// It took every 0 for a gap.
    FedZerosAsGaps,
    /// The value is the sheet of a workbook that holds the table.
    Sheet,
};

/// The choices about a column come first.
constexpr bool isAboutColumn(Choice choice)
{
    return choice <= Choice::GapsDoNotApply;
}

/// One thing that the user says about their files, whether or not they were asked.
struct Answer {
    Choice choice = Choice::Missing;
    /// Empty if it holds for every column, or is about none.
    std::string column;
    std::vector<std::string> values;

    bool operator==(const Answer&) const = default;
};

/// Each comment lists the variables, then the texts, then the numbers that go with the code. Where
/// there is none, the code's sentence in `DiagnosticPatterns.cpp` shows them.
enum class DiagnosticCode {
    // What was clear, and was done.

    /// The sheet that was read, and then the hidden ones that were passed over.
    SheetChosen,
    EncodingDetected,
    /// How many rows of labels beside the header are no people.
    LabelRows,
    TotalRow,
    Footnote,
    TwinColumns,
    /// The columns; the cells that were read as gaps; how many there are.
    ReadAsGaps,
    SameLevel,
    UnitRead,
    DurationRead,
    /// The columns.
    DatesRead,
    RangesOrdered,
    DeclaredWeight,
    /// The variables that nobody can change.
    Locked,
    ScoresAgree,

    // What is in doubt.

    SuspectCode,
    /// The column of numbers; the word; how many rows have it, and the first of them, from 1.
    StrayWord,
    GapOrLevel,
    OtherOutcomeValue,
    LimitValue,
    MixedPercent,
    DateOrder,
    /// The column, whose words look like a scale.
    ScaleOrder,
    CategoryCodes,
    /// The column of whole weights; the number of rows, and the sum of the weights.
    WeightKind,
    /// The column; the number of rows, and that of its values.
    RepeatedIdentifier,
    /// The column that looks most like it, and the outcome.
    FollowUpTime,
    /// The names of the row and the column of one entry of an adjacency matrix, and for each
    /// answer the edge that it makes of the entry.
    MatrixDirection,
    /// The variables whose levels a model takes as numbers; the orders that predict best, if they
    /// are offered; for each answer, the AUC of the model on the table.
    LevelNumbering,
    /// The best round, all rounds, the people whose decisions differ between the two, and all
    /// people.
    EarlyStopping,
    /// The class that is taken for a model's favourable one; the AUC of its scores.
    ReversedClass,
    Century,
    PointOrThousands,
    ClockReading,
    /// The variables of percentages that a model reads; for each answer, its AUC on the table.
    PercentScale,
    /// The sheets that could hold the table.
    SeveralSheets,
    /// For each answer, the AUC of the model on the table.
    GapFeeding,
    /// The column; why its gaps may mean that it does not apply; how many they are.
    GapMeaning,

    // Reasons not to take a plan's figure at its word, the weightiest first.

    MayHarm,
    EffectTurnsRound,
    /// The two whose link the graph most clearly lacks; the promise with all missing arrows, the
    /// promise without them, and how many they are.
    RejectedGraph,
    MisfitHigher,
    MisfitLower,
    MisfitWider,
    MisfitNarrower,
    MisfitMoreOften,
    MisfitLessOften,

    // Caveats of a person's advice, the weightiest first.

    PersonBeyondRange,
    BeyondRange,
    UnseenCombination,
    NoStepShown,
    /// The chance of acceptance that was asked for.
    AcceptanceOutOfReach,
    UnmetConstraint,
    NoIntervals,
    SearchOutOfRoom,
    UndefinedActions,
    UnexplainedValue,
    /// The variable; a low and a high value that it may have; the plan's chance with each.
    WorthMeasuring,
    /// The variables that the person lacks.
    GapsMatterLittle,

    // A rule that an action breaks.

    RuleComputed,
    RuleLocked,
    RuleOnlyUp,
    RuleOnlyDown,
    RuleMin,
    RuleMax,
    RuleBan,
    RuleSmallestMove,
    RuleLargestMove,
    RuleStep,
    RuleOnlyValues,
    RuleOneMember,
    RuleConstraint,
    RuleWithinData,
    RuleMostChanges,

    // Why a plan does not change a variable.
    WhyInPlan,
    WhyLocked,
    WhyComputed,
    WhyMissing,
    WhyNoCause,
    WhyNotShown,
    WhyNoRoom,
    WhyNoHelp,
    /// The variable; its value and the new one; the chance that this gives, its cost, and how much
    /// less other changes need for as much.
    WhyDearer,
    /// The same without the last.
    WhyTooWeak,

    // Why something is refused.

    /// The variables; for each, the person's value and the least and most of the table.
    FarOutside,
    StepFromGap,
    ImpossibleValue,
    ImpossibleUnderOutcome,
    ImpossibleUnderHidden,
    NoCauses,
    CausesLocked,
    CautionNeedsIcr,
    AcceptanceNeedsIcr,
    NoPosterior,
    NoRivalGraph,
    RequiredButForbidden,
    RequiredAgainstTiers,
    LevelsWithoutOrder,
    EquationIsTyped,
    EquationIsFitted,
    EquationIsInvalid,
    NoTermOfItsOwn,

    // What a result rests on.

    RowsSearched,

    ConstantColumns,
    ArrowIntoUnchangeable,
    InputsHeld,
    InputFedTwice,
    GapsAsTypical,
    InputCodes,
    UnseenLevels,
    AutomaticThreshold,
    LogOdds,
    /// A sentence that names no variable, such as the project's own notice.
    Remark,
};

enum class Severity { Note, Warning, Question };

/// A comparison of a variable with a value, as it is written.
struct Comparison {
    enum class Kind { Is, IsNot, Near, AtMost, Above };

    std::string variable;
    Kind kind = Kind::Is;
    std::string value;

    bool operator==(const Comparison&) const = default;
};

/// Something to tell or ask the user, as data. `describe` makes its sentence.
struct Diagnostic {
    DiagnosticCode code = DiagnosticCode::SheetChosen;
    Severity severity = Severity::Note;
    std::vector<std::string> variables;
    /// Cells, levels and names as a file spells them.
    std::vector<std::string> texts;
    std::vector<double> numbers;
    /// Of a question. The first is proposed.
    std::vector<Answer> answers;
    /// What the user has said to it.
    std::optional<Answer> given;
    /// Which people it is about. All must hold.
    std::vector<Comparison> where;

    bool isOpen() const { return severity == Severity::Question && !given; }
    bool operator==(const Diagnostic&) const = default;
};

inline Diagnostic warning(DiagnosticCode code, std::vector<std::string> variables = {},
                          std::vector<std::string> texts = {}, std::vector<double> numbers = {})
{
    return {code, Severity::Warning, std::move(variables), std::move(texts), std::move(numbers)};
}

/// Whether it is a reason not to take a plan's figure at its word.
constexpr bool isDoubt(DiagnosticCode code)
{
    return code >= DiagnosticCode::MayHarm && code <= DiagnosticCode::MisfitLessOften;
}

enum class DoubtTopic { Graph, Equation, Gain };

constexpr DoubtTopic topicOfDoubt(DiagnosticCode code)
{
    return code == DiagnosticCode::RejectedGraph  ? DoubtTopic::Graph
           : code < DiagnosticCode::RejectedGraph ? DoubtTopic::Gain
                                                  : DoubtTopic::Equation;
}

} // namespace icr
