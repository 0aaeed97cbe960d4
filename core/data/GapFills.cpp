#include "core/data/GapFills.h"

#include "core/base/Numbers.h"
#include "core/data/Summary.h"

#include <algorithm>

namespace icr {

double notApplicableCodeOf(const Column& column)
{
    if (hasLevels(column.kind)) {
        return static_cast<double>(column.levels.size());
    }
    const Summary summary = summarize(column.values);
    // Half a step, which nobody is likely to have.
    const double step =
        summary.whole ? 1 : std::pow(10, std::floor(std::log10(summary.scale())) - 1);
    return roundToDigits((std::floor(summary.min / step) - 0.5) * step, 14);
}

void addNotApplicableLevel(Column& column)
{
    if (hasLevels(column.kind)) {
        column.kind = ValueKind::Unordered;
        column.levels.emplace_back("does not apply");
    }
}

std::shared_ptr<const GapFills> FillMemo::find(const std::string& key) const
{
    const std::scoped_lock lock(m_mutex);
    const auto found = std::ranges::find(m_entries, key, &Entry::first);
    if (found == m_entries.end()) {
        return nullptr;
    }
    std::rotate(found, found + 1, m_entries.end());
    return m_entries.back().second;
}

void FillMemo::keep(std::string key, std::shared_ptr<const GapFills> fills) const
{
    const std::scoped_lock lock(m_mutex);
    m_entries.emplace_back(std::move(key), std::move(fills));
    if (m_entries.size() > 4) {
        m_entries.erase(m_entries.begin());
    }
}

} // namespace icr
