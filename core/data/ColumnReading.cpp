#include "core/data/ColumnReading.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/CellCleaning.h"
#include "core/data/ColumnCells.h"
#include "core/data/ColumnTyping.h"
#include "core/data/Dates.h"
#include "core/data/Extremes.h"
#include "core/data/FileCodes.h"
#include "core/data/MissingCodes.h"
#include "core/data/Scales.h"

#include <map>
#include <set>

namespace icr {
namespace {

/// With more different numbers, an outcome is a count or a measurement.
constexpr std::size_t mostOutcomeClasses = 4;

Result<Column> typeColumnAs(const TextTable& cells, const ColumnType& type)
{
    if (!type.kind && type.levels.empty()) {
        return typeColumn(cells, 0);
    }
    const std::string place = "column " + quote(cells.names().front());
    const ValueKind kind = type.kind.value_or(ValueKind::Ordered);
    if (!hasLevels(kind)) {
        if (!type.levels.empty()) {
            return fail("{} is to hold numbers, so it can have no levels", place);
        }
        auto years = kind == ValueKind::Continuous ? readDates(cells, 0) : std::nullopt;
        // A date such as 20230923 is a number too, if the user says so.
        auto numbers = readColumnAs(cells, 0, kind, {});
        return !numbers && years ? Column{cells.names().front(), kind, {}, *std::move(years)}
                                 : numbers;
    }
    std::vector<std::string> levels = type.levels;
    if (levels.empty()) {
        auto detected = typeColumn(cells, 0);
        const bool usable = detected && hasLevels(detected->kind);
        levels = usable ? std::move(detected->levels) : distinctLevels(cells, 0);
    }
    if (levels.size() > maxLevels || (kind == ValueKind::Binary && levels.size() != 2)) {
        return fail("{} has {} different values, but {}", place, levels.size(),
                    kind == ValueKind::Binary
                        ? std::string("a binary column has 2")
                        : fmt::format("a column of categories may have at most {}", maxLevels));
    }
    std::set<std::string> seen;
    for (const std::string& level : levels) {
        if (trim(level).empty() || !seen.insert(foldName(level)).second) {
            return fail("{}: the level {} is empty or given twice", place, quote(level));
        }
    }
    return readColumnAs(cells, 0, levels.size() == 2 ? ValueKind::Binary : kind, levels);
}

Result<ReadColumn> typeCleanCells(const TextTable& cells, const ColumnType& type)
{
    return typeColumnAs(cells, type).map([&](Column column) {
        const auto years =
            column.kind == ValueKind::Continuous ? readDates(cells, 0) : std::nullopt;
        const bool holdsDates =
            years && isSameColumn(column, {column.name, column.kind, {}, *years});
        addFileCodes(column, cells.declared(0));
        return ReadColumn{std::move(column), cells.declared(0).unit, holdsDates};
    });
}

/// A share may well be 0.
bool holdsShares(const TextTable& cells, const Column& column)
{
    const std::string words = foldName(column.name + ' ' + cells.declared(0).label);
    const auto mentions = [&](std::string_view word) { return words.find(word) != words.npos; };
    const auto filled = std::ranges::find_if(column.values, [](double x) { return x > 0; });
    return mentions("%") || mentions("percent") || mentions("pct") ||
           std::ranges::none_of(column.values, [](double x) { return x > 1; }) ||
           cells.cell(static_cast<std::size_t>(filled - column.values.begin()), 0).ends_with('%');
}

Diagnostic questionOnValue(DiagnosticCode code, const Column& column, double value)
{
    const std::string text = hasLevels(column.kind) ? column.levels[static_cast<std::size_t>(value)]
                                                    : formatExact(value);
    return {code,
            Severity::Question,
            {column.name},
            {text},
            {static_cast<double>(std::ranges::count(column.values, value))},
            {{Choice::Missing, column.name, {text}}, {Choice::NotMissing, column.name, {text}}}};
}

std::vector<Diagnostic> questionsOnCodes(const TextTable& cells, const Column& column,
                                         Inquiry& inquiry)
{
    std::vector<Diagnostic> questions;
    for (const double code : suspectCodes(column)) {
        Diagnostic question = questionOnValue(DiagnosticCode::SuspectCode, column, code);
        if (hasLevels(column.kind)) {
            questions.push_back(std::move(question));
            continue;
        }
        // One row far from all others counts for nothing in the fit, whatever it means.
        const bool isOutlier = question.numbers[0] == 1 && usualRangeOf(column).excludes(code);
        if (code == 0 && holdsShares(cells, column)) {
            inquiry.decide(question.answers.back());
        } else if (!isOutlier) {
            // So many zeros more likely say that people have none of it.
            if (code == 0 && 3 * question.numbers[0] > static_cast<double>(column.values.size())) {
                std::ranges::reverse(question.answers);
            }
            questions.push_back(std::move(question));
        }
    }
    return questions;
}

using QuestionFinder =
    std::function<std::vector<Diagnostic>(const TextTable& cells, const Column&)>;

/// Asks about values until the answers change no more cells.
Result<ReadColumn> settleValues(TextTable cells, const ColumnType& type, Expected expected,
                                Inquiry& inquiry, const QuestionFinder& doubts)
{
    cells = cleanCells(cells, 0, expected, inquiry);
    std::vector<Answer> followed;
    while (true) {
        auto read = typeCleanCells(cells, type);
        ICR_TRY(read);
        const std::size_t before = followed.size();
        for (Diagnostic& question :
             read->holdsDates ? std::vector<Diagnostic>() : doubts(cells, read->column)) {
            if (Answer taken = inquiry.ask(std::move(question));
                taken.choice != Choice::NotMissing && std::ranges::count(followed, taken) == 0) {
                followed.push_back(std::move(taken));
            }
        }
        if (followed.size() == before) {
            if (read->holdsDates) {
                inquiry.tell({.code = DiagnosticCode::DatesRead, .variables = cells.names()});
            }
            return read;
        }
        ColumnCells changing(cells, 0);
        std::ranges::for_each(std::span(followed).subspan(before),
                              [&](const Answer& answer) { changing.follow(answer); });
        // The levels that are left may make a scale.
        cells = hasLevels(read->column.kind) ? cleanCells(changing.table(), 0, expected, inquiry)
                                             : changing.take();
    }
}

/// A value of the outcome, with its rows.
struct OutcomeClass {
    std::size_t rows = 0;
    bool isFavourable = false;
};
using OutcomeClasses = std::map<double, OutcomeClass>;

/// Grades follow one another without a break, and the good ones lie at one end. Any other number
/// is in doubt: one past a break, one below 0, a fraction beside a whole favourable number, or one
/// on the far side of the favourable ones.
std::vector<double> oddNumbers(const OutcomeClasses& classes)
{
    const auto isGood = [](const auto& entry) { return entry.second.isFavourable; };
    const double lowestGood = std::ranges::find_if(classes, isGood)->first;
    const double highestGood = std::find_if(classes.rbegin(), classes.rend(), isGood)->first;
    double step = std::numeric_limits<double>::infinity();
    for (auto at = std::next(classes.begin()); at != classes.end(); ++at) {
        step = std::min(step, at->first - std::prev(at)->first);
    }
    std::array<std::vector<double>, 2> sides;
    std::array<std::size_t, 2> rows{};
    std::vector<double> odd;
    for (const auto& [value, own] : classes) {
        const std::size_t side = value > highestGood ? 1 : 0;
        const double end = side == 1 ? highestGood : lowestGood;
        const auto between = std::distance(classes.lower_bound(std::min(value, end)),
                                           classes.lower_bound(std::max(value, end)));
        const bool follows = std::abs(value - end) <= 1.001 * step * static_cast<double>(between);
        if (own.isFavourable || (value > lowestGood && value < highestGood)) {
            continue;
        }
        const bool isCode = (value < 0 && lowestGood >= 0) || !follows ||
                            (value != std::floor(value) && end == std::floor(end));
        (isCode ? odd : sides[side]).push_back(value);
        rows[side] += isCode ? 0 : own.rows;
    }
    if (sides[0].empty() && sides[1].empty() && !odd.empty()) {
        // The most frequent of them is the other class.
        odd.erase(std::ranges::max_element(odd, {},
                                           [&](double value) { return classes.at(value).rows; }));
    }
    const std::vector<double>& fewer = sides[rows[0] < rows[1] ? 0 : 1];
    if (!sides[0].empty() && !sides[1].empty()) {
        odd.insert(odd.end(), fewer.begin(), fewer.end());
    }
    return odd;
}

/// The levels that are probably no outcome: a third beside yes and no, one that says nothing or
/// lies apart, and one so rare that it may be a slip.
std::vector<double> oddLevels(const Column& column, const OutcomeClasses& classes)
{
    const auto has = [&](bool truth) {
        return std::ranges::count(column.levels, std::optional(truth), truthOf) > 0;
    };
    const auto commonest = std::ranges::max_element(classes, {}, [](const auto& entry) {
        return entry.second.isFavourable ? 0 : entry.second.rows;
    });
    const std::vector<double> apart = suspectCodes(column);
    std::vector<double> odd;
    for (const auto& [code, own] : classes) {
        const std::string& level = column.levels[static_cast<std::size_t>(code)];
        const bool isRare = own.rows <= 3 && 100 * own.rows < column.values.size() &&
                            code != commonest->first && column.kind != ValueKind::Ordered;
        if (!own.isFavourable &&
            (isNonAnswer(level) || isRare || std::ranges::count(apart, code) > 0 ||
             (has(true) && has(false) && !truthOf(level)))) {
            odd.push_back(code);
        }
    }
    return odd;
}

std::vector<Diagnostic> questionsOnOutcome(const Column& column, std::string_view favourable)
{
    const auto divided = divideOutcome(column, favourable);
    OutcomeClasses classes;
    for (std::size_t row = 0; divided && row < column.values.size(); ++row) {
        if (!isGap(column.values[row])) {
            OutcomeClass& own = classes[column.values[row]];
            own = {own.rows + 1, divided->values[row] == 1};
        }
    }
    std::vector<Diagnostic> questions;
    if (classes.size() <= 2) {
        return questions;
    }
    const bool isCut = favourable.find_first_of("<>!") != favourable.npos ||
                       favourable.find("≤") != favourable.npos ||
                       favourable.find("≥") != favourable.npos;
    if (!hasLevels(column.kind) && (isCut || classes.size() > mostOutcomeClasses)) {
        // A mark of 0 fails like any other low one.
        for (const double code : suspectCodes(column)) {
            if (code != 0 || (isCut && classes.at(code).isFavourable)) {
                questions.push_back(questionOnValue(DiagnosticCode::SuspectCode, column, code));
            }
        }
        return questions;
    }
    for (const double value :
         hasLevels(column.kind) ? oddLevels(column, classes) : oddNumbers(classes)) {
        classes.erase(value);
        Diagnostic& question = questions.emplace_back(
            questionOnValue(DiagnosticCode::OtherOutcomeValue, column, value));
        const std::string& good = divided->levels.back();
        if (hasLevels(column.kind) && closestName(question.texts[0], {good})) {
            question.answers.push_back({Choice::CountsAs, column.name, {question.texts[0], good}});
        }
    }
    // Of several words without an order, nothing tells "rejected" from "pending". Whoever names
    // more than one favourable value has been through them.
    const std::size_t named =
        std::erase_if(classes, [](const auto& entry) { return entry.second.isFavourable; });
    if (column.kind == ValueKind::Unordered && named == 1 && classes.size() > 1 &&
        scaleInOrder(column.levels).empty()) {
        for (const auto& entry : classes) {
            questions.push_back(
                questionOnValue(DiagnosticCode::OtherOutcomeValue, column, entry.first));
            std::ranges::reverse(questions.back().answers);
        }
    }
    return questions;
}

} // namespace

Result<ReadColumn> readColumn(const TextTable& table, std::size_t column, const ColumnType& type,
                              Inquiry& inquiry)
{
    const bool hasOwnLevels = !type.levels.empty() || (type.kind && hasLevels(*type.kind));
    TextTable cells = table.only(column);
    ColumnDeclaration declaration = cells.declared(0);
    std::ranges::copy_if(type.levels, std::back_inserter(declaration.notGaps), isGapText);
    cells.declare(0, std::move(declaration));
    // An order that the cells show is the one to start from.
    const bool wantsOrder = type.kind == ValueKind::Ordered && type.levels.empty();
    const Expected expected = hasOwnLevels ? Expected::Levels
                              : type.kind  ? Expected::Numbers
                                           : Expected::Anything;
    return settleValues(std::move(cells), type, wantsOrder ? Expected::OrderedLevels : expected,
                        inquiry, [&](const TextTable& own, const Column& typed) {
                            return type.levels.empty() ? questionsOnCodes(own, typed, inquiry)
                                                       : std::vector<Diagnostic>();
                        });
}

Result<ReadColumn> readWeights(const TextTable& table, std::size_t column, Inquiry& inquiry)
{
    return typeCleanCells(cleanCells(table, column, Expected::Outcome, inquiry), {});
}

Result<ReadColumn> readOutcome(const TextTable& table, std::size_t column,
                               std::string_view favourable, Inquiry& inquiry)
{
    return settleValues(table.only(column), {}, Expected::Outcome, inquiry,
                        [&](const TextTable&, const Column& typed) {
                            return questionsOnOutcome(typed, favourable);
                        });
}

} // namespace icr
