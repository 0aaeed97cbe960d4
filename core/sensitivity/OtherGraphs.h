#pragma once

#include "core/project/document/Project.h"
#include "core/project/fitting/Rewiring.h"
#include "core/recourse/actions/Context.h"
#include "core/recourse/confidence/Forecast.h"

#include <functional>
#include <map>
#include <mutex>

namespace icr {

/// One plan of one person.
struct DoubtedPlan {
    Values person;
    Action action;
    Scope scope = Scope::Individual;
};

/// None if the person or the action is impossible there.
std::optional<double> improvementUnder(const Context& context, const DoubtedPlan& plan,
                                       Precision precision = Precision::Confirm);

/// Makes each value once. Threads may share one. A failure is not kept.
template <class Key, class Value>
class Cache {
public:
    Result<std::shared_ptr<const Value>> get(const Key& key,
                                             const std::function<Result<Value>()>& make)
    {
        if (const std::scoped_lock lock(m_mutex); m_values.contains(key)) {
            return m_values.at(key);
        }
        return make().map([&](Value value) {
            const std::scoped_lock lock(m_mutex);
            return m_values.emplace(key, std::make_shared<const Value>(std::move(value)))
                .first->second;
        });
    }

private:
    std::mutex m_mutex;
    std::map<Key, std::shared_ptr<const Value>> m_values;
};

/// A project's model under other graphs. What is fitted serves every person and plan, for as long
/// as the project's own model stays. Threads may share one.
class OtherGraphs {
public:
    using Shared = Result<std::shared_ptr<const Context>>;

    Shared rewired(const Project& project, const Context& context, const NewCauses& causes,
                   const std::stop_token& stop);
    Shared rival(const Project& project, const Context& context, const std::string& name,
                 const std::stop_token& stop);

private:
    Cache<NewCauses, Context> m_rewired;
    /// By their equations.
    Cache<std::vector<std::string>, Context> m_rivals;
};

} // namespace icr
