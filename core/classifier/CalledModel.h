#pragma once

#include "core/classifier/Classifier.h"

#include <functional>
#include <memory>

namespace icr {

/// A model that only the program which holds it can score. It takes rows of inputs, one after
/// another, and gives a number for each row. Any thread may call it, and its exceptions pass
/// through the library.
using CalledModel = std::function<std::vector<double>(std::span<const double> rows)>;

/// The model's result for each lane. What a `ScoreBatch` of this thread holds takes no call.
Lanes callModel(const CalledModel& model, const PerNode<Lanes>& inputs, LaneBuffer out);

/// Gets from a called model in one call what some work is about to ask of it, since a call takes
/// far longer than a row. It learns the rows from a rehearsal of the work, in which every unknown
/// score is 0, so the rehearsal must keep nothing. For any other classifier it does nothing.
/// Batches of one thread end in the reverse order of their start.
class ScoreBatch {
public:
    template <class Work>
    ScoreBatch(const Classifier& classifier, const Work& rehearsal)
    {
        if (classifier.isCalled()) {
            gather(rehearsal);
        }
    }

    struct Rows;

private:
    void gather(const std::function<void()>& rehearsal);

    std::shared_ptr<Rows> m_rows;
};

/// Does work that only overwrites its results, with itself as the rehearsal.
template <class Work>
void inOneCall(const Classifier& classifier, const Work& work)
{
    const ScoreBatch batch(classifier, work);
    work();
}

} // namespace icr
