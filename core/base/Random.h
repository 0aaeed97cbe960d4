#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace icr {

/// The root of a random stream. Work items derive their own, so that order never matters.
enum class Seed : std::uint64_t {};

/// A SplitMix64 stream (Steele, Lea and Flood, 2014). It is the same on every platform, and free
/// to start, so each cell of a sample can have its own.
class Random {
public:
    explicit Random(Seed seed) : m_state(static_cast<std::uint64_t>(seed)) {}

    std::uint64_t bits()
    {
        m_state += 0x9e3779b97f4a7c15U;
        std::uint64_t z = m_state;
        z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
        z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
        return z ^ (z >> 31U);
    }

    /// Strictly between 0 and 1.
    double uniform() { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; }

    bool chance(double probability) { return uniform() < probability; }

    /// One of 0 to count - 1, for a count below 2^32.
    std::size_t below(std::size_t count) { return ((bits() >> 32U) * count) >> 32U; }

    template <class T>
    void shuffle(std::vector<T>& items)
    {
        for (std::size_t left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::uint64_t m_state;
};

/// An independent seed for one numbered item of the work that `parent` seeds.
inline Seed derive(Seed parent, std::uint64_t item)
{
    return Seed{Random(Seed{Random(parent).bits() ^ item}).bits()};
}

} // namespace icr
