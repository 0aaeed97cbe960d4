#include "core/data/ColumnTyping.h"

#include "core/base/Numbers.h"
#include "core/base/Text.h"
#include "core/data/Dates.h"
#include "core/data/Quantities.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace icr {
namespace {

/// One column of a text table.
struct Source {
    const TextTable& table;
    std::size_t column;
    std::size_t rowsAbove = 0;

    const std::string& name() const { return table.names()[column]; }
    std::size_t size() const { return table.rowCount(); }
    std::string_view operator[](std::size_t row) const { return table.cell(row, column); }
    bool isGap(std::size_t row) const { return table.isGap(row, column); }
    std::optional<DecimalMark> mark() const { return table.decimalMarkOf(column); }

    tl::unexpected<Error> refuse(std::size_t row, std::string_view problem) const
    {
        return fail("row {}, {}: {} {}", rowsAbove + row + 1, quote(name()), quote((*this)[row]),
                    problem);
    }
};

Result<std::vector<double>> readNumbers(const Source& source)
{
    const std::optional<DecimalMark> knownMark = source.mark();
    const DecimalMark mark = knownMark.value_or(DecimalMark::Point);
    std::string_view currency;
    std::vector<double> values(source.size(), gap);
    for (std::size_t row = 0; row < source.size(); ++row) {
        const std::string_view cell = source[row];
        if (source.isGap(row)) {
            continue;
        }
        const std::optional<double> value = cellNumber(cell, mark);
        if (!value && isNumberText(cell)) {
            return source.refuse(row, mark == DecimalMark::Point
                                          ? "has a decimal comma among numbers with a point"
                                          : "has a decimal point among numbers with a comma");
        }
        if (!value) {
            return source.refuse(row, "is not a number");
        }
        if (!knownMark && cell.find(',') != std::string_view::npos) {
            return source.refuse(
                row,
                fmt::format("is ambiguous: it is {} with a decimal point and {} with a decimal "
                            "comma, and no other number settles which the table has. Save the "
                            "numbers without grouping their thousands, or with a fourth decimal",
                            formatNumber(*value),
                            formatNumber(cellNumber(cell, DecimalMark::Comma).value_or(0))));
        }
        if (const std::string_view own = currencyIn(cell); !own.empty()) {
            if (!currency.empty() && own != currency) {
                return source.refuse(row, fmt::format("is not in {}, as the amounts above it are. "
                                                      "Convert them to one currency",
                                                      currency));
            }
            currency = own;
        }
        values[row] = *value;
    }
    return values;
}

/// Compares runs of digits by their value, so that "stage 2" comes before "stage 10".
struct NaturalOrder {
    static std::string padded(std::string_view text)
    {
        constexpr std::size_t width = 20;
        std::string key;
        for (auto at = text.begin(); at != text.end();) {
            const auto end = std::find_if_not(at, text.end(), isDigit);
            if (end == at) {
                key += *at++;
            } else {
                key.append(width - std::min(width, static_cast<std::size_t>(end - at)), '0');
                key.append(at, end);
                at = end;
            }
        }
        return key;
    }

    /// Numbers come first, by value; then text.
    using Key = std::tuple<bool, double, std::string, std::string>;

    static Key keyOf(std::string_view cell, DecimalMark mark)
    {
        if (const std::optional<double> number = cellNumber(cell, mark)) {
            return {false, *number, {}, {}};
        }
        std::string folded = foldName(cell);
        std::string sorted = padded(folded);
        return {true, 0, std::move(sorted), std::move(folded)};
    }
};

/// A value of a column, under all of its spellings.
struct Value {
    /// The most frequent spelling; on a tie, the first in byte order.
    std::string_view spelling;
    std::size_t spellingCount = 0;
    std::size_t count = 0;
};

std::vector<Value> distinctValues(const Source& source)
{
    std::unordered_map<std::string_view, std::size_t> counts;
    for (std::size_t row = 0; row < source.size(); ++row) {
        if (!source.isGap(row)) {
            ++counts[source[row]];
        }
    }
    const DecimalMark mark = source.mark().value_or(DecimalMark::Point);
    std::map<NaturalOrder::Key, Value> sorted;
    for (const auto& [spelling, count] : counts) {
        Value& value = sorted[NaturalOrder::keyOf(spelling, mark)];
        value.count += count;
        if (count > value.spellingCount ||
            (count == value.spellingCount && spelling < value.spelling)) {
            value.spelling = spelling;
            value.spellingCount = count;
        }
    }
    std::vector<Value> values;
    values.reserve(sorted.size());
    for (const auto& entry : sorted) {
        values.push_back(entry.second);
    }
    return values;
}

std::vector<std::string> spellingsOf(const std::vector<Value>& values)
{
    std::vector<std::string> spellings(values.size());
    std::ranges::transform(values, spellings.begin(), &Value::spelling);
    return spellings;
}

/// Those that occur, in the order that the file gives them.
std::vector<std::string> declaredLevels(const Source& source)
{
    std::vector<std::string> levels = source.table.declared(source.column).levels;
    std::unordered_set<std::string_view> occurring;
    for (std::size_t row = 0; row < source.size() && !levels.empty(); ++row) {
        if (!source.isGap(row)) {
            occurring.insert(source[row]);
        }
    }
    std::erase_if(levels, [&](const std::string& level) { return !occurring.contains(level); });
    return levels;
}

/// The levels for false and true, if every value is a spelling of one of them.
std::optional<std::vector<std::string>> truthLevels(const std::vector<Value>& values)
{
    std::vector<std::string> levels{"no", "yes"};
    std::size_t noCount = 0;
    std::size_t yesCount = 0;
    for (const Value& value : values) {
        const std::optional<bool> truth = truthOf(value.spelling);
        if (!truth) {
            return std::nullopt;
        }
        if (std::size_t& count = *truth ? yesCount : noCount; value.count > count) {
            count = value.count;
            levels[*truth ? 1 : 0] = value.spelling;
        }
    }
    return levels;
}

/// Whether the words in a column are strays among numbers, and not levels.
bool isMainlyNumbers(const std::vector<Value>& values)
{
    std::size_t numberCells = 0;
    std::size_t wordCells = 0;
    std::size_t differentNumbers = 0;
    for (const Value& value : values) {
        const bool number = isNumberText(value.spelling);
        (number ? numberCells : wordCells) += value.count;
        differentNumbers += number ? 1 : 0;
    }
    return numberCells >= wordCells || 2 * differentNumbers > values.size();
}

/// Whether many bare numbers stand beside many with one unit. They are no levels.
bool mixesUnits(const std::vector<Value>& values)
{
    constexpr std::size_t mostLevelsOfAmounts = 12;
    const auto last = measurementIn(values.back().spelling);
    return last && values.size() > mostLevelsOfAmounts && isNumberText(values.front().spelling) &&
           std::ranges::all_of(values, [&](const Value& value) {
               const auto own = measurementIn(value.spelling);
               return own ? isSameUnit(own->unit, last->unit) : isNumberText(value.spelling);
           });
}

bool isWhole(double value)
{
    return isGap(value) || value == std::floor(value);
}

Result<Column> numericColumn(const std::string& name, std::vector<double> values)
{
    if (std::ranges::all_of(values, isGap)) {
        return fail("column {} has no values", quote(name));
    }
    if (std::ranges::all_of(values, [](double v) { return isGap(v) || v == 0 || v == 1; })) {
        return Column{name, ValueKind::Binary, {"0", "1"}, std::move(values)};
    }
    const bool whole = std::ranges::all_of(values, isWhole);
    return Column{name, whole ? ValueKind::Whole : ValueKind::Continuous, {}, std::move(values)};
}

/// Finds the level that a cell stands for.
class LevelMatcher {
public:
    LevelMatcher(ValueKind kind, const std::vector<std::string>& levels, DecimalMark mark)
        : m_binary(kind == ValueKind::Binary), m_levelCount(m_binary ? 2 : levels.size()),
          m_mark(mark), m_ranges(rangesInOrder(levels, mark))
    {
        for (std::size_t index = 0; index < levels.size(); ++index) {
            const auto code = static_cast<double>(index);
            m_bySpelling.emplace(levels[index], code);
            m_byName.emplace(foldName(levels[index]), code);
            m_byKey.emplace(levelKey(levels[index]), code);
            const std::optional<double> number = parseNumber(levels[index]);
            if (const auto value = number ? number : cellNumber(levels[index], mark)) {
                m_byNumber.emplace(*value, code);
            }
            if (const auto truth = m_binary ? truthOf(levels[index]) : std::nullopt) {
                m_byTruth.emplace(*truth, code);
            }
        }
    }

    /// The cell must outlive the matcher.
    std::optional<double> codeOf(std::string_view cell)
    {
        if (const auto known = m_bySpelling.find(cell); known != m_bySpelling.end()) {
            return known->second;
        }
        const std::optional<double> code = match(cell);
        if (code) {
            m_bySpelling.emplace(cell, *code);
        }
        return code;
    }

private:
    std::optional<double> match(std::string_view cell) const
    {
        if (const auto named = m_byName.find(foldName(cell)); named != m_byName.end()) {
            return named->second;
        }
        if (isGapText(cell)) {
            return gap;
        }
        std::optional<double> number = cellNumber(cell, m_mark);
        if (number && m_byNumber.contains(*number)) {
            return m_byNumber.at(*number);
        }
        if (number && !m_ranges.empty()) {
            const auto range = rangeHolding(*number, m_ranges, m_mark);
            return range ? std::optional(m_byName.at(foldName(m_ranges[*range]))) : std::nullopt;
        }
        if (const auto alike = m_byKey.find(levelKey(cell)); !number && alike != m_byKey.end()) {
            return alike->second;
        }
        if (const auto truth = m_binary ? truthOf(cell) : std::nullopt) {
            if (m_byTruth.contains(*truth)) {
                return m_byTruth.at(*truth);
            }
            number = *truth ? 1 : 0;
        }
        const bool isCode = number && m_byNumber.empty() && *number >= 0 && isWhole(*number) &&
                            (m_levelCount == 0 || *number < static_cast<double>(m_levelCount));
        return isCode ? number : std::nullopt;
    }

    bool m_binary;
    /// Zero if unknown.
    std::size_t m_levelCount;
    DecimalMark m_mark;
    /// Empty unless the levels are ranges of numbers.
    std::vector<std::string> m_ranges;
    std::unordered_map<std::string_view, double> m_bySpelling;
    std::unordered_map<std::string, double> m_byName;
    std::unordered_map<std::string, double> m_byKey;
    std::map<double, double> m_byNumber;
    std::map<bool, double> m_byTruth;
};

Result<Column> readLevels(const Source& source, ValueKind kind,
                          const std::vector<std::string>& levels)
{
    LevelMatcher matcher(kind, levels, source.mark().value_or(DecimalMark::Point));
    Column column{source.name(), kind, levels, std::vector<double>(source.size())};
    for (std::size_t row = 0; row < source.size(); ++row) {
        const std::optional<double> code = matcher.codeOf(source[row]);
        if (!code && levels.empty()) {
            return source.refuse(row, kind == ValueKind::Binary
                                          ? "is not 0 or 1"
                                          : "is not one of the codes 0, 1, 2, ...");
        }
        if (!code) {
            return source.refuse(row, "is not one of the levels " + quoteList(levels));
        }
        column.values[row] = *code;
    }
    return column;
}

} // namespace

Result<Column> typeColumn(const TextTable& table, std::size_t column)
{
    const Source source{table, column};
    if (std::vector<std::string> levels = declaredLevels(source); levels.size() > 1) {
        const ValueKind many =
            table.declared(column).ordered ? ValueKind::Ordered : ValueKind::Unordered;
        return readLevels(source, levels.size() == 2 ? ValueKind::Binary : many, levels);
    }
    if (auto years = readDates(table, column)) {
        return Column{source.name(), ValueKind::Continuous, {}, *std::move(years)};
    }
    Result<std::vector<double>> numbers = readNumbers(source);
    if (numbers) {
        return numericColumn(source.name(), *std::move(numbers));
    }
    const std::vector<Value> values = distinctValues(source);
    const bool hasWords =
        std::ranges::any_of(values, [](const Value& v) { return !isNumberText(v.spelling); });
    if (const auto levels = hasWords ? truthLevels(values) : std::nullopt) {
        return readLevels(source, ValueKind::Binary, *levels);
    }
    if (isMainlyNumbers(values)) {
        return fail(numbers.error());
    }
    if (mixesUnits(values)) {
        return fail("column {} has {} beside {}, which seems to be in another unit. Write them all "
                    "in one",
                    quote(source.name()), quote(values.front().spelling),
                    quote(values.back().spelling));
    }
    std::vector<std::string> levels = spellingsOf(values);
    if (levels.size() != 2) {
        return readLevels(source, ValueKind::Unordered, levels);
    }
    if (truthOf(levels[0]) == true || truthOf(levels[1]) == false) {
        std::swap(levels[0], levels[1]);
    }
    return readLevels(source, ValueKind::Binary, levels);
}

bool isMainlyNumbers(const TextTable& table, std::size_t column)
{
    return isMainlyNumbers(distinctValues({table, column}));
}

std::vector<std::string> distinctLevels(const TextTable& table, std::size_t column)
{
    return spellingsOf(distinctValues({table, column}));
}

Result<Column> readColumnAs(const TextTable& table, std::size_t column, ValueKind kind,
                            const std::vector<std::string>& levels, std::size_t rowsAbove)
{
    const Source source{table, column, rowsAbove};
    if (hasLevels(kind)) {
        return readLevels(source, kind, levels);
    }
    Result<std::vector<double>> values = readNumbers(source);
    ICR_TRY(values);
    for (std::size_t row = 0; kind == ValueKind::Whole && row < source.size(); ++row) {
        if (!isWhole((*values)[row])) {
            return source.refuse(row, "is not a whole number");
        }
    }
    return Column{source.name(), kind, {}, *std::move(values)};
}

} // namespace icr
