#include "core/classifier/CalledModel.h"

#include <unordered_map>

namespace icr {
namespace {

/// The latest batch of this thread.
thread_local ScoreBatch::Rows* latestBatch = nullptr;

/// A row's bytes, so that a gap is the same as a gap.
std::string keyOfRow(std::span<const double> row)
{
    return {reinterpret_cast<const char*>(row.data()), row.size_bytes()};
}

} // namespace

struct ScoreBatch::Rows {
    struct OfModel {
        std::vector<double> inputs;
        std::unordered_map<std::string, std::size_t> places;
        /// Empty until the model has been called.
        std::vector<double> results;
    };

    Rows() : outer(std::exchange(latestBatch, this)) {}
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;
    ~Rows() { latestBatch = outer; }

    /// Adds a row that no batch holds yet.
    double resultFor(const CalledModel& model, std::span<const double> row)
    {
        std::string key = keyOfRow(row);
        for (Rows* batch = this; batch != nullptr; batch = batch->outer) {
            const OfModel& known = batch->models[&model];
            if (const auto found = known.places.find(key); found != known.places.end()) {
                return batch->isRehearsing ? 0 : known.results[found->second];
            }
        }
        OfModel& own = models[&model];
        own.places.emplace(std::move(key), own.places.size());
        own.inputs.insert(own.inputs.end(), row.begin(), row.end());
        return 0;
    }

    void call()
    {
        for (auto& [model, own] : models) {
            if (!own.places.empty()) {
                own.results = (*model)(std::exchange(own.inputs, {}));
            }
        }
        isRehearsing = false;
    }

    Rows* outer;
    bool isRehearsing = true;
    std::map<const CalledModel*, OfModel> models;
};

void ScoreBatch::gather(const std::function<void()>& rehearsal)
{
    // Within a rehearsal, the work itself is about to be rehearsed.
    if (latestBatch == nullptr || !latestBatch->isRehearsing) {
        m_rows = std::make_shared<Rows>();
        rehearsal();
        m_rows->call();
    }
}

Lanes callModel(const CalledModel& model, const PerNode<Lanes>& inputs, LaneBuffer out)
{
    const bool varies = std::ranges::any_of(inputs, &Lanes::varies);
    std::vector<double> row(inputs.size());
    const auto lookUp = [&] {
        return out.fill(varies, [&](std::size_t lane) {
            std::ranges::transform(inputs, row.begin(), [lane](Lanes own) { return own[lane]; });
            return latestBatch->resultFor(model, row);
        });
    };
    if (latestBatch != nullptr && latestBatch->isRehearsing) {
        return lookUp();
    }
    ScoreBatch::Rows missed;
    const Lanes known = lookUp();
    if (missed.models[&model].places.empty()) {
        return known;
    }
    missed.call();
    return lookUp();
}

} // namespace icr
