#include "core/data/CellCleaning.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/ColumnCells.h"
#include "core/data/ColumnTyping.h"
#include "core/data/Dates.h"
#include "core/data/MissingCodes.h"
#include "core/data/Quantities.h"
#include "core/data/Scales.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace icr {
namespace {

using Spelling = ColumnCells::Spelling;

/// With more different words, a column is not one of numbers with a few slips.
constexpr std::size_t mostStrayWords = 8;
/// With more different values, "12+" is a limit among counts and no level of a short scale.
constexpr std::size_t mostStepsOfScale = 12;
constexpr std::size_t mostRanges = 40;
constexpr std::size_t mostLevelsCompared = 1000;

class CellCleaner {
public:
    CellCleaner(const TextTable& table, std::size_t column, Inquiry& inquiry)
        : m_cells(table, column), m_inquiry(inquiry)
    {
    }

    TextTable clean(Expected expected)
    {
        for (const Answer& answer : m_inquiry.answersFor(m_cells.name())) {
            m_cells.follow(answer);
        }
        dropLabelledNonAnswers();
        if (expected != Expected::Numbers && expected != Expected::KnownNumbers) {
            keepLevelsThatLookLikeGaps(expected);
        }
        if (expected == Expected::Anything || expected == Expected::Outcome) {
            mergeSpellings();
        }
        askAboutAccountingDash();
        for (const Spelling& spelling : m_cells.gaps()) {
            tellOfGaps(spelling.text, spelling.rows);
        }
        const bool isOpen = expected == Expected::Anything || expected == Expected::Outcome;
        const bool holdsLevels = expected == Expected::Levels ||
                                 expected == Expected::OrderedLevels ||
                                 (isOpen && m_cells.declared().levels.size() > 1);
        if (!holdsLevels && readAsDates()) {
            return m_cells.take();
        }
        const bool areRanges = (isOpen || expected == Expected::OrderedLevels) && orderRanges();
        if (!holdsLevels && !areRanges) {
            readQuantities(expected);
        }
        if (expected == Expected::Anything || expected == Expected::OrderedLevels) {
            orderScale(expected);
        }
        return m_cells.take();
    }

private:
    Answer answer(Choice choice, std::vector<std::string> values = {}) const
    {
        return {choice, m_cells.name(), std::move(values)};
    }

    void tell(DiagnosticCode code, std::vector<std::string> texts = {},
              std::vector<double> numbers = {})
    {
        m_inquiry.tell(
            {code, Severity::Note, {m_cells.name()}, std::move(texts), std::move(numbers)});
    }

    void tellOfGaps(const std::string& text, std::size_t rows)
    {
        if (rows > 0) {
            tell(DiagnosticCode::ReadAsGaps, {text}, {static_cast<double>(rows)});
        }
    }

    Answer ask(DiagnosticCode code, std::vector<std::string> texts, std::vector<Answer> answers,
               std::vector<double> numbers = {})
    {
        return m_inquiry.ask({code,
                              Severity::Question,
                              {m_cells.name()},
                              std::move(texts),
                              std::move(numbers),
                              std::move(answers)});
    }

    void askAbout(const Spelling& word, DiagnosticCode code, std::vector<Answer> answers)
    {
        m_cells.follow(
            ask(code, {word.text}, std::move(answers),
                {static_cast<double>(word.rows), static_cast<double>(word.firstRow + 1)}));
    }

    bool isKept(const std::string& value) const
    {
        const auto said = m_inquiry.answerTo(answer(Choice::Missing, {value}));
        return said && said->choice == Choice::NotMissing;
    }

    /// The decision is kept, since a file of other people may have the same value.
    void drop(const std::string& value, const std::string& shown)
    {
        if (!isKept(value) && !isKept(shown)) {
            const std::size_t rows = m_cells.replace(value, {});
            tellOfGaps(shown, rows);
            if (rows > 0) {
                m_inquiry.decide(answer(Choice::Missing, {value}));
            }
        }
    }

    void dropLabelledNonAnswers()
    {
        const ColumnDeclaration declared = m_cells.declared();
        for (const auto& [code, label] : declared.valueLabels) {
            if (saysNoAnswer(label) && !isKept(code)) {
                drop(declared.levels.empty() ? code : label, label);
            }
        }
        for (const double code : codesInLabel(declared.label)) {
            drop(formatExact(code), formatExact(code));
        }
    }

    /// Among numbers or on a scale, "Don't know" has no place.
    void dropNonAnswers()
    {
        for (const Spelling& word : std::vector(m_cells.words())) {
            if (saysNoAnswer(word.text)) {
                drop(word.text, word.text);
            }
        }
    }

    /// The words and, with few enough of them, the numbers. Empty if there are too many.
    std::vector<std::string> answeredLevels(std::size_t most) const
    {
        if (m_cells.words().empty() || m_cells.words().size() > most) {
            return {};
        }
        std::vector<std::string> levels = distinctLevels(m_cells.table(), 0);
        std::erase_if(levels, [&](const std::string& level) {
            return saysNoAnswer(level) && !isKept(level);
        });
        return levels.size() <= most ? levels : std::vector<std::string>();
    }

    /// A minus beside a plus is a test's result, a star beside two is a rating, and NA beside EU
    /// may be North America.
    void keepLevelsThatLookLikeGaps(Expected expected)
    {
        const auto isMadeOf = [](std::string_view signs) {
            return [signs](const Spelling& one) {
                return one.text.find_first_not_of(signs) == std::string::npos;
            };
        };
        const std::vector<Spelling> words = m_cells.words();
        const bool hasPlus = std::ranges::any_of(words, isMadeOf("+"));
        const bool hasStars =
            std::ranges::any_of(words, isMadeOf("*")) && m_cells.numberCount() == 0;
        const bool areCodes =
            !words.empty() && m_cells.numberCount() == 0 &&
            std::ranges::all_of(words, [&](const Spelling& word) {
                return word.text.size() == 2 && isMadeOf("ABCDEFGHIJKLMNOPQRSTUVWXYZ")(word);
            });
        for (const Spelling& gapText : std::vector(m_cells.gaps())) {
            const Answer keeping = answer(Choice::NotMissing, {gapText.text});
            const bool isAlike = areCodes && gapText.text == "NA";
            if ((hasPlus && isMadeOf("-")(gapText)) || (hasStars && gapText.text == "*") ||
                (isAlike && std::ranges::count(m_cells.declared().levels, gapText.text) > 0)) {
                m_cells.follow(keeping);
            } else if (isAlike && expected != Expected::Levels) {
                askAbout(gapText, DiagnosticCode::GapOrLevel,
                         {keeping, answer(Choice::Missing, {gapText.text})});
            }
        }
    }

    /// Empty if there is none.
    std::string firstCell(const std::function<bool(std::string_view)>& isIt) const
    {
        for (std::size_t row = 0; row < m_cells.table().rowCount(); ++row) {
            if (const std::string_view cell = m_cells.table().cell(row, 0); isIt(cell)) {
                return std::string(cell);
            }
        }
        return {};
    }

    /// The user's word holds whether or not the cells raise the doubt, as those of a few other
    /// people may not. Without a doubtful cell, the last of the words holds.
    std::string settle(DiagnosticCode code, const std::string& doubtful, Choice choice,
                       const std::vector<std::string>& words)
    {
        std::vector<Answer> answers(words.size());
        std::ranges::transform(words, answers.begin(),
                               [&](const std::string& word) { return answer(choice, {word}); });
        const Answer taken = doubtful.empty()
                                 ? m_inquiry.answerTo(answers[0]).value_or(answers.back())
                                 : ask(code, {doubtful}, answers);
        return taken.values.empty() ? words.back() : taken.values[0];
    }

    /// Accounts show an amount of 0 as a dash.
    void askAboutAccountingDash()
    {
        const auto isMoney = [](std::string_view cell) {
            return !currencyIn(cell).empty() && isNumberText(cell);
        };
        for (const Spelling& dash : std::vector(m_cells.gaps())) {
            if ((dash.text == "-" || dash.text == "–" || dash.text == "—") &&
                !firstCell(isMoney).empty()) {
                askAbout(dash, DiagnosticCode::StrayWord,
                         {answer(Choice::CountsAs, {dash.text, "0"}),
                          answer(Choice::Missing, {dash.text})});
            }
        }
    }

    /// Spellings that differ only in spaces or a final full stop become the most frequent one.
    void mergeSpellings()
    {
        if (m_cells.words().size() > mostLevelsCompared) {
            return;
        }
        std::vector<Spelling> words = m_cells.words();
        std::ranges::stable_sort(words, std::greater(), &Spelling::rows);
        std::map<std::string, std::string> usual;
        for (const Spelling& word : words) {
            const std::string& kept = usual.emplace(levelKey(word.text), word.text).first->second;
            if (foldName(kept) != foldName(word.text) && m_cells.replace(word.text, kept) > 0) {
                tell(DiagnosticCode::SameLevel, {word.text, kept});
            }
        }
    }

    /// A part that is the same in all dates is likely the day if it is 1, and otherwise the month.
    bool suggestDayFirst() const
    {
        std::set<std::string> months;
        std::set<std::string> days;
        for (const Spelling& word : m_cells.words()) {
            if (const std::string date = isoDate(word.text, DateOrder::DayFirst); !date.empty()) {
                months.insert(date.substr(5, 2));
                days.insert(date.substr(8));
            }
        }
        return days == std::set<std::string>{"01"} ||
               (months.size() == 1 && !months.contains("01"));
    }

    /// Spreadsheets put the years 30 to 68 into one century, and POSIX into the next.
    int settleFirstYear(DateOrder order)
    {
        int first = 1930;
        std::set<std::string> years;
        std::string doubtful;
        for (const Spelling& word : m_cells.words()) {
            years.insert(isoDate(word.text, order, 1901).substr(0, 4));
            if (isoDate(word.text, order, first) != isoDate(word.text, order)) {
                doubtful = word.text;
            }
        }
        while (years.contains(std::to_string(first)) && years.contains(std::to_string(first - 1))) {
            --first;
        }
        const double year =
            parseNumber(settle(DiagnosticCode::Century, doubtful, Choice::YearsFrom,
                               {std::to_string(first), std::to_string(usualFirstYear)}))
                .value_or(usualFirstYear);
        return static_cast<int>(std::clamp(year, 1000.0, 9900.0));
    }

    bool readAsDates()
    {
        const auto doubtful = ambiguousDate(m_cells.table(), 0);
        if (!doubtful && !readDates(m_cells.table(), 0)) {
            return false;
        }
        bool isDayFirst = std::ranges::any_of(m_cells.words(), [](const Spelling& word) {
            return isoDate(word.text, DateOrder::MonthFirst).empty();
        });
        if (doubtful) {
            std::vector answers{answer(Choice::MonthFirst), answer(Choice::DayFirst)};
            if (suggestDayFirst()) {
                std::ranges::reverse(answers);
            }
            isDayFirst = ask(DiagnosticCode::DateOrder, {std::string(*doubtful)}, answers).choice ==
                         Choice::DayFirst;
        }
        const DateOrder order = isDayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
        if (const int first = settleFirstYear(order); doubtful || first != usualFirstYear) {
            m_cells.rewrite([&](std::string_view cell) { return isoDate(cell, order, first); });
        }
        return true;
    }

    void declareOrder(std::vector<std::string> levels)
    {
        dropNonAnswers();
        ColumnDeclaration declaration = m_cells.declared();
        declaration.levels = std::move(levels);
        declaration.ordered = true;
        m_cells.declare(std::move(declaration));
    }

    bool orderRanges()
    {
        const std::vector<std::string> levels = answeredLevels(mostRanges);
        const auto numbers = std::ranges::count_if(levels, isNumberText);
        const std::vector<std::string> ranges = rangesInOrder(levels, m_cells.mark());
        const bool areCounts = std::ranges::all_of(levels, [](const std::string& level) {
            return !isNumberText(level) || std::ranges::all_of(level, isDigit);
        });
        if (ranges.size() < 2 || !areCounts || std::cmp_greater(numbers, mostStepsOfScale)) {
            return false;
        }
        tell(DiagnosticCode::RangesOrdered, ranges);
        declareOrder(ranges);
        return true;
    }

    void orderScale(Expected expected)
    {
        const std::vector<std::string> scale = scaleInOrder(answeredLevels(mostStepsOfScale));
        if (scale.size() < 3 || m_cells.declared().ordered) {
            return;
        }
        std::vector<std::string> declared = m_cells.declared().levels;
        std::erase_if(declared, [&](const std::string& level) {
            return std::ranges::count(scale, level) == 0;
        });
        // A file that lists the levels in this order, or in its reverse, leaves no doubt.
        if (declared == scale ||
            std::equal(declared.rbegin(), declared.rend(), scale.begin(), scale.end())) {
            return declareOrder(declared);
        }
        if (expected == Expected::OrderedLevels) {
            return declareOrder(scale);
        }
        const Answer taken = ask(DiagnosticCode::ScaleOrder, {},
                                 {answer(Choice::LevelOrder, scale), answer(Choice::Unordered)});
        if (taken.choice == Choice::LevelOrder) {
            declareOrder(taken.values);
        }
    }

    void readQuantities(Expected expected)
    {
        if (!readDurations()) {
            readUnits(expected);
        }
        const std::vector<Spelling>& words = m_cells.words();
        const bool areTruths = std::ranges::all_of(
            words, [](const Spelling& word) { return truthOf(word.text).has_value(); });
        if (expected != Expected::KnownNumbers && !areTruths &&
            (expected == Expected::Numbers || isMainlyNumbers(m_cells.table(), 0))) {
            dropNonAnswers();
            askAboutStrays();
        }
        settlePoints();
        settlePercents();
    }

    /// The rows whose cell is of some form, if they outweigh the other words.
    bool prevails(const std::function<bool(const Spelling&)>& hasForm) const
    {
        std::size_t others = 0;
        std::size_t otherRows = 0;
        for (const Spelling& word : m_cells.words()) {
            if (!hasForm(word) && !saysNoAnswer(word.text)) {
                otherRows += word.rows;
                if (++others > mostStrayWords) {
                    return false;
                }
            }
        }
        return std::ranges::any_of(m_cells.words(), hasForm) &&
               10 * otherRows <= m_cells.wordCount() &&
               (others == 0 || m_cells.words().size() > others + mostStrayWords);
    }

    void declareUnit(std::string unit)
    {
        ColumnDeclaration declaration = m_cells.declared();
        declaration.unit = std::move(unit);
        m_cells.declare(std::move(declaration));
    }

    /// A stopwatch shows 55:18 beside 1:04:19, and bedtimes lie on both sides of midnight.
    std::string settleClock()
    {
        const auto between = [&](double low, double high, std::optional<int> colons = {}) {
            return firstCell([&](std::string_view cell) {
                const double hours = hoursIn(cell).value_or(-1);
                return hours >= low && hours < high &&
                       (!colons || std::ranges::count(cell, ':') == *colons);
            });
        };
        constexpr double never = std::numeric_limits<double>::infinity();
        if (!between(1, never, 2).empty() && between(0, 1, 2).empty() &&
            between(60, never, 1).empty()) {
            if (const std::string cell = between(0, 60, 1); !cell.empty()) {
                return settle(DiagnosticCode::ClockReading, cell, Choice::Clock,
                              {"minutes", "hours"});
            }
        }
        const bool wraps =
            !between(20, 24).empty() && between(10, 14).empty() && between(24, never).empty();
        return settle(DiagnosticCode::ClockReading, wraps ? between(0, 4) : "", Choice::Clock,
                      {"night", "hours"});
    }

    bool readDurations()
    {
        if (!prevails([](const Spelling& word) { return hoursIn(word.text).has_value(); })) {
            return false;
        }
        const std::string clock = settleClock();
        const bool hasComma = m_cells.mark() == DecimalMark::Comma;
        m_cells.rewrite([&](std::string_view cell) -> std::optional<std::string> {
            std::optional<double> hours = hoursIn(cell);
            if (hours && clock == "minutes" && std::ranges::count(cell, ':') == 1) {
                *hours /= 60;
            } else if (hours && clock == "night" && *hours < 12) {
                *hours += 24;
            }
            return hours ? std::optional(replaceAll(formatExact(*hours), ".", hasComma ? "," : "."))
                         : std::nullopt;
        });
        declareUnit("hours");
        tell(DiagnosticCode::DurationRead);
        return true;
    }

    /// Beside 3000, "5k" is not 5 of anything. Bare numbers must lie among the measured ones.
    bool bareNumbersFit() const
    {
        std::array<std::vector<double>, 2> numbers;
        const DecimalMark mark = m_cells.mark();
        for (std::size_t row = 0; m_cells.numberCount() > 0 && row < m_cells.table().rowCount();
             ++row) {
            const std::string_view cell = m_cells.table().cell(row, 0);
            const auto measured = isNumberText(cell) ? std::nullopt : measurementIn(cell);
            if (const auto number = cellNumber(measured ? measured->number : cell, mark);
                number && *number != 0) {
                numbers[measured ? 1 : 0].push_back(*number);
            }
        }
        return numbers[0].empty() || numbers[1].empty() ||
               (std::ranges::min(numbers[0]) <= std::ranges::max(numbers[1]) &&
                std::ranges::min(numbers[1]) <= std::ranges::max(numbers[0]));
    }

    void readUnits(Expected expected)
    {
        const std::vector<Spelling>& words = m_cells.words();
        const auto most = std::ranges::max_element(words, {}, [](const Spelling& word) {
            return measurementIn(word.text) ? word.rows : 0;
        });
        const auto first = most == words.end() ? std::nullopt : measurementIn(most->text);
        const auto known = m_inquiry.answerTo(answer(Choice::Unit));
        if (!first || (expected == Expected::KnownNumbers && !known)) {
            return;
        }
        const std::string unit(known && !known->values.empty() ? known->values[0] : first->unit);
        const auto numberOf = [&](std::string_view cell) -> std::optional<std::string> {
            const auto parts = measurementIn(cell);
            return parts && isSameUnit(parts->unit, unit)
                       ? std::optional(std::string(parts->number))
                       : std::nullopt;
        };
        const auto hasUnit = [&](const Spelling& word) { return numberOf(word.text).has_value(); };
        const auto limit = bandIn(most->text, DecimalMark::Point);
        if (expected == Expected::KnownNumbers ||
            (prevails(hasUnit) && !(limit && limit->isLimit()) && bareNumbersFit())) {
            m_cells.rewrite(numberOf);
            declareUnit(unit);
            m_inquiry.decide(answer(Choice::Unit, {unit}));
            tell(DiagnosticCode::UnitRead, {unit});
        }
    }

    void askAboutStrays()
    {
        if (m_cells.words().size() > mostStrayWords) {
            return;
        }
        for (const Spelling& word : std::vector(m_cells.words())) {
            const auto countingAs = [&](double number) {
                return answer(Choice::CountsAs, {word.text, formatExact(number)});
            };
            const auto band = bandIn(word.text, m_cells.mark());
            std::vector<Answer> answers;
            // Half of a limit of detection is the usual stand-in for what lies below it.
            if (band && band->form == ValueBand::Form::Below && band->low > 0) {
                answers.push_back(countingAs(band->low / 2));
            }
            const bool isLimit = band && band->isLimit();
            if (isLimit) {
                answers.push_back(countingAs(band->low));
            }
            answers.push_back(answer(Choice::Missing, {word.text}));
            if (std::ranges::none_of(word.text, isDigit)) {
                answers.push_back(countingAs(0));
            }
            askAbout(word, isLimit ? DiagnosticCode::LimitValue : DiagnosticCode::StrayWord,
                     answers);
        }
    }

    /// Beside 811, the point in 1.151 may group thousands, unless some number shows that it does
    /// not.
    void settlePoints()
    {
        const auto isGrouped = [](std::string_view cell) {
            return cell.find('.') != cell.npos && cell.find(',') == cell.npos &&
                   cellNumber(cell, DecimalMark::Comma);
        };
        const auto isDecimal = [&](std::string_view cell) {
            return cell.find('.') != cell.npos && isNumberText(cell) && !isGrouped(cell);
        };
        const auto isHundreds = [](std::string_view cell) {
            return cell.find('.') == cell.npos && cellNumber(cell, DecimalMark::Point) >= 100;
        };
        if (m_cells.table().decimalMark() == DecimalMark::Comma || !firstCell(isDecimal).empty()) {
            return;
        }
        const std::string grouped = firstCell(isGrouped);
        if (!grouped.empty() &&
            settle(DiagnosticCode::PointOrThousands,
                   firstCell(isHundreds).empty() || m_cells.mark() == DecimalMark::Comma ? ""
                                                                                         : grouped,
                   Choice::Points, {"thousands", "decimals"}) == "thousands") {
            m_cells.rewrite([&](std::string_view cell) {
                return isGrouped(cell) ? std::optional(replaceAll(cell, ".", "")) : std::nullopt;
            });
        }
    }

    void settlePercents()
    {
        const TextTable& table = m_cells.table();
        const std::string percent = firstCell(
            [](std::string_view cell) { return cell.ends_with('%') && isNumberText(cell); });
        if (percent.empty()) {
            return;
        }
        // A model from elsewhere may expect them on another scale.
        m_inquiry.decide(answer(Choice::Unit, {"%"}));
        const DecimalMark mark = m_cells.mark();
        const auto bareSize = [&](std::string_view cell) {
            return cell.ends_with('%') ? 0 : std::abs(cellNumber(cell, mark).value_or(0));
        };
        std::string_view largest;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            largest =
                bareSize(table.cell(row, 0)) > bareSize(largest) ? table.cell(row, 0) : largest;
        }
        if (largest.empty()) {
            return;
        }
        std::vector answers{answer(Choice::BarePercent), answer(Choice::BareFraction)};
        if (bareSize(largest) <= 1) {
            std::ranges::reverse(answers);
        }
        if (ask(DiagnosticCode::MixedPercent, {std::string(largest), percent}, answers).choice ==
            Choice::BarePercent) {
            m_cells.rewrite([&](std::string_view cell) {
                return bareSize(cell) > 0 ? std::optional(std::string(cell) + '%') : std::nullopt;
            });
        }
    }

    ColumnCells m_cells;
    Inquiry& m_inquiry;
};

} // namespace

TextTable cleanCells(const TextTable& table, std::size_t column, Expected expected,
                     Inquiry& inquiry)
{
    return CellCleaner(table, column, inquiry).clean(expected);
}

} // namespace icr
