#include "core/project/editing/CategoryLists.h"

#include "core/base/Text.h"
#include "core/classifier/external/Binding.h"

#include <set>

namespace icr {
namespace {

/// A value that the list lacks gets -1, as in pandas.
LevelCodes placesIn(const std::vector<std::string>& list, const std::vector<std::string>& values)
{
    LevelCodes codes;
    for (const std::string& value : values) {
        const std::optional<std::size_t> place = findLevel(list, value);
        codes[value] = place ? static_cast<double>(*place) : -1;
    }
    return codes;
}

/// The ways to deal the lists out to the inputs, with both in their order.
class ListAlignment {
public:
    ListAlignment(const ModelFacts& facts, std::span<const FedInput> fed)
        : m_facts(facts), m_fed(facts.inputs.size(), nullptr),
          m_fromStart(m_fed.size() + 1, std::vector(facts.categoryLists.size() + 1, false)),
          m_toEnd(m_fromStart)
    {
        for (const FedInput& own : fed) {
            m_fed[own.input] = &own;
        }
        const std::size_t lists = facts.categoryLists.size();
        m_fromStart[0][0] = true;
        m_toEnd[m_fed.size()][lists] = true;
        for (std::size_t input = 0; input < m_fed.size(); ++input) {
            const std::size_t back = m_fed.size() - 1 - input;
            for (std::size_t list = 0; list <= lists; ++list) {
                m_fromStart[input + 1][list] =
                    (m_fromStart[input][list] && mayLackList(input)) ||
                    (list > 0 && m_fromStart[input][list - 1] && fits(input, list - 1));
                m_toEnd[back][list] =
                    (m_toEnd[back + 1][list] && mayLackList(back)) ||
                    (list < lists && m_toEnd[back + 1][list + 1] && fits(back, list));
            }
        }
    }

    /// What the input is fed in each of the ways. No codes stand for a way that gives it no list.
    std::set<LevelCodes> possibleCodes(const FedInput& own) const
    {
        std::set<LevelCodes> possible;
        for (std::size_t list = 0; list <= m_facts.categoryLists.size(); ++list) {
            if (!m_fromStart[own.input][list]) {
                continue;
            }
            if (mayLackList(own.input) && m_toEnd[own.input + 1][list]) {
                possible.emplace();
            }
            if (list < m_facts.categoryLists.size() && m_toEnd[own.input + 1][list + 1] &&
                fits(own.input, list)) {
                const LevelCodes codes = placesIn(m_facts.categoryLists[list], own.values);
                possible.insert(changesNothing(codes) ? LevelCodes() : codes);
            }
        }
        return possible;
    }

private:
    bool mayLackList(std::size_t input) const
    {
        return m_facts.inputs[input].reads == ScoreInput::Reads::Number;
    }

    /// Training saw only places of the list, and the list names most of the variable's values.
    bool fits(std::size_t input, std::size_t list) const
    {
        const std::vector<std::string>& names = m_facts.categoryLists[list];
        const std::optional<ValueRange>& seen = m_facts.inputs[input].seen;
        if (seen && (seen->low < 0 || seen->high >= static_cast<double>(names.size()))) {
            return false;
        }
        const FedInput* own = m_fed[input];
        return own == nullptr ||
               2 * std::ranges::count_if(own->values, [&](const std::string& value) {
                   return findLevel(names, value).has_value();
               }) > std::ssize(own->values);
    }

    const ModelFacts& m_facts;
    /// By input. Null for one whose values are not known.
    std::vector<const FedInput*> m_fed;
    /// Whether so many inputs can take so many lists, and whether the rest can take the rest.
    std::vector<std::vector<bool>> m_fromStart;
    std::vector<std::vector<bool>> m_toEnd;
};

} // namespace

Result<InputCodes> codesFromLists(const ModelFacts& facts, std::span<const FedInput> fed)
{
    InputCodes codes;
    if (facts.categoryLists.empty()) {
        return codes;
    }
    const ListAlignment alignment(facts, fed);
    for (const FedInput& own : fed) {
        const std::set<LevelCodes> possible = alignment.possibleCodes(own);
        if (possible.empty()) {
            return fail("the categories that it lists are not those of the variables that it is "
                        "fed; it has {}",
                        quoteList(facts.categoryLists.front()));
        }
        if (possible.size() > 1) {
            return fail("it does not say which of its lists of categories is that of {}; train it "
                        "with all category columns unordered",
                        quote(own.variable));
        }
        if (!possible.begin()->empty()) {
            codes[own.input] = *possible.begin();
        }
    }
    return codes;
}

} // namespace icr
